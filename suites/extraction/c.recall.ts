import { describe } from 'vitest'
import { extraction, npm } from 'vitest-recall'
import { c } from 'vitest-recall/references'
import { ctags } from 'vitest-recall/tools'
import { cppSkips, readCpp } from '../tools/sigmap/cpp.js'
import { sigmapExtractor } from '../tools/sigmap/load.js'

const lib = 'vendor/tree-sitter/lib'

describe(
  'c',
  extraction({
    profiles: ['full'],
    reference: c({ flags: [`-I${lib}/include`, `-I${lib}/src`] }),
    corpus: npm('tree-sitter@0.25.1', {
      include: `${lib}/src/*.{c,h}`,
      // These define things in inactive branches, which Clang does not read and so cannot measure.
      exclude: `${lib}/src/{get_changed_ranges,wasm_store}.c`,
    }),
    skip: cppSkips,
    populations: { extractor: sigmapExtractor('cpp', readCpp), ctags: ctags() },
  }),
)

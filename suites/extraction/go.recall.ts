import { describe } from 'vitest'
import { extraction, npm } from 'vitest-recall'
import { go } from 'vitest-recall/references'
import { ctags } from 'vitest-recall/tools'
import { goSkips, readGo } from '../tools/sigmap/go.js'
import { sigmapExtractor } from '../tools/sigmap/load.js'

describe(
  'go',
  extraction({
    profiles: ['full'],
    reference: go(),
    corpus: npm('ttsc@0.30.4', { exclude: ['**/*_test.go', 'shim/**'] }),
    rules: { match: 'name' },
    skip: goSkips,
    populations: { extractor: sigmapExtractor('go', readGo), ctags: ctags() },
  }),
)

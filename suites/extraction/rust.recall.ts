import { describe } from 'vitest'
import { extraction, npm } from 'vitest-recall'
import { rust } from 'vitest-recall/references'
import { ctags } from 'vitest-recall/tools'
import { sigmapExtractor } from '../tools/sigmap/load.js'
import { readRust, rustSkips } from '../tools/sigmap/rust.js'

describe(
  'rust',
  extraction({
    profiles: ['full'],
    reference: rust(),
    corpus: npm('uniffi-bindgen-react-native@0.31.0-5', { include: 'crates/*/src/**', exclude: '**/templates/**' }),
    skip: rustSkips,
    populations: { extractor: sigmapExtractor('rust', readRust), ctags: ctags() },
  }),
)

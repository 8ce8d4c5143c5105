import { describe } from 'vitest'
import { extraction } from 'vitest-recall'
import { toml } from 'vitest-recall/references'
import { nodeGyp, reactNative } from '../corpora.js'
import { flatReaders } from '../tools/sigmap/flat.js'
import { sigmapExtractor } from '../tools/sigmap/load.js'

describe(
  'toml',
  extraction({
    profiles: ['full'],
    reference: toml(),
    corpus: [nodeGyp, reactNative],
    // SigMap gives no owners, and of the keys it lists only those with a simple value.
    rules: { match: 'name' },
    skip: { 'array or inline table': ({ kind, tags }) => kind === 'key' && tags.some((tag) => /array|inline table/.test(tag)) },
    populations: { extractor: sigmapExtractor('toml', flatReaders.toml) },
  }),
)

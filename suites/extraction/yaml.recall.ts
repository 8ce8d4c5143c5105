import { describe } from 'vitest'
import { extraction, npm } from 'vitest-recall'
import { yaml } from 'vitest-recall/references'
import { flatReaders } from '../tools/sigmap/flat.js'
import { sigmapExtractor } from '../tools/sigmap/load.js'

describe(
  'yaml',
  extraction({
    profiles: ['full'],
    reference: yaml(),
    corpus: npm('@readme/oas-examples@8.2.2'),
    // SigMap lists the top-level keys, and those directly under three of them.
    rules: { scope: 'top-level' },
    skip: {
      'other nested keys': ({ owner }) => owner !== undefined && !['jobs', 'services', 'paths'].includes(owner),
      anchors: ({ kind }) => kind === 'anchor',
    },
    populations: { extractor: sigmapExtractor('yaml', flatReaders.yaml) },
  }),
)

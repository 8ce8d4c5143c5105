import { describe } from 'vitest'
import { extraction, npm } from 'vitest-recall'
import { markdown } from 'vitest-recall/references'
import { ctags } from 'vitest-recall/tools'
import { nodeGyp } from '../corpora.js'
import { flatReaders } from '../tools/sigmap/flat.js'
import { sigmapExtractor } from '../tools/sigmap/load.js'

describe(
  'markdown',
  extraction({
    profiles: ['full'],
    reference: markdown(),
    corpus: [nodeGyp, npm('fastify@5.2.1')],
    populations: { extractor: sigmapExtractor('markdown', flatReaders.markdown), ctags: ctags() },
  }),
)

import { describe } from 'vitest'
import { extraction, npm } from 'vitest-recall'
import { php } from 'vitest-recall/references'
import { ctags } from 'vitest-recall/tools'
import { sigmapExtractor } from '../tools/sigmap/load.js'
import { phpSkips, readPhp } from '../tools/sigmap/php.js'

describe(
  'php',
  extraction({
    profiles: ['full'],
    reference: php(),
    corpus: npm('@wordpress/block-library@11.1.0', { include: 'src/**' }),
    skip: phpSkips,
    populations: { extractor: sigmapExtractor('php', readPhp), ctags: ctags() },
  }),
)

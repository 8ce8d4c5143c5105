import { describe } from 'vitest'
import { extraction, npm } from 'vitest-recall'
import { astro } from 'vitest-recall/references'
import { astroRules, readAstro } from '../tools/sigmap/astro.js'
import { sigmapExtractor } from '../tools/sigmap/load.js'

describe(
  'astro',
  extraction({
    profiles: ['full'],
    reference: astro(),
    corpus: npm('@astrojs/starlight@0.43.1'),
    ...astroRules,
    populations: { extractor: sigmapExtractor('astro', readAstro) },
  }),
)

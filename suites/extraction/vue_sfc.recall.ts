import { describe } from 'vitest'
import { extraction, npm } from 'vitest-recall'
import { vueSfc } from 'vitest-recall/references'
import { sigmapExtractor } from '../tools/sigmap/load.js'
import { readVue, vueRules } from '../tools/sigmap/vue_sfc.js'

describe(
  'vue_sfc',
  extraction({
    profiles: ['full'],
    reference: vueSfc(),
    corpus: [npm('vitepress@1.6.4', { include: 'dist/client/**' }), npm('@vuepress/theme-default@1.9.10')],
    ...vueRules,
    populations: { extractor: sigmapExtractor('vue_sfc', readVue) },
  }),
)

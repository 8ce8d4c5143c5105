import { describe } from 'vitest'
import { extraction, npm } from 'vitest-recall'
import { svelte } from 'vitest-recall/references'
import { sigmapExtractor } from '../tools/sigmap/load.js'
import { readSvelte, svelteRules } from '../tools/sigmap/svelte.js'

describe(
  'svelte',
  extraction({
    profiles: ['full'],
    reference: svelte(),
    corpus: [
      // Svelte 5's runes, and the syntax before them.
      npm('bits-ui@2.22.0', { include: 'dist/bits/[a-c]*/**' }),
      npm('carbon-components-svelte@0.112.1', { include: 'src/[A-D]*/**' }),
    ],
    ...svelteRules,
    populations: { extractor: sigmapExtractor('svelte', readSvelte) },
  }),
)

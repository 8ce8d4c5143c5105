import { describe } from 'vitest'
import { extraction, npm } from 'vitest-recall'
import { javascript } from 'vitest-recall/references'
import { ctags } from 'vitest-recall/tools'
import { javascriptRules } from '../tools/sigmap/javascript.js'
import { sigmapExtractor } from '../tools/sigmap/load.js'
import { readTypescript } from '../tools/sigmap/typescript.js'

describe(
  'javascript',
  extraction({
    profiles: ['full'],
    reference: javascript(),
    corpus: npm('bootstrap@5.3.9', { include: 'js/src/**' }),
    ...javascriptRules,
    populations: { extractor: sigmapExtractor('javascript', readTypescript), ctags: ctags() },
  }),
)

import { describe } from 'vitest'
import { extraction, npm } from 'vitest-recall'
import { shell } from 'vitest-recall/references'
import { ctags } from 'vitest-recall/tools'
import { sigmapExtractor } from '../tools/sigmap/load.js'
import { readShell, shellRules } from '../tools/sigmap/shell.js'

describe(
  'shell',
  extraction({
    profiles: ['full'],
    reference: shell(),
    corpus: npm('bats@1.13.0'),
    ...shellRules,
    populations: { extractor: sigmapExtractor('shell', readShell), ctags: ctags() },
  }),
)

import { describe } from 'vitest'
import { extraction, npm } from 'vitest-recall'
import { lua } from 'vitest-recall/references'
import { ctags } from 'vitest-recall/tools'
import { sigmapExtractor } from '../tools/sigmap/load.js'
import { luaRules, readLua } from '../tools/sigmap/lua.js'

describe(
  'lua',
  extraction({
    profiles: ['full'],
    reference: lua(),
    corpus: npm('bullmq@6.7.6', { include: 'dist/esm/commands/**' }),
    ...luaRules,
    populations: { extractor: sigmapExtractor('lua', readLua), ctags: ctags() },
  }),
)

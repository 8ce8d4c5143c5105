import { describe } from 'vitest'
import { extraction, npm } from 'vitest-recall'
import { csharp } from 'vitest-recall/references'
import { ctags } from 'vitest-recall/tools'
import { csharpSkips, readCsharp } from '../tools/sigmap/csharp.js'
import { sigmapExtractor } from '../tools/sigmap/load.js'

describe(
  'csharp',
  extraction({
    profiles: ['full'],
    reference: csharp(),
    corpus: npm('edge-js@26.1.0'),
    skip: csharpSkips,
    populations: { extractor: sigmapExtractor('csharp', readCsharp), ctags: ctags() },
  }),
)

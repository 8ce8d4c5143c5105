import { describe } from 'vitest'
import { extraction, npm } from 'vitest-recall'
import { java } from 'vitest-recall/references'
import { ctags } from 'vitest-recall/tools'
import { javaSkips, readJava } from '../tools/sigmap/java.js'
import { sigmapExtractor } from '../tools/sigmap/load.js'

describe(
  'java',
  extraction({
    profiles: ['full'],
    reference: java(),
    corpus: npm('react-native@0.86.3'),
    skip: javaSkips,
    populations: { extractor: sigmapExtractor('java', readJava), ctags: ctags() },
  }),
)

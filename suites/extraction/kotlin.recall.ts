import { describe } from 'vitest'
import { extraction, npm } from 'vitest-recall'
import { kotlin } from 'vitest-recall/references'
import { ctags } from 'vitest-recall/tools'
import { kotlinSkips, readKotlin } from '../tools/sigmap/kotlin.js'
import { sigmapExtractor } from '../tools/sigmap/load.js'

describe(
  'kotlin',
  extraction({
    profiles: ['full'],
    reference: kotlin(),
    corpus: npm('react-native@0.86.3', {
      include: 'ReactAndroid/src/main/java/com/facebook/react/{animated,modules}/**',
      // For its lambda parameter in backticks, ctags 5.9 prints stray bytes that differ from run to run.
      exclude: '**/RequestBodyUtil.kt',
    }),
    skip: kotlinSkips,
    populations: { extractor: sigmapExtractor('kotlin', readKotlin), ctags: ctags() },
  }),
)

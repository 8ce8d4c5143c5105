import { describe } from 'vitest'
import { extraction } from 'vitest-recall'
import { swift } from 'vitest-recall/references'
import { alamofire } from './repositories.js'
import { sigmapExtractor } from './sigmap/load.js'
import { readSwift, swiftSkips } from './sigmap/swift.js'

describe(
  'swift',
  extraction({
    profiles: ['full'],
    reference: swift(),
    corpus: alamofire,
    skip: swiftSkips,
    populations: { extractor: sigmapExtractor('swift', readSwift) },
  }),
)

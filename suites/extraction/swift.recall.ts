import { describe } from 'vitest'
import { extraction } from 'vitest-recall'
import { swift } from 'vitest-recall/references'
import { alamofire } from '../repositories.js'
import { sigmapExtractor } from '../tools/sigmap/load.js'
import { readSwift, swiftSkips } from '../tools/sigmap/swift.js'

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

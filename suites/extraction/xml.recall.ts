import { describe } from 'vitest'
import { extraction } from 'vitest-recall'
import { xml } from 'vitest-recall/references'
import { reactNative } from '../corpora.js'
import { flatReaders } from '../tools/sigmap/flat.js'
import { sigmapExtractor } from '../tools/sigmap/load.js'

describe(
  'xml',
  extraction({
    profiles: ['full'],
    reference: xml(),
    corpus: reactNative,
    populations: { extractor: sigmapExtractor('xml', flatReaders.xml) },
  }),
)

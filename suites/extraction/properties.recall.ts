import { describe } from 'vitest'
import { extraction } from 'vitest-recall'
import { properties } from 'vitest-recall/references'
import { ctags } from 'vitest-recall/tools'
import { reactNative } from '../corpora.js'
import { flatReaders } from '../tools/sigmap/flat.js'
import { sigmapExtractor } from '../tools/sigmap/load.js'

describe(
  'properties',
  extraction({
    profiles: ['full'],
    reference: properties(),
    corpus: reactNative,
    populations: { extractor: sigmapExtractor('properties', flatReaders.properties), ctags: ctags() },
  }),
)

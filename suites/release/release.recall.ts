import { describe } from 'vitest'
import { codeGraph, extraction, generated, release } from 'vitest-recall'
import { ruby } from 'vitest-recall/references'
import { expoAutolinking, reactNative } from '../corpora.js'
import { GRAPH_LANGUAGES, sigmapGraph } from '../tools/sigmap/graph.js'
import { sigmapExtractor } from '../tools/sigmap/load.js'
import { readRuby, rubyRules } from '../tools/sigmap/ruby.js'

const tracks = {
  ruby: extraction({
    reference: ruby({ embedded: true }),
    corpus: [expoAutolinking, reactNative],
    ...rubyRules,
    populations: { extractor: sigmapExtractor('ruby', readRuby) },
  }),
  graph: codeGraph({ corpus: generated({ languages: GRAPH_LANGUAGES }), populations: { sigmap: sigmapGraph } }),
}

describe(
  'release',
  release({ profiles: ['full'], previous: 'sigmap@8.49.1', next: 'sigmap@8.49.2', startup: ['--version'], tracks }),
)

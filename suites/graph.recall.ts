import { describe } from 'vitest'
import { codeGraph, generated, lookups } from 'vitest-recall'
import { GRAPH_LANGUAGES, sigmapGraph, sigmapLookups } from './sigmap/graph.js'

describe('graph', codeGraph({ corpus: generated({ languages: GRAPH_LANGUAGES }), populations: { sigmap: sigmapGraph } }))

// SigMap builds its whole call graph again for each path request, so this corpus is small.
describe(
  'lookups',
  lookups({
    corpus: generated({ languages: ['typescript', 'python', 'go', 'java'], tier: 'small' }),
    populations: { sigmap: sigmapLookups },
  }),
)

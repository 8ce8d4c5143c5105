import { describe } from 'vitest'
import { codeGraph, generated, lookups, npm } from 'vitest-recall'
import { typescript } from 'vitest-recall/references'
import { GRAPH_LANGUAGES, sigmapEdges, sigmapGraph, sigmapLookups } from './sigmap/graph.js'

describe('graph', codeGraph({ corpus: generated({ languages: GRAPH_LANGUAGES }), populations: { sigmap: sigmapGraph } }))

describe(
  'rxjs-graph',
  codeGraph({ reference: typescript(), corpus: npm('rxjs@7.8.2', { include: 'src/**' }), populations: { sigmap: sigmapEdges } }),
)

// SigMap builds its whole call graph again for each path request, so this corpus is small.
describe(
  'lookups',
  lookups({
    corpus: generated({ languages: ['typescript', 'python', 'go', 'java'], tier: 'small' }),
    populations: { sigmap: sigmapLookups },
  }),
)

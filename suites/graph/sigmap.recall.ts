import { describe } from 'vitest'
import { codeGraph, generated, npm } from 'vitest-recall'
import { typescript } from 'vitest-recall/references'
import { GRAPH_LANGUAGES, sigmapEdges, sigmapGraph } from '../tools/sigmap/graph.js'

describe('graph', codeGraph({ corpus: generated({ languages: GRAPH_LANGUAGES }), populations: { sigmap: sigmapGraph } }))

describe(
  'rxjs-graph',
  codeGraph({ reference: typescript(), corpus: npm('rxjs@7.8.2', { include: 'src/**' }), populations: { sigmap: sigmapEdges } }),
)

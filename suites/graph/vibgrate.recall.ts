import { describe } from 'vitest'
import { codeGraph, generated } from 'vitest-recall'
import { vibgrateGraph } from '../tools/vibgrate/graph.js'

// The large tier would take it minutes.
describe(
  'vibgrate-graph',
  codeGraph({ profiles: ['full'], corpus: generated({ tier: ['small', 'medium'] }), populations: { vibgrate: vibgrateGraph } }),
)

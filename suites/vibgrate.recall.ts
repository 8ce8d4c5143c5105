import { describe } from 'vitest'
import { codeGraph, generated, lookups } from 'vitest-recall'
import { vibgrateGraph, vibgrateLookups } from './vibgrate/graph.js'

// The large tier would take it minutes.
describe(
  'vibgrate-graph',
  codeGraph({ profiles: ['full'], corpus: generated({ tier: ['small', 'medium'] }), populations: { vibgrate: vibgrateGraph } }),
)

describe(
  'vibgrate-lookups',
  lookups({ profiles: ['full'], corpus: generated({ tier: 'small' }), populations: { vibgrate: vibgrateLookups } }),
)

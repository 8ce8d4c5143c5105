import { describe } from 'vitest'
import { generated, lookups } from 'vitest-recall'
import { vibgrateLookups } from '../tools/vibgrate/graph.js'

describe(
  'vibgrate-lookups',
  lookups({ profiles: ['full'], corpus: generated({ tier: 'small' }), populations: { vibgrate: vibgrateLookups } }),
)

import { describe } from 'vitest'
import { generated, lookups, npm } from 'vitest-recall'
import { python, typescript } from 'vitest-recall/references'
import { requests } from '../repositories.js'
import { codegraphLookups as codegraph } from '../tools/codegraph/lookups.js'
import { sigmapLookups as sigmap } from '../tools/sigmap/lookups.js'

const immer = { reference: typescript(), corpus: npm('immer@10.1.1', { include: 'src/**' }) }
const profiles = ['full']

// SigMap builds its whole call graph again for each request about calls, so these corpora are small.
describe('immer-lookups', lookups({ ...immer, populations: { sigmap } }))

describe('codegraph-lookups', lookups({ ...immer, profiles, populations: { codegraph } }))

describe('requests-lookups', lookups({ profiles, reference: python(), corpus: requests, populations: { sigmap, codegraph } }))

describe(
  'lookups',
  lookups({
    profiles,
    corpus: generated({ languages: ['typescript', 'python', 'go', 'java'], tier: 'small' }),
    populations: { sigmap },
  }),
)

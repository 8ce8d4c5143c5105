import { describe } from 'vitest'
import { editTraps, npm, updates } from 'vitest-recall'
import { requests } from '../repositories.js'
import { codegraphUpdates } from '../tools/codegraph/updates.js'
import { sigmapCached } from '../tools/sigmap/updates.js'
import { vibgrateUpdates } from '../tools/vibgrate/updates.js'

const immer = npm('immer@10.1.1', { include: 'src/**' })

// SigMap's cache does not ask git, so one file will do.
describe('updates', updates({ corpus: immer, steps: 1, populations: { sigmap: sigmapCached } }))

describe(
  'codegraph-updates',
  updates({ profiles: ['full'], corpus: [editTraps(), requests], history: 20, populations: { codegraph: codegraphUpdates } }),
)

describe(
  'vibgrate-updates',
  updates({ profiles: ['full'], corpus: [editTraps(), immer], steps: 1, populations: { vibgrate: vibgrateUpdates } }),
)

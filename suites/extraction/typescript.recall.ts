import { describe } from 'vitest'
import { extraction, npm } from 'vitest-recall'
import { typescript } from 'vitest-recall/references'
import { ctags } from 'vitest-recall/tools'
import { sigmapExtractor, sigmapIndex } from '../tools/sigmap/load.js'
import { readTypescript, typescriptRules } from '../tools/sigmap/typescript.js'

const shared = { reference: typescript(), corpus: npm('rxjs@7.8.2', { include: 'src/**' }), ...typescriptRules }
const sigmap = { extractor: sigmapExtractor('typescript', readTypescript), index: sigmapIndex(readTypescript) }

describe('typescript', extraction({ ...shared, populations: sigmap }))

describe('typescript rivals', extraction({ ...shared, profiles: ['full'], populations: { ctags: ctags() } }))

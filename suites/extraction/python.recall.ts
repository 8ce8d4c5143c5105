import { describe } from 'vitest'
import { extraction } from 'vitest-recall'
import { python } from 'vitest-recall/references'
import { ctags } from 'vitest-recall/tools'
import { django, flask, nodeGyp } from '../corpora.js'
import { sigmapExtractor, sigmapIndex } from '../tools/sigmap/load.js'
import { pythonRules, readPython } from '../tools/sigmap/python.js'

const shared = { reference: python(), ...pythonRules }
const sigmap = { extractor: sigmapExtractor('python', readPython), index: sigmapIndex(readPython) }
const withToolchains = { 'ast tier': sigmapExtractor('python', readPython, { withPath: true }), ctags: ctags() }

describe('python', extraction({ ...shared, corpus: nodeGyp, populations: sigmap }))

describe('python rivals', extraction({ ...shared, profiles: ['full'], corpus: nodeGyp, populations: withToolchains }))

describe('flask', extraction({ ...shared, profiles: ['full'], corpus: flask, populations: { ...sigmap, ...withToolchains } }))

// It has never been run, so it has no floors.
describe('django', extraction({ ...shared, profiles: ['django'], corpus: django, populations: { ...sigmap, ...withToolchains } }))

// Binds a folder with a cold cache, as a suite does before it runs any tool, and prints the number of true calls.
import { dir } from '../../build/corpus/dir.js'
import { loadCorpus } from '../../build/corpus/load.js'
import { typescript } from '../../build/references/typescript/reference.js'
import { temporaryFolder } from '../../build/system/cleanup.js'
import { quietContext } from '../../build/system/context.js'
import { learnSource } from '../../build/tracks/graph/real/session.js'

const reference = typescript()
const context = quietContext({ root: process.cwd(), cacheDir: temporaryFolder().path, profile: 'fast' })
const { sources } = await loadCorpus([dir(process.argv[2])], reference.files, context)
const { truth } = await learnSource(reference.language, await reference.graph(context), sources[0], context)
console.log(truth.calls.length)

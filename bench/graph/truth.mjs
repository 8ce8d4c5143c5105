// Binds a folder past the cache, as a suite does before it runs any tool, and prints the number of true calls.
import { fileURLToPath } from 'node:url'
import { dir } from '../../build/corpus/dir.js'
import { loadCorpus } from '../../build/corpus/load.js'
import { defaultReference } from '../../build/references/catalog.js'
import { quietContext } from '../../build/system/context.js'
import { learnSource } from '../../build/tracks/graph/real/session.js'

const [folder, language = 'typescript'] = process.argv.slice(2)
const reference = await defaultReference(language)
const cacheDir = fileURLToPath(new URL('../../node_modules/.cache/vitest-recall', import.meta.url))
const context = quietContext({ root: process.cwd(), cacheDir, profile: 'fast' })
const { sources } = await loadCorpus([dir(folder)], reference.files, context)
const { truth } = await learnSource(reference, { ...(await reference.graph(context)), cacheKey: undefined }, sources[0], context)
console.log(truth.calls.length)

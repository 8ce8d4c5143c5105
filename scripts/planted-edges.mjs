// Checks the graph's judge on real code: the compiler's own edges must give no finding, and any one of them dropped, reversed
// or sent to a namesake must give one. Run it after a build:
//   node scripts/planted-edges.mjs typescript path/to/repository 'src/**'
import { dir } from '../build/corpus/dir.js'
import { loadCorpus } from '../build/corpus/load.js'
import * as references from '../build/references.js'
import { quietContext } from '../build/system/context.js'
import { judgeSource } from '../build/tracks/graph/judge/source.js'
import { learnSource } from '../build/tracks/graph/real/session.js'
import { plantFaults } from '../test/support/planted-edges.mjs'

const SHOWN = 20

const [factory, folder, include] = process.argv.slice(2)
const reference = new Map(Object.entries(references)).get(factory)?.()
if (!reference?.graph || !folder) {
  console.error('Usage: node scripts/planted-edges.mjs <reference with a graph, such as python> <folder> [include]')
  process.exit(2)
}
const context = quietContext({
  root: process.cwd(),
  cacheDir: `${process.cwd()}/node_modules/.cache/vitest-recall`,
  profile: 'fast',
})
const { sources } = await loadCorpus([dir(folder, include ? { include } : {})], reference.files, context)
const { truth } = await learnSource(reference, await reference.graph(context), sources[0], context)
const { edges, planted, problems } = plantFaults(truth, judgeSource)
console.log(`${factory}: ${edges} true edges, ${planted} planted faults, ${problems.length} problems`)
for (const problem of problems.slice(0, SHOWN)) console.log(`  ${problem}`)
if (problems.length > 0) process.exitCode = 1

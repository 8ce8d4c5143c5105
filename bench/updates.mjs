// Our own time in an `updates` suite against the tool's, on immer with codegraph. It needs `codegraph` and `sqlite3` on PATH.
// Ours is copying, git, and reading and comparing facts. Run it after a build: node bench/updates.mjs
import { ok, strictEqual } from 'node:assert'
import { fileURLToPath } from 'node:url'
import { npm } from '../build/corpus/npm.js'
import { isUnmeasured } from '../build/model/errors.js'
import { quietContext } from '../build/system/context.js'
import { perRepo } from '../build/tools/per-repo/population.js'
import { updatesTrack } from '../build/tracks/updates/track.js'

const TARGET = 0.1

const env = { DO_NOT_TRACK: '1', CODEGRAPH_NO_UPDATE_CHECK: '1', CODEGRAPH_NO_DAEMON: '1', CODEGRAPH_NO_DOWNLOAD: '1' }
const NODES = 'select id, file_path as file, name, kind, start_line as line from nodes'
const CALLS = "select source, target from edges where kind = 'calls'"

const here = (path) => fileURLToPath(new URL(path, import.meta.url))
const context = quietContext({ root: here('..'), cacheDir: here('../node_modules/.cache/vitest-recall'), profile: 'fast' })
const tool = { ms: 0, init: 0, sync: 0, facts: 0 }

const codegraph = perRepo(async ({ exec }) => {
  const run = async (command) => {
    const began = performance.now()
    await exec('codegraph', [command, '.'], { env })
    tool.ms += performance.now() - began
    tool[command] += 1
  }
  // Reading its database is charged to us.
  const query = async (sql) => JSON.parse((await exec('sqlite3', ['-json', '.codegraph/codegraph.db', sql])).stdout || '[]')
  await run('init')
  return {
    update: () => run('sync'),
    async read() {
      const nodes = new Map((await query(NODES)).map((node) => [node.id, node]))
      const calls = (await query(CALLS)).map(({ source, target }) => ({ from: nodes.get(source), to: nodes.get(target) }))
      tool.facts = Math.max(tool.facts, nodes.size + calls.length)
      return { definitions: [...nodes.values()], calls }
    },
  }
})

const corpus = npm('immer@10.1.1', { include: 'src/**' })
await corpus.locate(context)

try {
  const began = performance.now()
  const session = await updatesTrack({ corpus, populations: { codegraph } }).open(context)
  const { metrics } = await session.measure('codegraph')
  const ours = performance.now() - began - tool.ms
  strictEqual(metrics.errors.count, 0)
  ok(metrics['converged.shift'].of > 0, 'no step counted')

  const share = ours / tool.ms
  console.log(`Updates: immer 10.1.1, ${tool.facts} facts, ${tool.init} clean builds and ${tool.sync} updates`)
  console.log(`  codegraph: ${(tool.ms / 1000).toFixed(1)} s`)
  console.log(`  ours:      ${(ours / 1000).toFixed(1)} s`)
  console.log(
    `  we take ${share.toFixed(3)} x the tool's time (target: at most ${TARGET}): ${share <= TARGET ? 'met' : 'MISSED'}`,
  )
  if (share > TARGET) process.exitCode = 1
} catch (error) {
  if (!isUnmeasured(error)) throw error
  console.log(`Updates: unmeasured, since ${error.message}`)
}

// From a save to the table in watch mode, for SigMap's call graph of RxJS against the TypeScript compiler's.
import { mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { median, vitest } from './extraction/observe.mjs'
import { CONFIG, emptyProject, repository, write } from './extraction/projects.mjs'
import { compareSaves } from './extraction/saves.mjs'

// It notes its own time, with the loading of its modules, which every rerun pays.
const TOOL = `import { appendFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
export default ({ root, files }) => {
  const start = performance.now()
  const { buildCallGraph } = createRequire(import.meta.url)(${JSON.stringify(join(repository, 'node_modules/sigmap/src/graph/call-graph.js'))})
  const { defs, forward } = buildCallGraph(root, { files: files.map((file) => join(root, file)) })
  const refOf = (id) => ({ ...defs.get(id), line: undefined })
  const calls = [...forward].flatMap(([from, callees]) => callees.map((to) => ({ from: refOf(from), to: refOf(to) })))
  appendFileSync(new URL('../tool-times', import.meta.url), Math.round(performance.now() - start) + ' ')
  return { calls }
}
`

const SUITE = `import { describe } from 'vitest'
import { codeGraph, npm, perRepo } from 'vitest-recall'
import { typescript } from 'vitest-recall/references'
import edges from './extract.js'
describe('graph', codeGraph({
  reference: typescript(),
  corpus: npm('rxjs@7.8.2', { include: 'src/**' }),
  populations: { extractor: perRepo(edges) },
}))
`

const folder = mkdtempSync(join(tmpdir(), 'recall-bench-'))
try {
  const project = write(join(folder, 'graph'), { 'vitest.config.js': CONFIG, 'graph.recall.js': SUITE, 'extract.js': TOOL })
  symlinkSync(join(repository, 'node_modules/typescript'), join(project, 'node_modules/typescript'), 'junction')
  for (let round = 0; round < 5; round++) await vitest(project, ['run', '-u'])
  const toolMs = median(readFileSync(join(folder, 'tool-times'), 'utf8').trim().split(' ').map(Number))
  console.log("SigMap's call graph of RxJS")
  await compareSaves(project, emptyProject(join(folder, 'empty')), toolMs)
} finally {
  rmSync(folder, { recursive: true, force: true })
}

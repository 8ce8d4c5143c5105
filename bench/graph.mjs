// The cost of TypeScript's truth for rxjs, against `tsc --noEmit` on the same files and against ten times the code.
// Each run is a process of its own, with a cold cache. Run it after a build: node bench/graph.mjs
import { doesNotMatch, strictEqual } from 'node:assert'
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { execaSync } from 'execa'
import { npm } from '../build/corpus/npm.js'
import { quietContext } from '../build/system/context.js'
import { temporaryFolder } from '../build/system/process/cleanup.js'

const RUNS = 2
const TARGET = { ofTsc: 1.5, atTenTimes: 12 }

// The package's own config has options that TypeScript 6 refuses before it checks anything.
const compilerOptions = { strict: true, skipLibCheck: true, target: 'es2022', module: 'preserve', types: [] }

const here = (path) => fileURLToPath(new URL(path, import.meta.url))
const context = quietContext({ root: here('..'), cacheDir: here('../node_modules/.cache/vitest-recall'), profile: 'fast' })
const rxjs = await npm('rxjs@7.8.2').locate(context)
const scratch = temporaryFolder()

try {
  const [once, tenTimes] = [1, 10].map(project)
  const tsc = least(() => cpuOf([here('../node_modules/typescript/bin/tsc'), '--noEmit', '-p', once]))
  const truth = least(() => cpuOf([here('graph/truth.mjs'), once]))
  const large = least(() => cpuOf([here('graph/truth.mjs'), tenTimes]))
  doesNotMatch(tsc.stdout, /error TS[156]\d{3}:/, 'tsc stopped before it checked any type')
  strictEqual(Number(large.stdout), 10 * Number(truth.stdout))

  console.log(`Graph: rxjs 7.8.2, with ${Number(truth.stdout).toLocaleString('en')} true calls`)
  console.log(`  tsc --noEmit:       ${tsc.seconds.toFixed(1)} CPU s`)
  console.log(`  the truth:          ${truth.seconds.toFixed(1)} CPU s`)
  console.log(`  ten times the code: ${large.seconds.toFixed(1)} CPU s`)
  check('the truth takes', truth.seconds / tsc.seconds, "tsc's time", TARGET.ofTsc)
  check('ten times the code takes', large.seconds / truth.seconds, 'the time', TARGET.atTenTimes)
} finally {
  scratch.remove()
}

function project(copies) {
  const folder = join(scratch.path, `x${copies}`)
  const isSource = (path) => !/\.js(on)?$/.test(path)
  for (let copy = 0; copy < copies; copy++)
    cpSync(join(rxjs, 'src'), join(folder, `copy${copy}`), { recursive: true, filter: isSource })
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions }))
  return folder
}

/** The CPU time of a Node program and of those that it starts. */
function cpuOf(args) {
  const log = join(scratch.path, 'cpu')
  rmSync(log, { force: true })
  const env = { CPU_LOG: log, NODE_OPTIONS: `--import=${new URL('graph/log-cpu.mjs', import.meta.url)}` }
  const { stdout } = execaSync(process.execPath, args, { env, reject: false, stderr: 'inherit' })
  const microseconds = readFileSync(log, 'utf8').trim().split('\n').map(Number)
  return { stdout, seconds: microseconds.reduce((sum, each) => sum + each) / 1e6 }
}

/** Other work on the machine only adds to a time. */
function least(run) {
  return Array.from({ length: RUNS }, run).reduce((a, b) => (b.seconds < a.seconds ? b : a))
}

function check(subject, ratio, of, target) {
  const isMet = ratio <= target
  console.log(`  ${subject} ${ratio.toFixed(2)} x ${of} (target: at most ${target}): ${isMet ? 'met' : 'MISSED'}`)
  if (!isMet) process.exitCode = 1
}

// What each reference and each graph's truth takes on real code, with an empty cache and a full one, beside the language's own
// check. Times are CPU seconds of a new process and of all that it starts, and a warm run's wall time is given too.
// It needs Linux, Python, the toolchains and GitHub.
//   node bench/references.mjs [--no-scale] [language or scip …]
import { deepStrictEqual, doesNotMatch, strictEqual } from 'node:assert'
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { parseArgs } from 'node:util'
import { execaSync } from 'execa'
import glob from 'fast-glob'
import { loadCorpus } from '../build/corpus/load.js'
import { defaultReference, languageIds } from '../build/references/catalog.js'
import { quietContext } from '../build/system/context.js'
import { temporaryFolder } from '../build/system/process/cleanup.js'
import { caseOf, sourceOf } from './references/cases.mjs'

const TARGET = { ofCold: 0.1, orSeconds: 0.5, atTenTimes: 12 }
const WARM_RUNS = 2
// Downloads and compiled helpers stay, as they are paid for once on a machine.
const RESULTS = ['bound', 'parsed', 'programs', 'scip']

const here = (path) => fileURLToPath(new URL(path, import.meta.url))
const context = quietContext({ root: here('..'), cacheDir: here('../node_modules/.cache/recall-bench'), profile: 'full' })
const { values, positionals } = parseArgs({ options: { 'no-scale': { type: 'boolean' } }, allowPositionals: true })
const scratch = temporaryFolder()
let projects = 0

printRow('', ['files', 'rejected', 'found', 'cold', 'warm', 'its wall', 'check'])
try {
  for (const language of positionals.length > 0 ? positionals : [...languageIds(), 'scip']) {
    await measure(caseOf(language)).catch((error) => {
      console.log(`${language} is not measured: ${error.message}`)
      process.exitCode = 1
    })
  }
} finally {
  scratch.remove()
}

async function measure(each) {
  const { language, corpus, ofCheck } = each
  const source = sourceOf(corpus)
  const folder = await source.locate(context)
  const job = { language, options: each.options, corpus }
  if (language === 'scip') return coldAndWarm({ ...job, track: 'graph' })

  const reference = await defaultReference(language)
  const files = (await loadCorpus([source], reference.files, context)).sources[0].files.map(({ path }) => path)
  const project = (copies) => copyProject(each, folder, files, copies)
  if (each.warmsUp) timeCheck(each, project(1), files)
  const check = each.check && timeCheck(each, project(1), files)
  coldAndWarm({ ...job, track: 'extraction' }, check)
  if (!reference.graph) return
  const cold = coldAndWarm({ ...job, track: 'graph' }, check)
  if (!ofCheck) return
  hold('the graph takes', cold.seconds / check.seconds, "the check's time", ofCheck)
  if (values['no-scale']) return
  const [once, tenTimes] = [1, 10].map((copies) => readCold({ language, track: 'graph', corpus: { folder: project(copies) } }))
  strictEqual(tenTimes.counts.found, 10 * once.counts.found)
  hold('ten times the code takes', tenTimes.seconds / once.seconds, 'the time', TARGET.atTenTimes)
}

function coldAndWarm(job, check) {
  const cold = readCold(job)
  const warms = Array.from({ length: WARM_RUNS }, () => read(job))
  for (const { counts } of warms) deepStrictEqual(counts, cold.counts)
  // Other work on the machine only adds to a time.
  const [warm, wait] = ['seconds', 'wall'].map((key) => Math.min(...warms.map((run) => run[key])))
  const isMet = warm <= cold.seconds * TARGET.ofCold || warm < TARGET.orSeconds
  const times = [cold.seconds, warm, wait, check?.seconds].map((seconds) => seconds?.toFixed(2) ?? '')
  const remarks = [check?.failed && 'the check finds errors', !isMet && 'warm MISSED: over a tenth of cold and half a second']
  printRow(job.track === 'graph' ? `${job.language}, graph` : job.language, [...Object.values(cold.counts), ...times], remarks)
  if (!isMet) process.exitCode = 1
  return cold
}

function readCold(job) {
  for (const folder of RESULTS) rmSync(join(context.cacheDir, folder), { recursive: true, force: true })
  const result = read(job)
  if (!result.builtHelper) return result
  console.log(`  the first run on a machine builds a helper, and takes ${result.seconds.toFixed(1)} s`)
  return readCold(job)
}

function read(job) {
  const settings = JSON.stringify({ ...job, root: context.root, cacheDir: context.cacheDir })
  const { stdout, stderr, seconds, failed } = timed([process.execPath, here('references/read.mjs'), settings])
  if (failed) throw new Error(stderr)
  if (stderr) console.log(`  ${stderr}`)
  const { before, wall, builtHelper, ...counts } = JSON.parse(stdout)
  return { counts, builtHelper, wall, seconds: seconds - before }
}

function timeCheck({ check }, project, files) {
  const runs = check(files, scratch.path).map((command) => timed(command, join(project, 'copy0')))
  for (const { stdout, stderr } of runs) {
    doesNotMatch(stderr, /^FileNotFoundError: .*/m, 'the program of its check is not installed')
    doesNotMatch(stdout, /^(error|tsconfig.json)/m, 'tsc stopped before it checked any type')
  }
  return { seconds: runs.reduce((sum, { seconds }) => sum + seconds, 0), failed: runs.some(({ failed }) => failed) }
}

function timed(command, cwd) {
  const { stdout, stderr, failed } = execaSync('python3', ['-I', here('references/cpu.py'), ...command], { cwd, reject: false })
  const end = stdout.lastIndexOf('\n')
  return { stdout: stdout.slice(0, end), stderr, failed, seconds: Number(stdout.slice(end)) }
}

/** A new folder with `copy0`, `copy1` and so on. None of the corpus's own settings are in them. */
function copyProject({ beside = [], written }, source, files, copies) {
  const project = join(scratch.path, `project${projects++}`)
  for (const name of Array.from({ length: copies }, (_, at) => `copy${at}`)) {
    for (const file of [...files, ...glob.sync(beside, { cwd: source })]) cpSync(join(source, file), join(project, name, file))
    for (const [file, text] of Object.entries(written?.(name) ?? {})) {
      mkdirSync(dirname(join(project, name, file)), { recursive: true })
      writeFileSync(join(project, name, file), text)
    }
  }
  return project
}

function hold(subject, ratio, of, target) {
  const isMet = ratio <= target
  console.log(`  ${subject} ${ratio.toFixed(2)} x ${of} (target: at most ${target}): ${isMet ? 'met' : 'MISSED'}`)
  if (!isMet) process.exitCode = 1
}

function printRow(title, cells, remarks = []) {
  const row = title.padEnd(24) + cells.map((cell) => String(cell).padStart(9)).join('')
  console.log([row, ...remarks.filter(Boolean)].join('  ').trimEnd())
}

// A whole `vitest run` beside the plain script in bench/baseline, interleaved. docs/performance.md gives the method.
import assert from 'node:assert/strict'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { availableParallelism, tmpdir } from 'node:os'
import { join } from 'node:path'
import { execa } from 'execa'
import { findPython, pickFiles, writeCopies } from './extraction/corpus.mjs'
import { median, peakMemory, vitest, wallTime } from './extraction/observe.mjs'
import { emptyProject, recallProject, repository } from './extraction/projects.mjs'
import { compareSaves } from './extraction/saves.mjs'

const SIZES = [
  { name: 'usual size, net of an empty run', copies: 1, rounds: 9, net: true, targets: { cold: 0.9, warm: 0.6 } },
  { name: 'ten times, whole run', copies: 10, rounds: 5, net: false, targets: { cold: 0.75, warm: 0.4 } },
]

const { python, standardLibrary, version } = await findPython()
const { picked, lines } = pickFiles(standardLibrary)
const folder = mkdtempSync(join(tmpdir(), 'recall-bench-'))
const verdict = (value, target) => (value <= target ? 'met' : 'MISSED')
console.log(
  `${picked.length} files, ${lines} lines; CPython ${version}, Node ${process.versions.node}, ${availableParallelism()} cores`,
)

try {
  const empty = emptyProject(join(folder, 'empty'))
  for (const size of SIZES) {
    const project = recallProject(join(folder, `x${size.copies}`), python)
    writeCopies(join(project, 'corpus'), picked, size.copies)
    const extractorMs = await compare(project, empty, size)
    if (size.copies === 1) await compareSaves(project, empty, extractorMs)
    else await showMemory(project)
  }
} finally {
  rmSync(folder, { recursive: true, force: true })
}

function clearCache(project) {
  rmSync(join(project, 'node_modules/.cache'), { recursive: true, force: true })
}

async function compare(project, empty, { name, rounds, net, targets }) {
  const plain = async () => {
    const script = join(repository, 'bench/baseline/baseline.mjs')
    const { stdout } = await execa(process.execPath, [script, join(project, 'corpus'), 'python', '--json'], {
      cwd: repository,
      env: { PYTHON: python },
    })
    return JSON.parse(stdout)
  }
  await vitest(project, ['run', '-u'])
  const { metrics } = JSON.parse(readFileSync(join(project, 'reports/recall.json'), 'utf8')).measurements[0]
  for (const [kind, { found, total }] of Object.entries((await plain()).kinds))
    assert.deepEqual(metrics[`recall.${kind}`], { count: found, of: total })

  const times = { plain: [], empty: [], cold: [], warm: [], extractor: [] }
  for (let round = 0; round < rounds; round++) {
    times.plain.push(await wallTime(async () => times.extractor.push((await plain()).ms.extract)))
    times.empty.push(await wallTime(() => vitest(empty, ['run'])))
    clearCache(project)
    times.cold.push(await wallTime(() => vitest(project, ['run'])))
    times.warm.push(await wallTime(() => vitest(project, ['run'])))
  }
  const ms = Object.fromEntries(Object.entries(times).map(([key, values]) => [key, Math.round(median(values))]))
  console.log(`${name}: plain script ${ms.plain} ms, empty run ${ms.empty} ms`)
  for (const [cache, target] of Object.entries(targets)) {
    const ratio = (ms[cache] - (net ? ms.empty : 0)) / ms.plain
    console.log(`  ${cache} cache: ${ms[cache]} ms, ${ratio.toFixed(2)} x (target ${target}: ${verdict(ratio, target)})`)
  }
  return ms.extractor
}

async function showMemory(project) {
  clearCache(project)
  for (const cache of ['cold', 'warm']) {
    const megabytes = await peakMemory(vitest(project, ['run']))
    const result =
      megabytes === undefined
        ? 'not measured, since this system has no /proc'
        : `${Math.round(megabytes)} MB (target 500: ${verdict(megabytes, 500)})`
    console.log(`  peak memory of all processes, ${cache}: ${result}`)
  }
}

// The cost of a whole resolution measurement, against what protobufjs needs only to decode the same index.
// Each run is a process of its own. Run it after a build: node bench/scip.mjs
import { deepStrictEqual } from 'node:assert'
import { execFileSync } from 'node:child_process'
import { statSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { temporaryFolder } from '../build/system/process/cleanup.js'
import { peakMemory, vitest, wallTime } from './extraction/observe.mjs'
import { resolutionProject } from './extraction/projects.mjs'
import { writeProject } from './scip/project.mjs'

const RUNS = 2
const TARGET = { ratio: 0.7, megabytes: 500, references: 2_000_000, largeBytes: 2 ** 31, wholeRatio: 1.8, wholeMegabytes: 600 }

const large = await withProject({ files: 4000 }, async (folder, expected, bytes) => {
  const pairs = Array.from({ length: RUNS }, () => [side('protobufjs', folder), side('measure', folder)])
  const [decoded, measured] = [0, 1].map((at) => summary(pairs.map((pair) => pair[at])))
  deepStrictEqual(decoded.result, expected.occurrences)
  deepStrictEqual(measured.result, expected.metrics)
  return { decoded, measured, whole: await wholeRun(folder), bytes, references: expected.metrics['in-project'].count }
})

// Padded with documentation, since 2 GiB of occurrences would take minutes to write.
const padded = await withProject({ files: 140, paddingBytes: 16_000_000 }, (folder, expected, bytes) => {
  const measured = side('measure', folder)
  deepStrictEqual(measured.result, expected.metrics)
  return { ...measured, bytes }
})

const { decoded, measured } = large
const ratio = measured.seconds / decoded.seconds
const cost = ({ seconds, megabytes }) => `${seconds.toFixed(1)} CPU s, ${Math.round(megabytes)} MB`
console.log(
  `SCIP: an index of ${Math.round(large.bytes / 1e6)} MB with ${large.references.toLocaleString('en')} in-project references`,
)
console.log(`  protobufjs, decoding only: ${cost(decoded)}`)
console.log(`  the whole measurement:     ${cost(measured)}`)
check(
  `CPU time is ${ratio.toFixed(2)} x protobufjs's`,
  `at most ${TARGET.ratio}`,
  ratio <= TARGET.ratio && large.references >= TARGET.references,
)
check(`peak memory is ${Math.round(measured.megabytes)} MB`, `under ${TARGET.megabytes}`, measured.megabytes < TARGET.megabytes)
const { whole } = large
check(
  `a whole \`vitest run\` takes ${whole.ratio.toFixed(2)} x the wall time of scoring alone`,
  `at most ${TARGET.wholeRatio}`,
  whole.ratio <= TARGET.wholeRatio,
)
check(
  `its peak memory is ${Math.round(whole.megabytes)} MB`,
  `under ${TARGET.wholeMegabytes}`,
  whole.megabytes < TARGET.wholeMegabytes,
)
check(
  `a padded index of ${(padded.bytes / 2 ** 30).toFixed(2)} GiB takes ${cost(padded)}`,
  'over 2 GiB opens',
  padded.bytes > TARGET.largeBytes,
)

/** With floors, ledger and reports. Memory is sampled in a run of its own, since sampling takes time. */
async function wholeRun(folder) {
  const project = resolutionProject(folder)
  await vitest(project, ['run', '-u'])
  const [alone, whole] = [[], []]
  for (let run = 0; run < RUNS; run++) {
    alone.push(await wallTime(() => side('measure', folder)))
    whole.push(await wallTime(() => vitest(project, ['run'])))
  }
  return { ratio: Math.min(...whole) / Math.min(...alone), megabytes: await peakMemory(vitest(project, ['run'])) }
}

/** The least time, since other work on the machine only adds to it, and the most memory. */
function summary(runs) {
  const all = (key) => runs.map((run) => run[key])
  return { result: runs[0].result, seconds: Math.min(...all('seconds')), megabytes: Math.max(...all('megabytes')) }
}

function check(figure, target, isMet) {
  console.log(`  ${figure} (target: ${target}): ${isMet ? 'met' : 'MISSED'}`)
  if (!isMet) process.exitCode = 1
}

async function withProject(shape, use) {
  const folder = temporaryFolder()
  try {
    const expected = writeProject(folder.path, shape)
    return await use(folder.path, expected, statSync(join(folder.path, 'index.scip')).size)
  } finally {
    folder.remove()
  }
}

function side(name, folder) {
  const script = fileURLToPath(new URL('scip/side.mjs', import.meta.url))
  // Only the whole-file decoder needs a larger heap.
  const flags = name === 'protobufjs' ? ['--max-old-space-size=6000'] : []
  return JSON.parse(execFileSync(process.execPath, [...flags, script, name, folder], { encoding: 'utf8' }))
}

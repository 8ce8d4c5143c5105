// One side of bench/scip.mjs. It prints its result, and the CPU time and peak memory of the whole process.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'

const [side, root] = process.argv.slice(2)
const result = side === 'protobufjs' ? await decode() : await measure()
const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage()
console.log(JSON.stringify({ result, seconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: (maxRSS * 1024) / 1e6 }))

async function decode() {
  const { Index } = await import('./project.mjs')
  const { documents } = Index.decode(readFileSync(join(root, 'index.scip')))
  return documents.reduce((sum, { occurrences }) => sum + occurrences.length, 0)
}

async function measure() {
  const { dir } = await import('../../build/corpus/dir.js')
  const { scip } = await import('../../build/references/scip/scip.js')
  const { answers } = await import('../../build/tools/answers/population.js')
  const { resolutionTrack } = await import('../../build/tracks/resolution/track.js')
  const track = resolutionTrack({
    reference: scip('index.scip'),
    corpus: dir('repo'),
    populations: { saved: answers('answers.jsonl') },
  })
  const signal = new AbortController().signal
  const session = await track.open({ root, cacheDir: join(root, 'cache'), profile: 'fast', signal, progress() {}, watch() {} })
  const { metrics } = await session.measure('saved')
  return Object.fromEntries(['in-project', 'candidate-recall', 'resolved'].map((id) => [id, metrics[id]]))
}

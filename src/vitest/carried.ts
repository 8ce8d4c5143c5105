import { constants, deflateRawSync, inflateRawSync } from 'node:zlib'
import type { TaskMeta } from 'vitest'
import type { Finding } from '../model/finding.js'
import type { Result } from './meta.js'

// Vitest copies a test's meta several times on its way to the reporter, so findings travel compressed. In batches, neither
// side ever holds all their JSON.
const FINDINGS_IN_A_BATCH = 5000

/** Puts a population's result in a test's meta, by which it reaches the reporter, from a shard too. */
export function carry(meta: TaskMeta, result: Result): void {
  if (!('measurements' in result)) {
    meta.recallResult = JSON.stringify(result)
    return
  }
  const { measurements } = result
  meta.recallResult = JSON.stringify({ ...result, measurements: measurements.map((each) => ({ ...each, findings: [] })) })
  meta.recallFindings = measurements.map(({ findings }) => batchesOf(findings))
}

export function carriedBy({ recallResult, recallFindings = [] }: TaskMeta): Result | undefined {
  if (!recallResult) return undefined
  const result = JSON.parse(recallResult) as Result
  if (!('measurements' in result)) return result
  const measurements = result.measurements.map((each, index) => ({ ...each, findings: findingsIn(recallFindings[index] ?? []) }))
  return { ...result, measurements }
}

function batchesOf(findings: readonly Finding[]): string[] {
  const batches: string[] = []
  for (let start = 0; start < findings.length; start += FINDINGS_IN_A_BATCH) {
    const json = JSON.stringify(findings.slice(start, start + FINDINGS_IN_A_BATCH))
    batches.push(deflateRawSync(json, { level: constants.Z_BEST_SPEED }).toString('base64'))
  }
  return batches
}

function findingsIn(batches: readonly string[]): Finding[] {
  // JSON gives each finding its own copy of the words that thousands share.
  const words = new Map<string, string>()
  const shared = (word: string) => {
    if (!words.has(word)) words.set(word, word)
    return words.get(word) ?? word
  }
  return batches.flatMap((batch) => {
    const findings = JSON.parse(inflateRawSync(Buffer.from(batch, 'base64')).toString()) as Finding[]
    for (const finding of findings) {
      finding.metric = shared(finding.metric)
      finding.what = shared(finding.what)
      finding.file = shared(finding.file)
    }
    return findings
  })
}

import type { TaskMeta } from 'vitest'
import type { Result } from './meta.js'
import { packFindings, unpackFindings } from './packed-findings.js'

/** Puts a population's result in a test's meta, by which it reaches the reporter, from a shard too. */
export function carry(meta: TaskMeta, result: Result): void {
  if (!('measurements' in result)) {
    meta.recallResult = JSON.stringify(result)
    return
  }
  const { measurements } = result
  meta.recallResult = JSON.stringify({ ...result, measurements: measurements.map((each) => ({ ...each, findings: [] })) })
  meta.recallFindings = measurements.map(({ findings }) => packFindings(findings))
}

export function carriedBy({ recallResult, recallFindings = [] }: TaskMeta): Result | undefined {
  if (!recallResult) return undefined
  const result = JSON.parse(recallResult) as Result
  if (!('measurements' in result)) return result
  const measurements = result.measurements.map((each, index) => ({
    ...each,
    findings: unpackFindings(recallFindings[index] ?? []),
  }))
  return { ...result, measurements }
}

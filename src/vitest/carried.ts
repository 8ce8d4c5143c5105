import { relative, resolve } from 'node:path'
import type { TaskMeta } from 'vitest'
import type { Drift } from '../gate/compare/drift.js'
import type { Measurement } from '../model/measurement.js'
import { isInside, toPosix } from '../system/paths.js'
import type { Result } from './meta.js'
import { packFindings, unpackFindings } from './packed-findings.js'

/** Puts a population's result in a test's meta, by which it reaches the reporter, from a shard in another checkout too. */
export function carry(meta: TaskMeta, result: Result, root: string): void {
  if (!('measurements' in result)) {
    meta.recallResult = JSON.stringify(result)
    return
  }
  const fromRoot = (folder: string) => (isInside(root, folder) ? toPosix(relative(root, folder)) : folder)
  const measurements = result.measurements.map((each) => ({ ...each, roots: mapRoots(each, fromRoot), findings: [] }))
  meta.recallResult = JSON.stringify({ ...result, measurements })
  meta.recallFindings = result.measurements.map(({ findings }) => packFindings(findings))
}

const MOST_IN_A_DRIFT = 5000

/** A large one is left out: it would be slower to carry than to work out again. */
export function carryDrift(meta: TaskMeta, drift: Drift | undefined): void {
  const size = Object.values(drift ?? {}).reduce((sum, items) => sum + items.length, 0)
  if (drift && size <= MOST_IN_A_DRIFT) meta.recallDrift = JSON.stringify(drift)
}

export function carriedDrift({ recallDrift }: TaskMeta): Drift | undefined {
  return recallDrift === undefined ? undefined : (JSON.parse(recallDrift) as Drift)
}

export function carriedBy({ recallResult, recallFindings = [] }: TaskMeta, root: string): Result | undefined {
  if (!recallResult) return undefined
  const result = JSON.parse(recallResult) as Result
  if (!('measurements' in result)) return result
  const measurements = result.measurements.map((each, index) => ({
    ...each,
    roots: mapRoots(each, (folder) => resolve(root, folder)),
    findings: unpackFindings(recallFindings[index] ?? []),
  }))
  return { ...result, measurements }
}

function mapRoots({ roots }: Measurement, change: (folder: string) => string): Measurement['roots'] {
  return roots && Object.fromEntries(Object.entries(roots).map(([source, folder]) => [source, change(folder)]))
}

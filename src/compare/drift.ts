import { type Finding, findingKey, parseFindingKey } from '../model/finding.js'
import { ERRORS } from '../model/metric.js'
import { tallyFindings } from './baseline.js'
import type { Basis } from './basis.js'

export type Gain = ReturnType<typeof parseFindingKey> & { count: number }

/** The findings that came and went, in the files that both sides read. */
export interface Drift {
  lost: Finding[]
  gained: Gain[]
}

export function driftOf(known: ReadonlyMap<string, number>, findings: readonly Finding[], basis: Basis): Drift {
  const allowance = new Map(known)
  const lost: Finding[] = []
  for (const finding of findings) {
    if (finding.metric === ERRORS || !basis.isShared(finding.source, finding.file)) continue
    const key = findingKey(finding)
    const allowed = allowance.get(key) ?? 0
    const count = finding.count ?? 1
    allowance.set(key, Math.max(0, allowed - count))
    if (count > allowed) lost.push(finding.count ? { ...finding, count: count - allowed } : finding)
  }
  const now = tallyFindings(findings)
  const gained = [...known]
    .filter(([key, count]) => count > (now.get(key) ?? 0))
    .map(([key, count]) => ({ ...parseFindingKey(key), count: count - (now.get(key) ?? 0) }))
    .filter(({ source, file }) => basis.isShared(source, file))
  return { lost, gained }
}

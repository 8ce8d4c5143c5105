import { countsAgainst, type Finding, findingKey, parseFindingKey } from '../../model/finding.js'
import { type Checklist, checklistOf, entriesOf, knownOf } from '../../model/known.js'
import type { Measurement } from '../../model/measurement.js'
import { ERRORS, isGraded, isPrecision } from '../../model/metric.js'
import { groupBy, own } from '../../model/order.js'
import type { Baseline } from './baseline.js'
import type { Basis } from './basis.js'
import { underPresentNames } from './same-files.js'

export type Gain = ReturnType<typeof parseFindingKey> & { count: number }

/** The findings that came and went. */
export interface Drift {
  /** New in a file that both sides read, and the tool's doing. */
  lost: Finding[]
  /** New, but no loss: the baseline does not hold their metric. */
  unheld: Finding[]
  /** New, but from an upgrade: the tool answers as it did. */
  fromUpgrade: Finding[]
  /** New where the corpus changed, so that either it or the tool may be the cause. */
  inEditedFiles: Finding[]
  inAddedFiles: Finding[]
  gained: Gain[]
}

/** Undefined where the baseline's findings are not known. */
export function driftOf(baseline: Baseline, measurement: Measurement, basis: Basis): Drift | undefined {
  if (!baseline.known) return undefined
  const checklist = checklistOf(underPresentNames(baseline.known, basis.sameFiles.moved))
  const fresh: Finding[] = []
  for (const finding of measurement.findings) {
    const rest = finding.metric !== ERRORS && restOf(finding, checklist)
    if (rest) fresh.push(rest)
  }
  const heldMetrics = metricsHeld(fresh, baseline, measurement)
  const sorted = groupBy(fresh, ({ source, file, metric }) => {
    if (!basis.isShared(source, file)) return basis.corpusChangeIn(source, file)
    if (basis.upgrade?.sameAnswers.includes(source)) return 'upgrade'
    return heldMetrics.has(metric) ? 'held' : 'unheld'
  })
  const unmatched = new Map(entriesOf(checklist.left))
  return {
    lost: withoutImprovements(sorted.get('held') ?? [], unmatched),
    unheld: sorted.get('unheld') ?? [],
    fromUpgrade: sorted.get('upgrade') ?? [],
    inEditedFiles: withoutImprovements(sorted.get('edited') ?? [], unmatched),
    inAddedFiles: sorted.get('added') ?? [],
    gained: [...unmatched]
      .map(([key, count]) => ({ ...parseFindingKey(key), count }))
      .filter(({ source, file }) => basis.isShared(source, file)),
  }
}

/** What is left of a finding once the known ones of its key are used up. */
function restOf(finding: Finding, checklist: Checklist): Finding | undefined {
  const count = checklist.tick(finding)
  if (count === 0) return undefined
  return finding.count ? { ...finding, count } : finding
}

// An invention, and a finding whose metric can have no floor, are held by the ledger alone.
function metricsHeld(findings: readonly Finding[], { held }: Baseline, { metrics }: Measurement): Set<string> {
  const samples = [...groupBy(findings, ({ metric }) => metric).values()].map(([first]) => first)
  const isHeld = (finding: Finding) =>
    isPrecision(finding.metric) || !isGraded(own(metrics, finding.metric)) || [...held].some((id) => countsAgainst(finding, id))
  return new Set(samples.filter(isHeld).map(({ metric }) => metric))
}

// A miss that is now found with a wrong line is better than it was. One miss may turn into one finding of each sort.
function withoutImprovements(findings: Finding[], gone: ReadonlyMap<string, number>): Finding[] {
  const replaceable = new Map<string, number>()
  for (const finding of findings) {
    if (finding.insteadOf)
      replaceable.set(findingKey(finding), gone.get(findingKey({ ...finding, what: finding.insteadOf })) ?? 0)
  }
  const checklist = checklistOf(knownOf(replaceable))
  return findings.flatMap((finding) => (finding.insteadOf ? (restOf(finding, checklist) ?? []) : finding))
}

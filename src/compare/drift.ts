import { countsAgainst, type Finding, fileKey, findingKey, parseFindingKey, ungrouped } from '../model/finding.js'
import { type Checklist, checklistOf, entriesOf, type Known, knownOf } from '../model/known.js'
import type { Measurement } from '../model/measurement.js'
import { ERRORS, isGraded } from '../model/metric.js'
import { groupBy, own } from '../model/order.js'
import type { Baseline } from './baseline.js'
import type { Basis } from './basis.js'

export type Gain = ReturnType<typeof parseFindingKey> & { count: number }

/** The findings that came and went, in the files that both sides read. */
export interface Drift {
  lost: Finding[]
  /** New, but no loss: the baseline does not hold their metric, or its scoring could not have produced them. */
  unheld: Finding[]
  gained: Gain[]
}

/** Undefined where the baseline's findings are not known. */
export function driftOf(baseline: Baseline, measurement: Measurement, basis: Basis): Drift | undefined {
  if (!baseline.known) return undefined
  const checklist = checklistOf(underPresentNames(baseline.known, basis.sameFiles.moved))
  const fresh: Finding[] = []
  const match = (finding: Finding) => {
    if (finding.metric === ERRORS || !basis.isShared(finding.source, finding.file)) return
    const rest = restOf(finding, checklist)
    if (rest) fresh.push(rest)
  }
  // Those that the baseline's scoring could produce go first, or a newer one might take the place of an old one.
  const isNewer = ({ since = 1 }: Finding) => since > baseline.scoring
  for (const finding of measurement.findings) if (!isNewer(finding)) match(finding)
  if (baseline.scoring === 1) for (const finding of ungrouped(measurement.formerFindings)) match(finding)
  for (const finding of measurement.findings) if (isNewer(finding)) match(finding)

  const heldMetrics = metricsHeld(fresh, baseline, measurement)
  const isHeld = (finding: Finding) => !isNewer(finding) && heldMetrics.has(finding.metric)
  const unmatched = new Map(entriesOf(checklist.left))
  const gained = [...unmatched]
    .map(([key, count]) => ({ ...parseFindingKey(key), count }))
    .filter(({ source, file }) => basis.isShared(source, file))
  return {
    lost: withoutImprovements(fresh.filter(isHeld), unmatched),
    unheld: fresh.filter((finding) => !isHeld(finding)),
    gained,
  }
}

/** What is left of a finding once the known ones of its key are used up. */
function restOf(finding: Finding, checklist: Checklist): Finding | undefined {
  const count = checklist.tick(finding)
  if (count === 0) return undefined
  return finding.count ? { ...finding, count } : finding
}

function underPresentNames(known: Known, moved: Map<string, string>): Known {
  if (moved.size === 0) return known
  const renamed = Array.from(entriesOf(known), ([key, count]): [string, number] => {
    const { source, file } = parseFindingKey(key)
    const oldFile = fileKey(source, file)
    return [(moved.get(oldFile) ?? oldFile) + key.slice(oldFile.length), count]
  })
  return knownOf(renamed)
}

// A finding whose metric can have no floor is held by the ledger alone.
function metricsHeld(findings: readonly Finding[], { held }: Baseline, { metrics }: Measurement): Set<string> {
  const samples = [...groupBy(findings, ({ metric }) => metric).values()].map(([first]) => first)
  const isHeld = (finding: Finding) =>
    !isGraded(own(metrics, finding.metric)) || [...held].some((id) => countsAgainst(finding, id))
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

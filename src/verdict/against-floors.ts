import { type Comparison, compare, isEmptiedByScoring, isFromUpgrade } from '../compare/compare.js'
import { levelOf } from '../compare/tally.js'
import { countsAgainst } from '../model/finding.js'
import type { Entry, FloorSet } from '../model/floors.js'
import type { Measurement } from '../model/measurement.js'
import { ERRORS, hasErrors, isAbsent, isGraded, isRatio, NOTHING_LOST } from '../model/metric.js'
import { own } from '../model/order.js'
import type { Change, Move } from '../model/report.js'
import type { Stored } from '../model/stored.js'
import { holds, holdsAt, recordedMetric } from './bounds.js'
import { hasLedger, recordedBaseline } from './recorded-baseline.js'
import { failed, passed, skipped, type Verdict } from './verdict.js'
import { matchSet } from './versions.js'

export interface FloorsOptions {
  /** The suite's own option. */
  ledger?: 'enforce' | 'report' | undefined
  /** A population with no floors fails. */
  requireFloors?: boolean
}

/** One measurement, compared with its suite's floors and ledger. */
export interface FloorsJudgement {
  against: 'floors'
  measurement: Measurement
  stored: Stored
  options: FloorsOptions
  /** The set for this reference version. */
  set: FloorSet | undefined
  /** This population's floors in that set. Undefined where nothing holds it. */
  entries: Record<string, Entry> | undefined
  comparison: Comparison | undefined
  /** The changes to what is measured that only `accept` may take. */
  blocking: Change[]
  /** Floors that no test could check: on a metric that the population lacks, or of the wrong sort for it. */
  unknownMetrics: string[]
}

export function judgeAgainstFloors(measurement: Measurement, stored: Stored, options: FloorsOptions = {}): FloorsJudgement {
  const set = matchSet(stored.floors.sets, measurement)
  const baseline = set && recordedBaseline(stored, set, measurement.population)
  const comparison = baseline && compare(baseline, measurement)
  const written = own(set?.populations, measurement.population)
  // An empty object holds the tool to nothing, so it must not satisfy requireReference.
  const isEnforced = baseline?.known !== undefined || Object.keys(written ?? {}).length > 0
  return {
    against: 'floors',
    measurement,
    stored,
    options,
    set,
    entries: isEnforced ? written : undefined,
    comparison,
    blocking: comparison?.basis.changes.filter(({ type }) => type !== 'reference') ?? [],
    unknownMetrics: Object.entries(written ?? {}).flatMap(([id, entry]) => (fits(id, entry, measurement) ? [] : id)),
  }
}

export function floorsVerdict(judgement: FloorsJudgement, check: string): Verdict {
  const { measurement, entries, blocking, unknownMetrics, options } = judgement
  if (check === ERRORS && !isAbsent(own(measurement.metrics, ERRORS))) return errorsVerdict(measurement)
  if (!entries && blocking.length > 0) return failed('changed basis')
  if (!entries) return options.requireFloors ? failed('floors required') : skipped('not enforced')
  if (unknownMetrics.length > 0 && blocking.length === 0) return failed('unknown metric')
  return check === NOTHING_LOST ? ledgerVerdict(judgement) : metricVerdict(judgement, check, own(entries, check))
}

function errorsVerdict(measurement: Measurement): Verdict {
  if (!hasErrors(measurement)) return passed
  const errors = measurement.findings.filter(({ metric }) => metric === ERRORS)
  return failed('tool errors', errors)
}

/** `ledger: 'report'` loosens the gate, so it counts only once the floors say so too. Those of format 1 could not. */
function onlyReportsLosses({ options, stored: { floors } }: FloorsJudgement): boolean {
  return options.ledger === 'report' && (floors.ledger === 'report' || floors.format === 1)
}

/** The reference rejects other files than when the floors were recorded. */
export function readsOtherFiles({ comparison }: FloorsJudgement): boolean {
  return comparison !== undefined && comparison.basis.newlyParsed.size + comparison.basis.newlyRejected.size > 0
}

export function moveOf({ comparison }: FloorsJudgement, id: string): Move | undefined {
  return comparison?.moves.find(({ metric }) => metric === id)
}

/** Whether the recorded figure, moved by the tool's share alone, would still hold. */
export function holdsForToolAlone(entry: Entry, { before, blame }: Move): boolean {
  return 'count' in before && holdsAt(entry, levelOf(before) + (blame.tool ?? 0))
}

function ledgerVerdict(judgement: FloorsJudgement): Verdict {
  const { measurement, set, comparison, blocking } = judgement
  const drift = comparison?.drift
  if (!drift && set && hasLedger(set, measurement.population)) return failed('ledger missing')
  // Under other rules a new finding may be one that was not counted before.
  const lost = drift && !comparison.basis.has('rules') ? drift.lost : []
  if (lost.length > 0 && !onlyReportsLosses(judgement)) return failed('lost', lost)
  if (blocking.length > 0) return failed('changed basis')
  if (lost.length > 0) return skipped('only reported')
  return drift ? passed : skipped('no ledger')
}

function metricVerdict(judgement: FloorsJudgement, id: string, entry: Entry | undefined): Verdict {
  const { measurement, comparison, blocking } = judgement
  const metric = own(measurement.metrics, id)
  if (!entry && isAbsent(metric)) return skipped('absent')
  if (!entry) return skipped(isGraded(metric) ? 'no floor' : 'takes no floor')
  if (blocking.length > 0) return failed('changed basis')
  if (holds(entry, metric)) return passed
  if (isExcusedByUpgrade(judgement, id, entry)) return skipped('upgrade')
  if (isAbsent(metric)) return failed('became absent')
  // With no ledger, nothing says which of them are new.
  const suspects = comparison?.drift?.lost ?? measurement.findings
  const findings = suspects.filter((finding) => countsAgainst(finding, id))
  return failed('out of bounds', findings)
}

function isExcusedByUpgrade(judgement: FloorsJudgement, id: string, entry: Entry): boolean {
  const basis = judgement.comparison?.basis
  if (!basis) return false
  const move = moveOf(judgement, id)
  if (move) return isFromUpgrade(move, basis) && holdsForToolAlone(entry, move)
  return isEmptiedByScoring(recordedMetric(entry), own(judgement.measurement.metrics, id), basis)
}

function fits(id: string, { floor, ceiling }: Entry, { metrics }: Measurement): boolean {
  if (id === ERRORS) return (floor ?? ceiling) === 0
  const metric = own(metrics, id)
  return isAbsent(metric) || (isGraded(metric) && isRatio(metric) === (floor !== undefined))
}

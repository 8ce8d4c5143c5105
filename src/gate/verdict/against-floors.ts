import { countsAgainst } from '../../model/finding.js'
import type { Entry, FloorSet } from '../../model/floors.js'
import type { Measurement } from '../../model/measurement.js'
import { ERRORS, hasErrors, hasStoppedInventing, isAbsent, isGraded, isRatio, NOTHING_LOST } from '../../model/metric.js'
import { own } from '../../model/order.js'
import { type Change, isUpgrade, type Move } from '../../model/report.js'
import type { Stored } from '../../model/stored.js'
import { scoringOf } from '../compare/baseline.js'
import { type Comparison, compare, isFromUpgrade } from '../compare/compare.js'
import type { Drift } from '../compare/drift.js'
import { levelOf } from '../compare/tally.js'
import { holds, holdsAt, recordedMetric } from './bounds.js'
import { refuseMisnamedSet } from './misnamed.js'
import { hasLedger, recordedBaseline } from './recorded-baseline.js'
import { failed, passed, skipped, type Verdict } from './verdict.js'
import { matchSet, nearestSet } from './versions.js'

export interface FloorsOptions {
  /** The suite's own option. */
  ledger?: 'enforce' | 'report' | undefined
  /** A population with no floors fails. */
  requireFloors?: boolean
  /** What an earlier judgement of the same found. With it, the ledger is not read. */
  drift?: Drift | undefined
}

/** One measurement, compared with its suite's floors and ledger. */
export interface FloorsJudgement {
  against: 'floors'
  measurement: Measurement
  stored: Stored
  options: FloorsOptions
  /** The set for this reference version, or else the nearest that a run recorded. */
  set: FloorSet | undefined
  /** The set's range takes in this version. */
  isCovered: boolean
  /** Older scoring recorded the floors, and no hash says whether the tool has changed since. */
  needsUpgradeStep: boolean
  /** This population's floors in that set. Undefined where nothing holds it. */
  entries: Record<string, Entry> | undefined
  comparison: Comparison | undefined
  /** The changes to what is measured that only `accept` may take. */
  blocking: Change[]
  /** Floors that no test could check: on a metric that the population lacks, or of the wrong sort for it. */
  unknownMetrics: string[]
}

export function judgeAgainstFloors(measurement: Measurement, stored: Stored, options: FloorsOptions = {}): FloorsJudgement {
  refuseMisnamedSet(stored, measurement.reference.name)
  const covering = matchSet(stored.floors.sets, measurement)
  const set = covering ?? nearestSet(stored.floors.sets, measurement)
  const baseline = set && recordedBaseline(stored, set, measurement.population)
  const comparison = baseline && compare(baseline, measurement, options.drift)
  const written = own(set?.populations, measurement.population)
  // An empty object holds the tool to nothing, so it must not satisfy requireReference.
  const isEnforced = comparison?.drift !== undefined || Object.keys(written ?? {}).length > 0
  const isScoredAnew = comparison?.basis.isToolUnchanged && comparison.basis.has('scoring')
  const isUnknown = (id: string, entry: Entry) => !fits(id, entry, measurement) && !(isScoredAnew && recordedMetric(entry))
  return {
    against: 'floors',
    measurement,
    stored,
    options,
    set,
    isCovered: covering !== undefined,
    needsUpgradeStep: baseline !== undefined && !baseline.answers && baseline.scoring < scoringOf(measurement),
    entries: isEnforced && written ? inForce(written, measurement) : undefined,
    comparison,
    blocking: comparison?.basis.changes.filter((change) => !isUpgrade(change)) ?? [],
    unknownMetrics: Object.entries(written ?? {}).flatMap(([id, entry]) => (isUnknown(id, entry) ? id : [])),
  }
}

function inForce(entries: Record<string, Entry>, { metrics }: Measurement): Record<string, Entry> {
  const isMoot = (id: string, entry: Entry) => hasStoppedInventing(id, recordedMetric(entry), own(metrics, id))
  return Object.fromEntries(Object.entries(entries).filter(([id, entry]) => !isMoot(id, entry)))
}

export function floorsVerdict(judgement: FloorsJudgement, check: string): Verdict {
  const { measurement, entries, blocking, unknownMetrics, isCovered, options } = judgement
  if (check === ERRORS && !isAbsent(own(measurement.metrics, ERRORS))) return errorsVerdict(measurement)
  if (!entries && blocking.length > 0) return failed('changed basis')
  if (!entries) return options.requireFloors ? failed('floors required') : skipped('not enforced')
  if (unknownMetrics.length > 0 && blocking.length === 0) return failed('unknown metric')
  const verdict = check === NOTHING_LOST ? ledgerVerdict(judgement) : metricVerdict(judgement, check, own(entries, check))
  const lacksOwnSet = options.requireFloors && !isCovered && check === NOTHING_LOST
  return lacksOwnSet && verdict.status !== 'failed' ? failed('floors required') : verdict
}

function errorsVerdict(measurement: Measurement): Verdict {
  if (!hasErrors(measurement)) return passed
  const errors = measurement.findings.filter(({ metric }) => metric === ERRORS)
  return failed('tool errors', errors)
}

/** `ledger: 'report'` loosens the gate, so it counts only once the floors say so too. */
function onlyReportsLosses({ options, stored: { floors } }: FloorsJudgement): boolean {
  return options.ledger === 'report' && floors.ledger === 'report'
}

/** The reference rejects other files than when the floors were recorded. */
export function readsOtherFiles({ comparison }: FloorsJudgement): boolean {
  return comparison !== undefined && comparison.basis.newlyParsed.size + comparison.basis.newlyRejected.size > 0
}

/** After an upgrade, the tool answers as it did for some source. */
export function hasSameAnswers({ comparison }: FloorsJudgement): boolean {
  return Boolean(comparison?.basis.upgrade?.sameAnswers.length)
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
  if (hasGivenUpForm(judgement, id)) return failed('claims less')
  if (holds(entry, metric)) return passed
  if (isExcusedByUpgrade(judgement, id, entry)) return skipped('upgrade')
  if (isAbsent(metric)) return failed('became absent')
  // With no ledger, nothing says which of them are new.
  const suspects = comparison?.drift?.lost ?? measurement.findings
  const findings = suspects.filter((finding) => countsAgainst(finding, id))
  return failed('out of bounds', findings)
}

/** Where the metric is absent, that is the fault to report. */
export function hasGivenUpForm({ measurement, comparison }: FloorsJudgement, id: string): boolean {
  return isRatio(own(measurement.metrics, id)) && comparison?.givenUp.some(({ metric }) => metric === id) === true
}

function isExcusedByUpgrade(judgement: FloorsJudgement, id: string, entry: Entry): boolean {
  const basis = judgement.comparison?.basis
  if (!basis) return false
  if (basis.isToolUnchanged) return holds(entry, recordedMetric(entry))
  const move = moveOf(judgement, id)
  return move !== undefined && isFromUpgrade(move, basis) && holdsForToolAlone(entry, move)
}

function fits(id: string, { floor, ceiling }: Entry, { metrics }: Measurement): boolean {
  if (id === ERRORS) return (floor ?? ceiling) === 0
  const metric = own(metrics, id)
  return isAbsent(metric) || (isGraded(metric) && isRatio(metric) === (floor !== undefined))
}

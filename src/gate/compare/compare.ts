import type { Finding } from '../../model/finding.js'
import type { Measurement, Unclaimed } from '../../model/measurement.js'
import {
  compareRatios,
  defects,
  ERRORS,
  hasStoppedInventing,
  isAbsent,
  isDefects,
  isGraded,
  isRatio,
  type Metric,
} from '../../model/metric.js'
import { groupBy, own } from '../../model/order.js'
import type { Move, Regression } from '../../model/report.js'
import type { Baseline } from './baseline.js'
import { type Basis, basisOf } from './basis.js'
import { blameFor, overSameSources, type Sides } from './blame.js'
import { type Drift, driftOf } from './drift.js'
import { givenUpForms } from './given-up.js'
import { isTally } from './tally.js'

export interface Comparison {
  against: Baseline['against']
  basis: Basis
  /** Undefined where the baseline's findings are not known. */
  drift: Drift | undefined
  /** The forms of definition that the tool claimed, and now leaves out. */
  givenUp: Unclaimed[]
  /** How many metrics could be compared. */
  compared: number
  moves: Move[]
  regressions: Regression[]
}

/** A regression is any drop, or any finding that is new, even where the percentage rose. */
export function compare(baseline: Baseline, measurement: Measurement, knownDrift?: Drift): Comparison {
  const basis = basisOf(baseline, measurement)
  const drift = knownDrift ?? driftOf(baseline, measurement, basis)
  const sides: Sides = { baseline, measurement, basis, drift }
  const lostBy = groupBy(basis.has('rules') ? [] : (drift?.lost ?? []), ({ metric }) => metric)
  const ids = [...new Set([...Object.keys(measurement.metrics), ...Object.keys(baseline.metrics), ...lostBy.keys()])]
  const givenUp = givenUpForms(baseline, measurement, basis)
  const moves = ids.flatMap((id) => moveOf(id, sides) ?? [])
  const regressions = ids.flatMap((id) => {
    const move = moves.find(({ metric }) => metric === id)
    const claimsLess = givenUp.some(({ metric }) => metric === id)
    return regressionOf(id, move, { lost: lostBy.get(id) ?? [], claimsLess }, sides) ?? []
  })
  return {
    against: baseline.against,
    basis,
    drift,
    givenUp,
    compared: ids.filter((id) => isComparable(id, sides)).length,
    moves,
    regressions: [...regressions, ...skipRegressions(sides)],
  }
}

/** A move that an upgrade has a share in: by sources with the same answers, or by files that are parsed for the first time. */
export function isFromUpgrade({ blame }: Move, { newlyParsed, upgrade }: Basis): boolean {
  const isKnownNotToBeTheTool = newlyParsed.size > 0 || Boolean(upgrade?.sameAnswers.length)
  return isKnownNotToBeTheTool && (blame.scoring ?? blame.reference) !== undefined
}

export function isWorse(before: Metric, after: Metric): boolean {
  if (isRatio(before) && isRatio(after)) return compareRatios(after, before) < 0
  if (isDefects(before) && isTally(after)) return after.count > before.count
  if (isAbsent(after)) return isGraded(before)
  return 'value' in after && (after.verdict === 'slower' || after.value > (after.limit ?? Number.POSITIVE_INFINITY))
}

/** A timing or size that was held to the previous arm. An inconclusive one was not, so it is not counted as compared. */
export function isHeldToPrevious(metric: Metric | undefined): boolean {
  if (metric === undefined || !('value' in metric)) return false
  return metric.limit !== undefined || (metric.verdict !== undefined && metric.verdict !== 'inconclusive')
}

function moveOf(metric: string, sides: Sides): Move | undefined {
  const [before, after] = [own(sides.baseline.metrics, metric), own(sides.measurement.metrics, metric)]
  if (!isGraded(before) || !isTally(before) || !isTally(after)) return undefined
  const isSame = isRatio(before) && isRatio(after) ? compareRatios(before, after) === 0 : before.count === after.count
  return isSame ? undefined : { metric, before, after, blame: blameFor(metric, before, after, sides) }
}

function isComparable(id: string, sides: Sides): boolean {
  const { baseline, basis, drift } = sides
  if (basis.has('rules')) return false
  const pair = overSameSources(id, sides)
  if (pair) return isGraded(pair.before) || (baseline.against === 'previous' && isHeldToPrevious(pair.after))
  return drift !== undefined && basis.sameFiles.files.size > 0 && isGraded(own(baseline.metrics, id))
}

function regressionOf(
  metric: string,
  move: Move | undefined,
  { lost, claimsLess }: { lost: Finding[]; claimsLess: boolean },
  sides: Sides,
): Regression | undefined {
  const { baseline, measurement, basis } = sides
  const pair = overSameSources(metric, sides)
  const hasDropped = pair && isComparable(metric, sides) && isToolsDrop(metric, pair, move, basis)
  if (lost.length === 0 && !hasDropped && !claimsLess) return undefined
  const waived = baseline.against === 'previous' && metric !== ERRORS && own(measurement.waivers, metric)
  return {
    suite: measurement.suite,
    population: measurement.population,
    metric,
    against: baseline.against,
    before: pair?.before ?? own(baseline.metrics, metric) ?? { absent: 'not recorded' },
    after: pair?.after ?? own(measurement.metrics, metric) ?? { absent: 'no longer measured' },
    ...(pair && basis.has('corpus') && { sources: basis.sameSources }),
    ...(move && { blame: move.blame }),
    lost,
    ...(waived && { waived }),
  }
}

function isToolsDrop(
  id: string,
  { before, after }: Record<'before' | 'after', Metric>,
  move: Move | undefined,
  basis: Basis,
): boolean {
  if (basis.isToolUnchanged || !isWorse(before, after) || hasStoppedInventing(id, before, after)) return false
  if (!move || !isFromUpgrade(move, basis)) return true
  const { tool = 0 } = move.blame
  return isRatio(before) ? tool < 0 : tool > 0
}

function skipRegressions({ baseline: { against }, measurement: { suite, population }, basis }: Sides): Regression[] {
  return basis.changes.flatMap((change) => {
    if (change.type !== 'skip') return []
    const [before, after] = [defects(change.before), defects(change.after)]
    return { suite, population, metric: `skipped.${change.rule}`, against, before, after, lost: [] }
  })
}

import type { Measurement } from '../model/measurement.js'
import { compareRatios, defects, ERRORS, isAbsent, isDefects, isRatio, type Metric } from '../model/metric.js'
import { groupBy, own } from '../model/order.js'
import type { Move, Regression } from '../model/report.js'
import type { Baseline } from './baseline.js'
import { type Basis, basisOf } from './basis.js'
import { blameFor, isTally, overSameSources, type Sides } from './blame.js'
import { type Drift, driftOf } from './drift.js'

export interface Comparison {
  against: Baseline['against']
  basis: Basis
  /** Undefined where the baseline's findings are not known. */
  drift: Drift | undefined
  /** How many metrics could be compared. */
  compared: number
  moves: Move[]
  regressions: Regression[]
}

/** A regression is any drop, or any finding that is new, even where the percentage rose. */
export function compare(baseline: Baseline, measurement: Measurement): Comparison {
  const basis = basisOf(baseline, measurement)
  const drift = baseline.known && driftOf(baseline.known, measurement.findings, basis)
  const sides: Sides = { baseline, measurement, basis, drift }
  const { against } = baseline
  const names = { suite: measurement.suite, population: measurement.population }
  const lostBy = groupBy(basis.has('rules') ? [] : (drift?.lost ?? []), ({ metric }) => metric)
  const moves: Move[] = []
  const regressions: Regression[] = []
  let compared = 0
  for (const metric of new Set([...Object.keys(measurement.metrics), ...Object.keys(baseline.metrics), ...lostBy.keys()])) {
    const [before, after] = [own(baseline.metrics, metric), own(measurement.metrics, metric)]
    const moved = isGraded(before) && isTally(before) && isTally(after) && !isSame(before, after)
    const blame = moved ? blameFor(metric, before, after, sides) : undefined
    if (moved && blame) moves.push({ metric, before, after, blame })
    const pair = basis.has('rules') ? undefined : overSameSources(metric, sides)
    const comparable = pair !== undefined && (isGraded(pair.before) || (against === 'previous' && isJudged(pair.after)))
    // What a release newly handles, such as a language, has misses that nobody lost.
    const lost = against === 'previous' && isAbsent(before) ? [] : (lostBy.get(metric) ?? [])
    const waived = against === 'previous' && metric !== ERRORS && own(measurement.waivers, metric)
    if (comparable) compared += 1
    if (lost.length === 0 && !(comparable && isWorse(pair.before, pair.after))) continue
    regressions.push({
      ...names,
      metric,
      against,
      ...(pair ?? { before: before ?? { absent: 'not recorded' }, after: after ?? { absent: 'no longer measured' } }),
      ...(pair && basis.has('corpus') && { sources: basis.sameSources }),
      ...(blame && { blame }),
      lost,
      ...(waived && { waived }),
    })
  }
  for (const change of basis.changes) {
    if (change.type !== 'skip') continue
    regressions.push({
      ...names,
      metric: `skipped.${change.rule}`,
      against,
      before: defects(change.before),
      after: defects(change.after),
      lost: [],
    })
  }
  return { against, basis, drift, compared, moves, regressions }
}

/** Ratios and counts of defects. Other figures have no better side that one run could show. */
export function isGraded(metric: Metric | undefined): boolean {
  return isRatio(metric) || isDefects(metric)
}

export function isWorse(before: Metric, after: Metric): boolean {
  if (isRatio(before) && isRatio(after)) return compareRatios(after, before) < 0
  if (isDefects(before) && isTally(after)) return after.count > before.count
  if (isAbsent(after)) return isGraded(before)
  return 'value' in after && (after.verdict === 'slower' || after.value > (after.limit ?? Number.POSITIVE_INFINITY))
}

/** A timing or size that was held to the previous arm. An inconclusive one was not, so it is not counted as compared. */
export function isJudged(metric: Metric | undefined): boolean {
  if (metric === undefined || !('value' in metric)) return false
  return metric.limit !== undefined || (metric.verdict !== undefined && metric.verdict !== 'inconclusive')
}

function isSame(a: Metric, b: Metric): boolean {
  return isRatio(a) && isRatio(b) ? compareRatios(a, b) === 0 : isTally(a) && isTally(b) && a.count === b.count
}

import { type Count, isRatio, type Metric, type Metrics, type Ratio } from '../../model/metric.js'
import { own } from '../../model/order.js'

/** A metric that counts items. */
export type Tally = Ratio | Count

export function isTally(metric: Metric | undefined): metric is Tally {
  return metric !== undefined && 'count' in metric
}

/** A percentage, or a count. */
export function levelOf(tally: Tally): number {
  return isRatio(tally) ? (100 * tally.count) / tally.of : tally.count
}

/** Misses of a ratio, or defects. */
export function shortfallOf(tally: Tally): number {
  return isRatio(tally) ? tally.of - tally.count : tally.count
}

/** The level with this many more misses or defects, and a denominator that grew by this many. */
export function shiftedLevel(tally: Tally, shortfall: number, grown = 0): number {
  if (!isRatio(tally)) return tally.count + shortfall
  return levelOf({ count: tally.count + grown - shortfall, of: Math.max(1, tally.of + grown) })
}

/** One metric over several sources. Undefined if that of any source is not known. */
export function sumOf(id: string, parts: (Metrics | undefined)[]): Tally | undefined {
  if (parts.includes(undefined)) return undefined
  const tallies = parts.map((metrics) => own(metrics, id)).filter(isTally)
  const count = tallies.reduce((total, tally) => total + tally.count, 0)
  const [first] = tallies
  if (!isRatio(first)) return first && { ...first, count }
  return { count, of: tallies.filter(isRatio).reduce((total, { of }) => total + of, 0) }
}

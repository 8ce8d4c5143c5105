import type { Entry } from '../../model/floors.js'
import { isRatio, type Metric } from '../../model/metric.js'
import { levelOf } from '../compare/tally.js'

// Shares of a move are rounded to millionths of a point.
const ROUNDING = 1e-6

export function holds(entry: Entry, metric: Metric | undefined): boolean {
  if (metric === undefined || !('count' in metric)) return false
  return isRatio(metric) === (entry.floor !== undefined) && holdsAt(entry, levelOf(metric))
}

/** For a percentage under a floor, or a count under a ceiling. */
export function holdsAt({ floor, ceiling = 0 }: Entry, level: number): boolean {
  return floor === undefined ? level <= ceiling : level >= floor - ROUNDING
}

/** The floor, or the ceiling negated: in both, higher is stricter. */
export function strictness({ floor, ceiling = 0 }: Entry): number {
  return floor ?? -ceiling
}

export function boundOf({ floor, ceiling }: Entry): Entry {
  return floor === undefined ? { ceiling } : { floor }
}

/** What was measured when the entry was recorded, unless it was written by hand. */
export function recordedMetric({ floor, count, of }: Entry): Metric | undefined {
  if (count === undefined) return undefined
  if (floor === undefined) return { count, better: 'lower' }
  return of === undefined ? undefined : { count, of }
}

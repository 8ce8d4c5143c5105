import type { Entry } from '../model/floors.js'
import type { Measurement } from '../model/measurement.js'
import { ERRORS, isDefects, isRatio, type Metric, type Ratio } from '../model/metric.js'
import { own, sortedRecord } from '../model/order.js'

/** The measured percentage rounded down, less one, so that a floor trips on a loss and not on a rounding. */
export function floorFor({ count, of }: Ratio): number {
  return Math.max(0, Math.floor((count * 100) / of) - 1)
}

export function holds({ floor, ceiling }: Entry, metric: Metric | undefined): boolean {
  if (floor !== undefined) return isRatio(metric) && (metric.count * 100) / metric.of >= floor - 1e-9
  return ceiling !== undefined && metric !== undefined && 'count' in metric && !isRatio(metric) && metric.count <= ceiling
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

/** A new entry for each metric that takes a floor or a ceiling. */
export function entriesFor({ metrics, corpus }: Measurement): Map<string, Entry> {
  const entries = new Map<string, Entry>()
  for (const [id, metric] of Object.entries(metrics)) {
    const entry = isRatio(metric)
      ? { floor: floorFor(metric), ...metric }
      : isDefects(metric) && id !== ERRORS && { ceiling: metric.count, count: metric.count }
    if (!entry) continue
    const shares = corpus.sources.flatMap(({ name, metrics: inSource }): [string, number[]][] => {
      const share = own(inSource, id)
      return isRatio(share) ? [[name, [share.count, share.of]]] : isDefects(share) ? [[name, [share.count]]] : []
    })
    entries.set(id, corpus.sources.length > 1 && shares.length > 0 ? { ...entry, sources: sortedRecord(shares) } : entry)
  }
  return entries
}

/** New counts under the stricter of two bounds. A reason stays until the bound that it excused is reached again. */
export function withStricterBound(old: Entry | undefined, fresh: Entry): Entry {
  const entry = old && strictness(old) > strictness(fresh) ? { ...fresh, ...boundOf(old) } : fresh
  if (old?.was === undefined) return entry
  const regained = entry.floor === undefined ? (entry.ceiling ?? 0) <= old.was : entry.floor >= old.was
  return regained ? entry : { ...entry, was: old.was, reason: old.reason }
}

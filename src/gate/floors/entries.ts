import type { Entry } from '../../model/floors.js'
import type { Measurement } from '../../model/measurement.js'
import { ERRORS, isDefects, isRatio, type Metric, type Ratio } from '../../model/metric.js'
import { own, sortedRecord } from '../../model/order.js'
import { boundOf, holdsAt, strictness } from '../verdict/bounds.js'

/** The measured percentage rounded down, less one, so that a floor trips on a loss and not on a rounding. */
export function floorFor({ count, of }: Ratio): number {
  return Math.max(0, Math.floor((count * 100) / of) - 1)
}

/** A new entry for each metric that takes a floor or a ceiling. */
export function entriesFor({ metrics, corpus }: Measurement): Map<string, Entry> {
  const entries = new Map<string, Entry>()
  for (const [id, metric] of Object.entries(metrics)) {
    const entry = entryFor(metric)
    if (!entry || id === ERRORS) continue
    const shares = sharesOf(id, corpus.sources)
    entries.set(id, corpus.sources.length > 1 && shares.length > 0 ? { ...entry, sources: sortedRecord(shares) } : entry)
  }
  return entries
}

/** New counts under the stricter of two bounds. A reason stays until the bound that it excused is reached again. */
export function withStricterBound(old: Entry | undefined, fresh: Entry): Entry {
  const entry = old && strictness(old) > strictness(fresh) ? { ...fresh, ...boundOf(old) } : fresh
  if (old?.was === undefined) return entry
  const firstBound = entry.floor === undefined ? { ceiling: old.was } : { floor: old.was }
  if (holdsAt(firstBound, boundValue(entry))) return entry
  return { ...entry, was: old.was, reason: old.reason, loweredFrom: old.loweredFrom }
}

/** New counts under the lower bound that they give, with the bound that it replaces and the reason. */
export function loweredEntry(old: Entry, fresh: Entry, reason: string | undefined): Entry {
  return { ...fresh, was: old.was ?? boundValue(old), reason, loweredFrom: old.loweredFrom }
}

export function isSameSort(a: Entry, b: Entry): boolean {
  return (a.floor === undefined) === (b.floor === undefined)
}

export function boundValue({ floor, ceiling = 0 }: Entry): number {
  return floor ?? ceiling
}

function entryFor(metric: Metric): Entry | undefined {
  if (isRatio(metric)) return { floor: floorFor(metric), count: metric.count, of: metric.of }
  return isDefects(metric) ? { ceiling: metric.count, count: metric.count } : undefined
}

function sharesOf(id: string, sources: Measurement['corpus']['sources']): [string, number[]][] {
  const shares: [string, number[]][] = []
  for (const { name, metrics } of sources) {
    const share = own(metrics, id)
    if (isRatio(share)) shares.push([name, [share.count, share.of]])
    else if (isDefects(share)) shares.push([name, [share.count]])
  }
  return shares
}

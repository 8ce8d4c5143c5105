import type { Entry } from '../../model/floors.js'
import type { Measurement } from '../../model/measurement.js'
import { ERRORS, isDefects, isRatio, type Metric, type Ratio } from '../../model/metric.js'
import { own, sortedRecord } from '../../model/order.js'
import type { FloorsJudgement } from '../verdict/against-floors.js'
import { boundOf, holdsAt, strictness } from '../verdict/bounds.js'

/** The measured percentage rounded down, less one, so that a floor trips on a loss and not on a rounding. */
export function floorFor({ count, of }: Ratio): number {
  return Math.max(0, Math.floor((count * 100) / of) - 1)
}

/** A new entry for each metric that takes a floor or a ceiling. */
export function entriesFor(judgement: FloorsJudgement): Map<string, Entry> {
  const { metrics, corpus } = judgement.measurement
  const entries = new Map<string, Entry>()
  for (const [id, metric] of Object.entries(metrics)) {
    const entry = entryFor(metric)
    if (!entry || id === ERRORS) continue
    const shares = sharesOf(id, corpus.sources)
    const forms = formsOf(id, judgement).join(' ')
    const sources = corpus.sources.length > 1 && shares.length > 0 && sortedRecord(shares)
    entries.set(id, { ...entry, ...(sources && { sources }), ...(forms && { forms }) })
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

// A form stays while the corpus has none of it, so that the tool cannot give it up unseen meanwhile.
function formsOf(id: string, { measurement: { claimed, unclaimed = [] }, entries, comparison }: FloorsJudgement): string[] {
  const isSpelledAnew = comparison?.basis.has('scoring') || comparison?.basis.has('rules')
  const earlier = isSpelledAnew ? [] : (own(entries, id)?.forms?.split(' ') ?? [])
  const kept = earlier.filter((form) => !unclaimed.some((each) => each.metric === id && each.form === form))
  return [...new Set([...kept, ...(own(claimed, id) ?? [])])].sort()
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

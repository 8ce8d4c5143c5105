import { levelOf } from '../compare/blame.js'
import type { Entry, Floors } from '../model/floors.js'
import { ERRORS, hasErrors, isRatio } from '../model/metric.js'
import { own } from '../model/order.js'
import { entriesFor, holds, strictness, withStricterBound } from './bounds.js'
import { type Draft, isNarrower, openDraft, recordBasis, recordLedger, setEntry } from './draft.js'
import { readsOtherFiles, type Standing } from './standing.js'
import { blockingChanges, unknownMetrics } from './verdict.js'

export interface Declared {
  /** Every population of the suite, measured here or not. */
  populations: string[]
  profiles: string[] | undefined
}

export interface Refusal {
  code: 'tool errors' | 'unknown metric' | 'unmeasured' | 'same denominator' | 'tool alone' | 'needs reason'
  population?: string
  metric?: string
}

/** The keys of `retired`. */
export const retiredKey = {
  suite: 'suite',
  profiles: 'profiles',
  population: (population: string) => `population ${population}`,
  metric: (population: string, metric: string) => `metric ${population} > ${metric}`,
}

/**
 * Takes known losses, or a new corpus or new rules. It goes below a floor only with a reason, only where the
 * denominator changed, and never for what the tool lost on the part that did not.
 */
export function accept(
  first: Standing,
  standings: readonly Standing[],
  declared: Declared,
  reason: string | undefined,
): Draft | Refusal[] {
  const draft = openDraft(first)
  const refusals: Refusal[] = []
  const retireWithReason = (key: string, about: Omit<Refusal, 'code'>) => {
    if (reason) retire(draft.floors, key, reason)
    else refusals.push({ code: 'needs reason', ...about })
  }
  for (const standing of standings) {
    const { measurement, entries = {} } = standing
    const { population } = measurement
    if (hasErrors(standing.measurement)) refusals.push({ code: 'tool errors', population })
    const fresh = entriesFor(measurement)
    const mistyped = unknownMetrics(standing).filter((id) => own(entries, id)?.count === undefined || fresh.has(id))
    for (const metric of mistyped) refusals.push({ code: 'unknown metric', population, metric })
    for (const metric of Object.keys(entries).filter((id) => !fresh.has(id) && !mistyped.includes(id) && id !== ERRORS)) {
      retireWithReason(retiredKey.metric(population, metric), { population, metric })
      setEntry(draft, population, metric, undefined)
    }
    for (const [metric, entry] of [...fresh].filter(([id]) => !mistyped.includes(id))) {
      const old = own(entries, metric)
      if (!old || holds(old, own(measurement.metrics, metric))) {
        setEntry(draft, population, metric, withStricterBound(old, entry))
        continue
      }
      const code = whyNotLower(standing, metric, old) ?? (reason ? undefined : 'needs reason')
      if (code) refusals.push({ code, population, metric })
      else setEntry(draft, population, metric, { ...entry, was: old.was ?? Math.abs(strictness(old)), reason })
    }
    recordLedger(draft, measurement)
  }
  for (const [population, entries] of Object.entries(draft.set.populations)) {
    if (standings.some(({ measurement }) => measurement.population === population)) continue
    if (declared.populations.includes(population)) {
      // Its floors would be left standing on a basis that they were not measured on.
      if (blockingChanges(first).length > 0 || readsOtherFiles(first)) refusals.push({ code: 'unmeasured', population })
      continue
    }
    retireWithReason(retiredKey.population(population), { population })
    for (const metric of Object.keys(entries)) setEntry(draft, population, metric, undefined)
    // It is gone on every version, and this machine may have only one of them.
    for (const set of draft.floors.sets) if (set.profile === draft.set.profile) delete set.populations[population]
  }
  if (first.stored.floors.sets.length > 0 && isNarrower(draft.floors.profiles, declared.profiles))
    retireWithReason(retiredKey.profiles, {})
  draft.floors.profiles = declared.profiles
  recordBasis(draft, first.measurement)
  return refusals.length > 0 ? refusals : draft
}

export function retire(floors: Floors, key: string, reason: string): void {
  floors.retired = { ...floors.retired, [key]: reason }
}

function whyNotLower(standing: Standing, id: string, old: Entry): Refusal['code'] | undefined {
  const { comparison } = standing
  const move = comparison?.moves.find((each) => each.metric === id)
  const otherCauses = Object.keys(move?.blame ?? {}).some((cause) => cause !== 'tool')
  if (!move || !('count' in move.before)) return blockingChanges(standing).length > 0 ? undefined : 'same denominator'
  // Listing more that is wrong grows a denominator too, so more must be right.
  if (!otherCauses) return coversMore(standing, id, old, 1) ? undefined : 'same denominator'
  // Another version may see more in the very same files, which blame cannot tell from a loss.
  if (blockingChanges(standing).length === 0 && !readsOtherFiles(standing) && coversMore(standing, id, old, 0)) return undefined
  const toolAlone = levelOf(move.before) + (move.blame.tool ?? 0)
  const fallsAlone = old.floor === undefined ? toolAlone > (old.ceiling ?? 0) : toolAlone < old.floor - 1e-6
  return fallsAlone ? 'tool alone' : undefined
}

// A count of defects has no denominator of its own, so it asks whether the tool gets more right, of more, in any ratio.
function coversMore({ measurement, entries = {} }: Standing, id: string, old: Entry, moreFound: number): boolean {
  const grew = (each: string, { count = 0, of }: Entry, atLeast: number) => {
    const metric = own(measurement.metrics, each)
    return isRatio(metric) && of !== undefined && metric.of > of && metric.count >= count + atLeast
  }
  return old.floor === undefined
    ? Object.entries(entries).some(([each, entry]) => grew(each, entry, 1))
    : grew(id, old, moreFound)
}

import { isDeepStrictEqual } from 'node:util'
import subset from 'semver/ranges/subset.js'
import type { Entry, FloorSet } from '../../model/floors.js'
import { own } from '../../model/order.js'
import type { Change } from '../../model/report.js'
import { hashesSection, ledgerSection, type Recorded } from '../../model/stored.js'
import { corpusChanges, ruleChanges } from '../compare/basis.js'
import { lacksForm } from '../compare/given-up.js'
import { strictness } from '../verdict/bounds.js'
import { hasLedger, recordedBaseline, recordedScoring } from '../verdict/recorded-baseline.js'
import { floorFor, isSameSort } from './entries.js'
import { isNarrower } from './recording.js'
import { retiredKey } from './retired.js'
import { governingPairs, type SetPair } from './set-pairs.js'

/** One way in which floors hold less than they did. With a `reason`, `accept` did it. */
export interface Loosening {
  code: 'lowered' | 'holds less' | 'removed' | 'narrowed' | 'profiles' | 'ledger mode' | 'record removed'
  set?: FloorSet
  population?: string
  metric?: string
  before?: Entry
  after?: Entry | undefined
  reason?: string | undefined
  /** `accept --lower` did it. */
  isTradeOff?: boolean
}

interface States {
  base: Recorded
  now: Recorded
}

export function looseningsOf(base: Recorded, now: Recorded): Loosening[] {
  const states = { base, now }
  const inPopulations = governingPairs(base.floors, now.floors).flatMap((pair) =>
    Object.keys(pair[0].populations).flatMap((population) => ofPopulation(states, pair, population)),
  )
  return [...ofVersions(states), ...ofOptions(states), ...inPopulations]
}

/** A new corpus, new rules or a wider skip. These need no reason, and can make a floor easier to reach. */
export function basisChanges([before, after]: SetPair): Change[] {
  if (!before.corpus) return []
  const changes = [
    ...corpusChanges(new Map(Object.entries(before.corpus)), new Map(Object.entries(after.corpus ?? {}))),
    ...ruleChanges(before.rules ?? {}, after.rules ?? {}),
  ]
  // Over other files, a skip may leave out more without being wider.
  if (!isDeepStrictEqual([before.corpus, before.rejected], [after.corpus, after.rejected])) return changes
  for (const [rule, count] of Object.entries(after.skipped ?? {})) {
    const was = own(before.skipped, rule) ?? 0
    if (count > was) changes.push({ type: 'skip', rule, before: was, after: count })
  }
  return changes
}

/** A reason that the older side has too was given for something else. */
export function newReason({ base, now }: States, key: string): string | undefined {
  const reason = own(now.floors.retired, key)
  return reason === own(base.floors.retired, key) ? undefined : reason
}

function ofVersions(states: States): Loosening[] {
  return states.base.floors.sets.flatMap((set): Loosening[] => {
    const ranges = states.now.floors.sets
      .filter((other) => other.reference === set.reference && (other.profile ?? set.profile) === set.profile)
      .map(({ versions }) => versions)
    if (ranges.length > 0 && subset(set.versions, ranges.join(' || '))) return []
    return [{ code: ranges.length > 0 ? 'narrowed' : 'removed', set, reason: newReason(states, retiredKey.suite) }]
  })
}

function ofOptions(states: States): Loosening[] {
  const [before, after] = [states.base.floors, states.now.floors]
  if (before.sets.length === 0 || after.sets.length === 0) return []
  const found: Loosening[] = []
  if (isNarrower(before.profiles, after.profiles))
    found.push({ code: 'profiles', reason: newReason(states, retiredKey.profiles) })
  const wasEnforced = before.ledger !== 'report' && states.base.ledger.size > 0
  if (wasEnforced && after.ledger === 'report') found.push({ code: 'ledger mode', reason: newReason(states, retiredKey.ledger) })
  return found
}

function ofPopulation(states: States, pair: SetPair, population: string): Loosening[] {
  const [oldSet, set] = pair
  const entries = own(set.populations, population)
  if (!entries) return [{ code: 'removed', set, population, reason: newReason(states, retiredKey.population(population)) }]
  const found: Loosening[] = []
  for (const [metric, before] of Object.entries(own(oldSet.populations, population) ?? {})) {
    const after = own(entries, metric)
    const about = { set, population, metric, before, after }
    if (!after || !isSameSort(before, after)) {
      const tradeOff = newReason(states, retiredKey.lostMetric(population, metric))
      const reason = tradeOff ?? newReason(states, retiredKey.metric(population, metric))
      found.push({ code: 'removed', ...about, reason, ...(tradeOff && { isTradeOff: true }) })
    } else if (strictness(after) < strictness(before)) {
      found.push({
        code: 'lowered',
        ...about,
        ...excuseFor(before, after, hasOtherDenominator(pair, population, metric)),
      })
    }
  }
  found.push(...formsLost(states, pair, population))
  if (hasLostRecord(states, pair, population)) found.push({ code: 'record removed', set, population })
  return found
}

/** `accept` leaves a reason, the bound that it replaced, new counts, and the bound that those counts give. */
function excuseFor(before: Entry, after: Entry, otherDenominator: boolean): Pick<Loosening, 'reason' | 'isTradeOff'> {
  const { floor, ceiling = 0, count, of, was, reason, loweredFrom } = after
  const hasNewCounts = count !== undefined && (count !== before.count || of !== before.of)
  if (was === undefined || !hasNewCounts) return {}
  const fitsCounts = floor === undefined ? ceiling <= count : of !== undefined && floor >= floorFor({ count, of })
  if (!fitsCounts) return {}
  if (loweredFrom !== undefined && (loweredFrom !== before.loweredFrom || !otherDenominator)) return { reason, isTradeOff: true }
  // Where no denominator changed, `accept` lowers nothing without `--lower`: the reason is left from an earlier time.
  return otherDenominator ? { reason } : {}
}

function hasSameBasis(pair: SetPair, population: string): boolean {
  const [oldSet, set] = pair
  if (basisChanges(pair).length > 0 || oldSet.recordedOn !== set.recordedOn) return false
  return (
    isDeepStrictEqual(oldSet.rejected, set.rejected) && recordedScoring(oldSet, population) >= recordedScoring(set, population)
  )
}

// New rules or scoring spell the forms anew, and another version of the reference may see other ones.
function formsLost(states: States, pair: SetPair, population: string): Loosening[] {
  const [oldSet, set] = pair
  const [base, now] = [recordedBaseline(states.base, oldSet, population), recordedBaseline(states.now, set, population)]
  if (base.reference !== now.reference || base.scoring < now.scoring || !isDeepStrictEqual(base.rules, now.rules)) return []
  const metrics = [...now.held].filter((metric) => lacksForm(metric, base, now))
  return metrics.map((metric) => {
    const reason = newReason(states, retiredKey.lostForm(population, metric))
    return { code: 'holds less', set, population, metric, reason, isTradeOff: Boolean(reason) && hasSameBasis(pair, population) }
  })
}

function hasOtherDenominator(pair: SetPair, population: string, metric: string): boolean {
  if (!hasSameBasis(pair, population)) return true
  const [oldSet, set] = pair
  const [before = {}, after] = [own(oldSet.populations, population), own(set.populations, population)]
  // A ceiling has no denominator of its own.
  const ratios = own(before, metric)?.floor === undefined ? Object.keys(before) : [metric]
  return ratios.some((id) => (own(after, id)?.of ?? 0) > (own(before, id)?.of ?? 0))
}

/** Without any one of these, a later loss would pass. */
function hasLostRecord({ base, now }: States, [oldSet, set]: SetPair, population: string): boolean {
  if (!base.ledger.has(ledgerSection(oldSet, population))) return false
  const hasLostCounts = Object.keys(own(set.populations, population) ?? {}).length > 0 && !hasLedger(set, population)
  if (!now.ledger.has(ledgerSection(set, population)) || hasLostCounts || !set.corpus || !set.rules) return true
  if (hasHashes(base, oldSet) && !hasHashes(now, set)) return true
  if (own(oldSet.answers, population) && !own(set.answers, population)) return true
  return oldSet.recordedOn === set.recordedOn && recordedScoring(set, population) < recordedScoring(oldSet, population)
}

function hasHashes({ hashes }: Recorded, { corpus = {} }: FloorSet): boolean {
  return Object.entries(corpus).every(([source, version]) => hashes.has(hashesSection(source, version)))
}

import { isDeepStrictEqual } from 'node:util'
import minVersion from 'semver/ranges/min-version.js'
import subset from 'semver/ranges/subset.js'
import { corpusChanges, ruleChanges } from '../compare/basis.js'
import { parseFindingKey } from '../model/finding.js'
import type { Entry, FloorSet } from '../model/floors.js'
import { own } from '../model/order.js'
import type { Change } from '../model/report.js'
import { retiredKey } from './accept.js'
import { floorFor, strictness } from './bounds.js'
import { isNarrower } from './draft.js'
import { sectionOf } from './ledger.js'
import { hasLedger } from './standing.js'
import type { Stored } from './store.js'
import { matchSet } from './versions.js'

/** One way in which floors hold less than they did. With a `reason`, `accept` did it. */
export interface Loosening {
  code: 'lowered' | 'removed' | 'narrowed' | 'profiles' | 'record removed'
  set?: FloorSet
  population?: string
  metric?: string
  before?: Entry
  after?: Entry
  reason?: string | undefined
}

export interface Audit {
  /** How many floors the older side has. */
  compared: number
  loosened: Loosening[]
  /** A new corpus, new rules or a wider skip. These need no reason, and can make a floor easier to reach. */
  changes: Change[]
  added: (ReturnType<typeof parseFindingKey> & { population: string; count: number })[]
}

/** Compares a suite's floors and ledger with an older state of them. */
export function audit(base: Stored, now: Stored): Audit {
  const newReason = (...keys: string[]) =>
    keys
      .map((key) => (own(now.floors.retired, key) === own(base.floors.retired, key) ? undefined : own(now.floors.retired, key)))
      .find(Boolean)
  const result: Audit = { compared: 0, loosened: [], changes: [], added: [] }
  for (const set of base.floors.sets) {
    for (const entries of Object.values(set.populations)) result.compared += Object.keys(entries).length
    const peers = now.floors.sets.filter(
      (other) => other.reference === set.reference && (other.profile ?? set.profile) === set.profile,
    )
    if (peers.length > 0 && subset(set.versions, peers.map(({ versions }) => versions).join(' || '))) continue
    result.loosened.push({ code: peers.length > 0 ? 'narrowed' : 'removed', set, reason: newReason(retiredKey.suite) })
  }
  if (base.floors.sets.length > 0 && now.floors.sets.length > 0 && isNarrower(base.floors.profiles, now.floors.profiles)) {
    result.loosened.push({ code: 'profiles', reason: newReason(retiredKey.profiles) })
  }
  for (const [before, set] of governingPairs(base, now)) {
    const changes = basisChanges(before, set)
    result.changes.push(...changes.filter((change) => !result.changes.some((known) => isDeepStrictEqual(known, change))))
    const isSameBasis =
      changes.length === 0 && before.recordedOn === set.recordedOn && isDeepStrictEqual(before.rejected, set.rejected)
    for (const [population, entries] of Object.entries(before.populations)) {
      const kept = own(set.populations, population)
      if (!kept) {
        result.loosened.push({ code: 'removed', set, population, reason: newReason(retiredKey.population(population)) })
        continue
      }
      for (const [metric, old] of Object.entries(entries)) {
        const after = own(kept, metric)
        const about = { set, population, metric, before: old, after }
        if (!after || (after.floor === undefined) !== (old.floor === undefined)) {
          result.loosened.push({ code: 'removed', ...about, reason: newReason(retiredKey.metric(population, metric)) })
        } else if (strictness(after) < strictness(old)) {
          // Where no denominator changed, `accept` lowers nothing: the reason is left from an earlier time.
          const ratios = old.floor === undefined ? Object.keys(entries) : [metric]
          const couldLower = !isSameBasis || ratios.some((id) => (own(kept, id)?.of ?? 0) > (own(entries, id)?.of ?? 0))
          result.loosened.push({ code: 'lowered', ...about, reason: couldLower ? acceptedReason(old, after) : undefined })
        }
      }
      const [knownBefore, known] = [base.ledger.get(sectionOf(before, population)), now.ledger.get(sectionOf(set, population))]
      if (knownBefore && !(known && hasLedger(set, population) && set.rules))
        result.loosened.push({ code: 'record removed', set, population })
      result.added.push(...addedLines(knownBefore, known, population))
    }
    // A file on this list is excused from the ledger, so adding one is as good as adding lines.
    for (const [source, files] of Object.entries(set.rejected ?? {})) {
      const fresh = before.corpus ? files.filter((file) => !own(before.rejected, source)?.includes(file)) : []
      for (const file of fresh) result.added.push({ source, file, what: 'rejected file', name: '', population: '', count: 1 })
    }
  }
  for (const [before, set] of successions(base, now)) {
    for (const population of Object.keys(set.populations))
      result.added.push(
        ...addedLines(base.ledger.get(sectionOf(before, population)), now.ledger.get(sectionOf(set, population)), population),
      )
  }
  return result
}

/** Whether floors under a new name are those of a suite whose file is gone: they hold the same tools to the same corpus. */
export function isRenamed(base: Stored, now: Stored): boolean {
  const { compared, loosened, changes } = audit(base, now)
  return compared > 0 && changes.length === 0 && loosened.every(({ code }) => code === 'lowered')
}

function basisChanges(before: FloorSet, after: FloorSet): Change[] {
  if (!before.corpus) return []
  // Over other files, a skip may leave out more without being wider.
  const sameFiles = isDeepStrictEqual([before.corpus, before.rejected], [after.corpus, after.rejected])
  const skips = Object.entries((sameFiles && after.skipped) || {}).map(([rule, count]) => ({
    rule,
    before: own(before.skipped, rule) ?? 0,
    after: count,
  }))
  return [
    ...corpusChanges(new Map(Object.entries(before.corpus)), new Map(Object.entries(after.corpus ?? {}))),
    ...ruleChanges(before.rules ?? {}, after.rules ?? {}),
    ...skips.filter((skip) => skip.after > skip.before).map((skip): Change => ({ type: 'skip', ...skip })),
  ]
}

// A narrower set can undercut a wider one, so ask which set governs each version that either side names.
function governingPairs(base: Stored, now: Stored): [FloorSet, FloorSet][] {
  const pairs: [FloorSet, FloorSet][] = []
  for (const { reference: name, versions, recordedOn, profile } of [...base.floors.sets, ...now.floors.sets]) {
    const lowest = versions.split('||').map((range) => minVersion(range)?.version)
    for (const version of [...lowest, recordedOn].filter((each) => each !== undefined)) {
      const [before, after] = [base, now].map(({ floors }) => matchSet(floors.sets, { reference: { name, version }, profile }))
      if (before && after && !pairs.some(([a, b]) => a === before && b === after)) pairs.push([before, after])
    }
  }
  return pairs
}

// A version that no set covered starts afresh and may take a loss in, so its lines are shown against the newest set before it.
function successions(base: Stored, now: Stored): [FloorSet, FloorSet][] {
  return now.floors.sets.flatMap((set): [FloorSet, FloorSet][] => {
    const { reference: name, recordedOn: version, profile } = set
    if (!version || matchSet(base.floors.sets, { reference: { name, version }, profile })) return []
    const [newest] = base.floors.sets
      .filter((other) => other.reference === name && other.profile === profile && other.recordedOn)
      .sort((a, b) => (b.recordedOn ?? '').localeCompare(a.recordedOn ?? '', 'en', { numeric: true }))
    return newest ? [[newest, set]] : []
  })
}

function addedLines(
  before: Map<string, number> | undefined,
  after: Map<string, number> | undefined,
  population: string,
): Audit['added'] {
  return [...((before && after) ?? [])]
    .map(([key, count]) => ({ ...parseFindingKey(key), population, count: count - (before?.get(key) ?? 0) }))
    .filter(({ count }) => count > 0)
}

// `accept` leaves a reason, the bound that it replaced, new counts, and the bound that those counts give.
function acceptedReason(old: Entry, { floor, ceiling, count, of, was, reason }: Entry): string | undefined {
  if (was === undefined || count === undefined || (count === old.count && of === old.of)) return undefined
  const fits = floor === undefined ? (ceiling ?? 0) <= count : of !== undefined && floor >= floorFor({ count, of })
  return fits ? reason : undefined
}

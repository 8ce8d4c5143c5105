import subset from 'semver/ranges/subset.js'
import { tallyFindings } from '../compare/baseline.js'
import type { Entry, FloorSet, Floors } from '../model/floors.js'
import type { Measurement } from '../model/measurement.js'
import { groupBy, sortedRecord } from '../model/order.js'
import { boundOf } from './bounds.js'
import { type Ledger, sectionOf } from './ledger.js'
import { readsOtherFiles, type Standing } from './standing.js'
import { versionPrefix } from './versions.js'

/** What `-u` or `accept` did to one floor. */
export interface Edit {
  population: string
  metric: string
  before: Entry | undefined
  after: Entry | undefined
}

/** A copy of a suite's floors and ledger that is being changed, with the set that this run records into. */
export interface Draft {
  floors: Floors
  ledger: Ledger
  set: FloorSet
  isNewSet: boolean
  edits: Edit[]
}

/**
 * A first recording takes the major version. One on another minor version, or on another version that parses other
 * files, adds a narrower set, which starts from the wider one's floors.
 */
export function openDraft(standing: Standing): Draft {
  const { stored, measurement, set: matched } = standing
  const floors = structuredClone(stored.floors)
  const ledger = new Map(stored.ledger)
  const { name, version } = measurement.reference
  const old = matched && floors.sets[stored.floors.sets.indexOf(matched)]
  const recordedOn = old?.recordedOn ?? version
  const sameFiles = !readsOtherFiles(standing)
  const sameMinor = versionPrefix(recordedOn, 2) === versionPrefix(version, 2)
  if (old && old.profile === measurement.profile && (recordedOn === version || (sameMinor && sameFiles))) {
    old.recordedOn = recordedOn
    return { floors, ledger, set: old, isNewSet: false, edits: [] }
  }
  // A range that was written by hand may hold only part of this minor version.
  const takesMinor = old && !sameMinor && subset(versionPrefix(version, 2), old.versions)
  const versions = old && recordedOn === version ? old.versions : versionPrefix(version, old ? (takesMinor ? 2 : 3) : 1)
  const set: FloorSet = { reference: name, versions, recordedOn: version, profile: measurement.profile, populations: {} }
  for (const [population, entries] of Object.entries(old?.populations ?? {})) {
    const known = old && sameFiles && ledger.get(sectionOf(old, population))
    if (known) ledger.set(sectionOf(set, population), known)
    set.populations[population] = Object.fromEntries(
      Object.entries(entries).map(([id, entry]) => [id, known ? entry : boundOf(entry)]),
    )
  }
  floors.sets = [...floors.sets.filter((each) => each !== old || each.versions !== versions || each.profile !== set.profile), set]
  return { floors, ledger, set, isNewSet: true, edits: [] }
}

/** Stores what blame needs: the sources' versions, the rules, the skips and the rejected files. */
export function recordBasis({ set }: Draft, { corpus, rules, skipped = {}, rejected = [] }: Measurement): void {
  const orNothing = <Value>(entries: [string, Value][]) => (entries.length > 0 ? sortedRecord(entries) : undefined)
  set.corpus = sortedRecord(corpus.sources.map(({ name, version }) => [name, version]))
  set.rules = rules
  set.skipped = orNothing(Object.entries(skipped).map(([rule, { count }]) => [rule, count]))
  set.rejected = orNothing(
    [...groupBy(rejected, ({ source }) => source)].map(([source, files]) => [source, files.map(({ file }) => file).sort()]),
  )
}

export function recordLedger({ set, ledger }: Draft, { population, findings }: Measurement): void {
  ledger.set(sectionOf(set, population), tallyFindings(findings))
}

export function setEntry({ set, edits }: Draft, population: string, metric: string, after: Entry | undefined): void {
  const entries = new Map(Object.entries(Object.hasOwn(set.populations, population) ? (set.populations[population] ?? {}) : {}))
  const before = entries.get(metric)
  if (after) entries.set(metric, after)
  else entries.delete(metric)
  set.populations = { ...set.populations, [population]: Object.fromEntries(entries) }
  if (before?.floor !== after?.floor || before?.ceiling !== after?.ceiling) edits.push({ population, metric, before, after })
}

/** True if a suite in the profiles `now` no longer runs in one of `before`. Undefined stands for all. */
export function isNarrower(before: readonly string[] | undefined, now: readonly string[] | undefined): boolean {
  return now !== undefined && (before === undefined || before.some((profile) => !now.includes(profile)))
}

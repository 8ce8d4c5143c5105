import subset from 'semver/ranges/subset.js'
import { type Answers, hashesBySource } from '../../model/answers.js'
import type { Finding } from '../../model/finding.js'
import type { Entry, FloorSet } from '../../model/floors.js'
import { checklistOf, tallyFindings } from '../../model/known.js'
import type { Measurement } from '../../model/measurement.js'
import { groupBy, own, sortedRecord } from '../../model/order.js'
import { hashesSection, ledgerSection, type Recorded } from '../../model/stored.js'
import { scoringOf } from '../compare/baseline.js'
import { isFromUpgrade } from '../compare/compare.js'
import { type FloorsJudgement, readsOtherFiles } from '../verdict/against-floors.js'
import { versionPrefix } from '../verdict/versions.js'

/** What a suite says of itself. */
export interface Declared {
  /** Every population of the suite, measured here or not. */
  populations: string[]
  profiles?: string[] | undefined
  ledger?: 'enforce' | 'report' | undefined
}

/** What `-u` or `accept` did to one floor. */
export interface Edit {
  population: string
  metric: string
  before: Entry | undefined
  after: Entry | undefined
}

/** A copy of a suite's files that `-u` or `accept` is changing, with the set that this run records into. */
export interface Recording extends Recorded {
  set: FloorSet
  isNewSet: boolean
  edits: Edit[]
}

/** `first` is one of `all`, the suite's judgements. */
export function startRecording(first: FloorsJudgement, all: readonly FloorsJudgement[], declared: Declared): Recording {
  const { stored, measurement, set: matched, isCovered } = first
  const floors = structuredClone(stored.floors)
  // Floors that were typed have no ledger, so here the suite's word stands.
  if (stored.ledger.size === 0 || declared.ledger !== 'report')
    floors.ledger = declared.ledger === 'report' ? 'report' : undefined
  const copy = { floors, ledger: new Map(stored.ledger), hashes: new Map(stored.hashes), edits: [] }
  const current = matched && floors.sets[stored.floors.sets.indexOf(matched)]
  if (current && isCovered && isOwnSet(current, measurement, all)) {
    current.recordedOn ??= measurement.reference.version
    return { ...copy, set: current, isNewSet: false }
  }
  const versions = versionsFor(measurement.reference.version, isCovered ? current : undefined)
  return { ...copy, set: addSet(copy, current, versions, measurement), isNewSet: true }
}

/** Stores what blame needs: the sources' versions, the rules, the skips and the rejected files. */
export function recordBasis({ set }: Recording, { corpus, rules, skipped = {}, rejected = [] }: Measurement): void {
  const orNothing = <Value>(entries: [string, Value][]) => (entries.length > 0 ? sortedRecord(entries) : undefined)
  set.corpus = sortedRecord(corpus.sources.map(({ name, version }) => [name, version]))
  set.rules = rules
  set.skipped = orNothing(Object.entries(skipped).map(([rule, { count }]) => [rule, count]))
  set.rejected = orNothing(
    [...groupBy(rejected, ({ source }) => source)].map(([source, files]) => [source, files.map(({ file }) => file).sort()]),
  )
}

export function recordHashes({ hashes }: Recording, { corpus }: Measurement): void {
  for (const source of corpus.sources) if (source.hashes) hashes.set(hashesSection(source.name, source.version), source.hashes)
}

/** Makes a population's findings, less those left out, its ledger. */
export function recordLedger({ set, ledger }: Recording, measurement: Measurement, leftOut: readonly Finding[] = []): void {
  const checklist = checklistOf(tallyFindings(measurement.findings))
  for (const finding of leftOut) checklist.tick(finding)
  ledger.set(ledgerSection(set, measurement.population), checklist.left)
  set.scoring = { ...set.scoring, [measurement.population]: scoringOf(measurement) }
}

export function recordAnswers({ set }: Recording, population: string, answers: Answers = {}): void {
  set.answers = { ...set.answers, [population]: hashesBySource(answers) }
}

export function setEntry({ set, edits }: Recording, population: string, metric: string, after: Entry | undefined): void {
  const entries = new Map(Object.entries(own(set.populations, population) ?? {}))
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

/** A set takes in the patches of the version that it was recorded on, as long as they see the same. */
function isOwnSet(set: FloorSet, { reference, profile }: Measurement, judgements: readonly FloorsJudgement[]): boolean {
  const { recordedOn = reference.version } = set
  if (set.profile !== profile) return false
  return recordedOn === reference.version || (isSameMinor(recordedOn, reference.version) && !judgements.some(seesOtherwise))
}

function seesOtherwise(judgement: FloorsJudgement): boolean {
  const { basis, drift, moves = [] } = judgement.comparison ?? {}
  if (readsOtherFiles(judgement)) return true
  if (basis?.upgrade?.of !== 'reference') return false
  return Boolean(drift?.fromUpgrade.length) || moves.some((move) => isFromUpgrade(move, basis))
}

/** Adds a set that starts from the floors and ledger of the one that held this run, if there is one. */
function addSet({ floors, ledger }: Recorded, from: FloorSet | undefined, versions: string, measurement: Measurement): FloorSet {
  const { reference, profile } = measurement
  const { populations = {}, scoring, answers } = structuredClone(from) ?? {}
  const set: FloorSet = {
    reference: reference.name,
    versions,
    recordedOn: reference.version,
    profile,
    scoring,
    answers,
    populations,
  }
  const isReplaced = from?.versions === versions && from.profile === profile
  floors.sets = [...floors.sets.filter((each) => !(isReplaced && each === from)), set]
  for (const population of Object.keys(populations)) {
    const known = from && ledger.get(ledgerSection(from, population))
    if (known) ledger.set(ledgerSection(set, population), known)
  }
  return set
}

/** On 3.12.1, a first set is for "3". One beside a set from 3.11.7 is for "3.12", and one beside 3.12.0 for "3.12.1". */
function versionsFor(version: string, wider: FloorSet | undefined): string {
  if (!wider) return versionPrefix(version, 1)
  const { recordedOn = version } = wider
  // Only the profile differs.
  if (recordedOn === version) return wider.versions
  const minor = versionPrefix(version, 2)
  // A range that was written by hand may hold only part of this minor version.
  return !isSameMinor(recordedOn, version) && subset(minor, wider.versions) ? minor : versionPrefix(version, 3)
}

function isSameMinor(a: string, b: string): boolean {
  return versionPrefix(a, 2) === versionPrefix(b, 2)
}

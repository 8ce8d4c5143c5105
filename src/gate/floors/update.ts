import type { Measurement } from '../../model/measurement.js'
import { compareRatios, ERRORS, hasErrors, isRatio, type Metric } from '../../model/metric.js'
import { own } from '../../model/order.js'
import { referenceLabel, scoringOf } from '../compare/baseline.js'
import { isWorse } from '../compare/compare.js'
import { type FloorsJudgement, hasGivenUpForm, hasSameAnswers, readsOtherFiles } from '../verdict/against-floors.js'
import { holds, recordedMetric } from '../verdict/bounds.js'
import { excusedChecks, failingChecks, isExcused } from '../verdict/judge.js'
import { hasLedger } from '../verdict/recorded-baseline.js'
import { turnoverOf } from '../verdict/successors.js'
import { entriesFor, isSameSort, loweredEntry, withStricterBound } from './entries.js'
import {
  type Declared,
  isNarrower,
  type Recording,
  recordAnswers,
  recordBasis,
  recordHashes,
  recordLedger,
  setEntry,
  startRecording,
} from './recording.js'
import { retire, retiredKey } from './retired.js'

/** Why `-u` left a suite alone. */
export type Hindrance =
  | 'tool errors'
  | 'changed basis'
  | 'unknown metric'
  | 'replaced population'
  | 'parser crashed'
  | 'too many rejected'
  | 'failing on a new basis'
  | 'below a floor on a new basis'
  | 'unmeasured on a new basis'

const MOST_REJECTED = 1 / 4

/** What `-u` makes of a suite's measurements: it records what is new and raises what rose. It loosens only for an upgrade. */
export function update(judgements: readonly FloorsJudgement[], declared: Declared): Recording | Hindrance {
  const sound = judgements.filter(({ measurement }) => !hasErrors(measurement))
  const [first] = sound
  if (!first) return 'tool errors'
  const recording = startRecording(first, judgements, declared)
  const isFailing = judgements.some((judgement) => failingChecks(judgement).length > 0)
  // Another reference version, other parsed files or newer scoring: the recorded counts no longer say what the tool does.
  const hasNewBasis =
    (recording.isNewSet && first.set !== undefined) || readsOtherFiles(first) || judgements.some(hasOtherScoring)
  const hindrance =
    generalHindrance(judgements, first, declared) ??
    (first.isCovered && first.set?.corpus ? undefined : firstRecordingHindrance(first.measurement)) ??
    (hasNewBasis ? newBasisHindrance(judgements, first, isFailing) : undefined)
  if (hindrance) return hindrance

  if (!recording.set.corpus || !isFailing) recordBasis(recording, first.measurement)
  recordHashes(recording, first.measurement)
  const isFirst = first.stored.floors.sets.length === 0
  if (isFirst || !isNarrower(recording.floors.profiles, declared.profiles)) recording.floors.profiles = declared.profiles
  for (const judgement of sound) {
    raiseFloors(recording, judgement, hasNewBasis)
    takeUpgrade(recording, judgement)
    updateLedger(recording, judgement)
    updateAnswers(recording, judgement)
  }
  return recording
}

export function hasOtherScoring({ set, measurement, comparison }: FloorsJudgement): boolean {
  return set !== undefined && hasLedger(set, measurement.population) && comparison?.basis.has('scoring') === true
}

function generalHindrance(
  judgements: readonly FloorsJudgement[],
  first: FloorsJudgement,
  declared: Declared,
): Hindrance | undefined {
  if (judgements.some(({ blocking }) => blocking.length > 0)) return 'changed basis'
  if (judgements.some(({ unknownMetrics }) => unknownMetrics.length > 0)) return 'unknown metric'
  // Fresh floors would let a population shed those that it had under another name.
  const { gone, added } = turnoverOf(first.stored.floors, declared.populations)
  return gone.length > 0 && added.length > 0 ? 'replaced population' : undefined
}

/** A rejected file counts on neither side, so what the first recording leaves out is not watched. */
function firstRecordingHindrance({ rejected = [], corpus }: Measurement): Hindrance | undefined {
  if (rejected.some(({ reason }) => reason === 'parser crashed')) return 'parser crashed'
  const files = corpus.sources.reduce((sum, source) => sum + source.files, 0)
  return rejected.length > files * MOST_REJECTED ? 'too many rejected' : undefined
}

function newBasisHindrance(
  judgements: readonly FloorsJudgement[],
  first: FloorsJudgement,
  isFailing: boolean,
): Hindrance | undefined {
  // New counts would take a loss in.
  if (isFailing) return 'failing on a new basis'
  if (judgements.some((judgement) => !hasSameAnswers(judgement) && excusedChecks(judgement).length > 0))
    return 'below a floor on a new basis'
  // The ledger of a population that was not measured does not fit the files that are read now.
  const measured = judgements.map(({ measurement }) => measurement.population)
  const lacksOne = Object.keys(first.set?.populations ?? {}).some((population) => !measured.includes(population))
  return lacksOne && readsOtherFiles(first) ? 'unmeasured on a new basis' : undefined
}

function raiseFloors(recording: Recording, judgement: FloorsJudgement, hasNewBasis: boolean): void {
  const { measurement, entries } = judgement
  for (const [id, fresh] of entriesFor(judgement)) {
    const [old, metric] = [own(entries, id), own(measurement.metrics, id)]
    if (old && (!holds(old, metric) || hasGivenUpForm(judgement, id))) continue
    // The recorded counts stay too, so that a drop above the floor stays a listed regression.
    if (old && !hasNewBasis && isLess(metric, recordedMetric(old))) continue
    setEntry(recording, measurement.population, id, withStricterBound(old, fresh))
  }
}

/** Lowers or removes the floors that an upgrade breaks, where the hashes show that the tool did not. */
function takeUpgrade(recording: Recording, judgement: FloorsJudgement): void {
  const { measurement, entries = {}, comparison } = judgement
  if (!hasSameAnswers(judgement)) return
  const cause = comparison?.basis.has('scoring')
    ? `scoring revision ${scoringOf(measurement)}`
    : referenceLabel(measurement.reference)
  const reason = `${cause}, with the same answers from the tool`
  const fresh = entriesFor(judgement)
  for (const [id, old] of Object.entries(entries)) {
    if (id === ERRORS || !isExcused(judgement, id)) continue
    const entry = fresh.get(id)
    const isLowered = entry && isSameSort(old, entry)
    if (!isLowered) retire(recording.floors, retiredKey.metric(measurement.population, id), reason)
    setEntry(recording, measurement.population, id, isLowered ? loweredEntry(old, entry, reason) : entry)
  }
}

/** A hash vouches for a tool after an upgrade, so only one that the floors and ledger let pass is kept. */
function updateAnswers(recording: Recording, judgement: FloorsJudgement): void {
  const { population, answers } = judgement.measurement
  const { lost = [], gained = [] } = judgement.comparison?.drift ?? {}
  if (lost.length === 0 && failingChecks(judgement).length === 0) recordAnswers(recording, population, answers)
  // With its gains held, the recorded tool would no longer pass either.
  else if (gained.length > 0) recordAnswers(recording, population, {})
}

/** Drops what was gained and adds what is not held yet. A loss is never added, and a ledger that is gone is not replaced. */
function updateLedger(recording: Recording, { measurement, set, comparison }: FloorsJudgement): void {
  const drift = comparison?.drift
  const isGone = !drift && set !== undefined && hasLedger(set, measurement.population)
  if (!isGone) recordLedger(recording, measurement, drift?.lost)
}

// 180 of 180 is no rise from 190 of 190.
function isLess(now: Metric | undefined, recorded: Metric | undefined): boolean {
  if (!now || !recorded) return false
  if (isWorse(recorded, now)) return true
  return isRatio(recorded) && isRatio(now) && compareRatios(recorded, now) === 0 && now.count < recorded.count
}

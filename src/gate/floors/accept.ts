import { countOf } from '../../model/finding.js'
import type { Entry } from '../../model/floors.js'
import type { Measurement } from '../../model/measurement.js'
import { ERRORS, hasErrors, NOTHING_LOST } from '../../model/metric.js'
import { own } from '../../model/order.js'
import type { Stored } from '../../model/stored.js'
import { type FloorsJudgement, hasGivenUpForm, judgeAgainstFloors, readsOtherFiles } from '../verdict/against-floors.js'
import { holds } from '../verdict/bounds.js'
import { verdictOf } from '../verdict/judge.js'
import { carriedOver, nearestSuccessors, type Successors, turnoverOf } from '../verdict/successors.js'
import { boundValue, entriesFor, isSameSort, loweredEntry, withStricterBound } from './entries.js'
import { hasLostMetric, isProppedUp, type ToolsFault, toolsFault } from './lowering.js'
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

export interface AcceptOptions {
  reason?: string | undefined
  /** Also goes below a floor for a loss that is the tool's own. */
  lower?: boolean | undefined
}

/** What `accept` takes only with a reason. */
export type NeedsReason = 'floor' | 'lost form' | 'losses with a new basis' | 'profiles' | 'ledger mode'

export interface Refusal {
  code: 'tool errors' | 'unknown metric' | 'unmeasured' | ToolsFault | NeedsReason
  population?: string
  metric?: string
}

export interface Acceptance {
  judgements: FloorsJudgement[]
  successors: Successors
  /** To be written only if nothing was refused. */
  recording: Recording
  refusals: Refusal[]
}

interface Work extends Acceptance, AcceptOptions {}

/** Takes known losses, a new corpus, new rules and renamed populations into a suite's floors and ledger. */
export function accept(
  measurements: readonly [Measurement, ...Measurement[]],
  stored: Stored,
  declared: Declared,
  options: AcceptOptions,
): Acceptance {
  const successors = successorsOf(measurements, stored, declared)
  const carried = carriedOver(stored, successors)
  const judge = (measurement: Measurement) => judgeAgainstFloors(measurement, carried, { ledger: declared.ledger })
  const first = judge(measurements[0])
  const judgements = [first, ...measurements.slice(1).map(judge)]
  const work: Work = { judgements, successors, recording: startRecording(first, judgements, declared), refusals: [], ...options }
  for (const judgement of judgements) takePopulation(work, judgement)
  takeOtherPopulations(work, first, declared)
  takeOptions(work, first, declared)
  recordBasis(work.recording, first.measurement)
  recordHashes(work.recording, first.measurement)
  return work
}

/** A new population takes over from the one, of those that are gone, whose ledger is most like its findings. */
function successorsOf(measurements: readonly Measurement[], stored: Stored, declared: Declared): Successors {
  return nearestSuccessors(turnoverOf(stored.floors, declared.populations), (old, name) => {
    const measurement = measurements.find(({ population }) => population === name)
    const judgement = measurement && judgeAgainstFloors(measurement, carriedOver(stored, new Map([[old, name]])))
    const drift = judgement?.comparison?.drift
    return drift ? countOf([...drift.lost, ...drift.unheld, ...drift.fromUpgrade, ...drift.gained]) : Number.MAX_SAFE_INTEGER
  })
}

function takePopulation(work: Work, judgement: FloorsJudgement): void {
  const { measurement, entries = {} } = judgement
  const { population } = measurement
  if (hasErrors(measurement)) work.refusals.push({ code: 'tool errors', population })
  const fresh = entriesFor(judgement)
  // A floor with counts was recorded, so its metric has gone. Any other that fits no metric is a slip of the pen.
  const hasGone = (id: string) => own(entries, id)?.count !== undefined && (!fresh.has(id) || judgement.needsUpgradeStep)
  const mistyped = judgement.unknownMetrics.filter((id) => !hasGone(id))
  for (const metric of new Set([...Object.keys(entries), ...fresh.keys()])) {
    const [old, entry] = [own(entries, metric), fresh.get(metric)]
    if (mistyped.includes(metric)) work.refusals.push({ code: 'unknown metric', population, metric })
    else if (entry && isSameSort(old ?? entry, entry)) takeMetric(work, judgement, metric, entry)
    else if (old && metric !== ERRORS) {
      retireMetric(work, judgement, metric, old)
      setEntry(work.recording, population, metric, entry)
    }
  }
  // Whoever takes a new corpus must not take the tool's losses with it unawares.
  const verdict = verdictOf(judgement, NOTHING_LOST)
  if (verdict.status === 'failed' && verdict.code === 'lost' && judgement.blocking.length > 0)
    keepReason(work, retiredKey.losses(population), { code: 'losses with a new basis', population })
  recordLedger(work.recording, measurement)
  recordAnswers(work.recording, population, measurement.answers)
}

function retireMetric(work: Work, judgement: FloorsJudgement, metric: string, old: Entry): void {
  const { population } = judgement.measurement
  const isLost = hasLostMetric(judgement, metric, old)
  if (isLost && !work.lower) work.refusals.push({ code: 'lost metric', population, metric })
  else keepReason(work, retiredKey[isLost ? 'lostMetric' : 'metric'](population, metric), { code: 'floor', population, metric })
}

function takeMetric(work: Work, judgement: FloorsJudgement, metric: string, fresh: Entry): void {
  const { recording, refusals, reason, lower } = work
  const { population, metrics } = judgement.measurement
  const old = own(judgement.entries, metric)
  if (hasGivenUpForm(judgement, metric)) {
    // In a new corpus, all that the tool listed of the form may have gone.
    if (!lower && judgement.blocking.length === 0) refusals.push({ code: 'lost form', population, metric })
    else keepReason(work, retiredKey.lostForm(population, metric), { code: 'lost form', population, metric })
  }
  if (!old || holds(old, own(metrics, metric))) {
    if (old && !lower && isProppedUp(judgement, metric, old)) refusals.push({ code: 'tool alone', population, metric })
    setEntry(recording, population, metric, withStricterBound(old, fresh))
    return
  }
  const fault = toolsFault(judgement, metric, old)
  if (fault && !lower) refusals.push({ code: fault, population, metric })
  else if (!reason) refusals.push({ code: 'floor', population, metric })
  setEntry(recording, population, metric, { ...loweredEntry(old, fresh, reason), ...(fault && { loweredFrom: boundValue(old) }) })
}

/** Those that have floors and were not measured here. */
function takeOtherPopulations(work: Work, first: FloorsJudgement, declared: Declared): void {
  const { recording, judgements } = work
  const measured = judgements.map(({ measurement }) => measurement.population)
  const others = Object.entries(recording.set.populations).filter(([population]) => !measured.includes(population))
  for (const [population, entries] of others) {
    if (declared.populations.includes(population)) {
      // Its floors would be left standing on a basis that they were not measured on.
      if (first.blocking.length > 0 || readsOtherFiles(first)) work.refusals.push({ code: 'unmeasured', population })
      continue
    }
    keepReason(work, retiredKey.population(population), { code: 'floor', population })
    for (const metric of Object.keys(entries)) setEntry(recording, population, metric, undefined)
    // It is gone on every version, and this machine may have only one of them.
    for (const set of recording.floors.sets.filter(({ profile }) => profile === recording.set.profile)) {
      delete set.populations[population]
      delete set.scoring?.[population]
      delete set.answers?.[population]
    }
  }
}

function takeOptions(work: Work, { stored }: FloorsJudgement, declared: Declared): void {
  const { floors } = work.recording
  if (stored.floors.sets.length > 0 && isNarrower(floors.profiles, declared.profiles))
    keepReason(work, retiredKey.profiles, { code: 'profiles' })
  floors.profiles = declared.profiles
  if (declared.ledger === 'report' && floors.ledger !== 'report') {
    keepReason(work, retiredKey.ledger, { code: 'ledger mode' })
    floors.ledger = 'report'
  }
}

function keepReason({ recording, refusals, reason }: Work, key: string, otherwise: Refusal): void {
  if (reason) retire(recording.floors, key, reason)
  else refusals.push(otherwise)
}

import { isWorse } from '../compare/compare.js'
import { findingKey } from '../model/finding.js'
import { compareRatios, hasErrors, isRatio, type Metric } from '../model/metric.js'
import { own } from '../model/order.js'
import { entriesFor, holds, recordedMetric, withStricterBound } from './bounds.js'
import { type Draft, isNarrower, openDraft, recordBasis, recordLedger, setEntry } from './draft.js'
import { sectionOf } from './ledger.js'
import { readsOtherFiles, type Standing } from './standing.js'
import { blockingChanges, checksOf, unknownMetrics, verdictFor } from './verdict.js'

/** Why `-u` left a suite alone. */
export type Hindrance =
  'changed basis' | 'unknown metric' | 'failing on a new version' | 'unmeasured on a new version' | 'tool errors'

/** What `-u` makes of a suite's measurements: it records what is new and raises what rose. It never loosens. */
export function raise(standings: readonly Standing[], profiles: string[] | undefined): Draft | Hindrance {
  const sound = standings.filter((standing) => !hasErrors(standing.measurement))
  const [first] = sound
  if (!first) return 'tool errors'
  if (standings.some((standing) => blockingChanges(standing).length > 0)) return 'changed basis'
  if (standings.some((standing) => unknownMetrics(standing).length > 0)) return 'unknown metric'
  const draft = openDraft(first)
  const failing = standings.some((standing) =>
    checksOf(standing).some((check) => verdictFor(standing, check).status === 'failed'),
  )
  // A narrower set starts a ledger of its own, which would take a loss in.
  if (draft.isNewSet && first.set && failing) return 'failing on a new version'
  // Its ledger does not fit the files that this version reads, so the new set would leave it without one.
  const isMeasured = (population: string) => standings.some(({ measurement }) => measurement.population === population)
  if (draft.isNewSet && readsOtherFiles(first) && !Object.keys(draft.set.populations).every(isMeasured))
    return 'unmeasured on a new version'
  // The same version reads more files than it did, and only `accept` adds their findings.
  if (!draft.isNewSet && first.comparison?.basis.newlyParsed.size) return 'changed basis'
  if (!draft.set.corpus || !failing) recordBasis(draft, first.measurement)
  if (first.stored.floors.sets.length === 0 || !isNarrower(draft.floors.profiles, profiles)) draft.floors.profiles = profiles
  for (const standing of sound) raisePopulation(draft, standing)
  return draft
}

function raisePopulation(draft: Draft, { measurement, entries, comparison, ledgerMissing }: Standing): void {
  const { population } = measurement
  for (const [id, fresh] of entriesFor(measurement)) {
    const [old, metric] = [own(entries, id), own(measurement.metrics, id)]
    const recorded = old && !draft.isNewSet && recordedMetric(old)
    // The recorded counts stay too, so that a drop above the floor stays a listed regression.
    if (old && metric && (!holds(old, metric) || (recorded && isLess(recorded, metric)))) continue
    setEntry(draft, population, id, withStricterBound(old, fresh))
  }
  const section = sectionOf(draft.set, population)
  if (draft.isNewSet || (!comparison?.drift && !ledgerMissing)) recordLedger(draft, measurement)
  else if (comparison?.drift) {
    const known = new Map(draft.ledger.get(section))
    for (const gain of comparison.drift.gained) {
      const left = (known.get(findingKey(gain)) ?? 0) - gain.count
      if (left > 0) known.set(findingKey(gain), left)
      else known.delete(findingKey(gain))
    }
    draft.ledger.set(section, known)
  }
}

// 180 of 180 is no rise from 190 of 190.
function isLess(recorded: Metric, now: Metric): boolean {
  return (
    isWorse(recorded, now) ||
    (isRatio(recorded) && isRatio(now) && compareRatios(recorded, now) === 0 && now.count < recorded.count)
  )
}

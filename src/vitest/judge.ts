import type { Drift } from '../gate/compare/drift.js'
import { readStored } from '../gate/floors/store.js'
import { type FloorsOptions, judgeAgainstFloors } from '../gate/verdict/against-floors.js'
import { judgeAgainstPrevious } from '../gate/verdict/against-previous.js'
import type { Judgement } from '../gate/verdict/judge.js'
import { withEvidentSuccessor } from '../gate/verdict/successors.js'
import type { Measurement } from '../model/measurement.js'
import type { Stored } from '../model/stored.js'
import { REQUIRED } from '../report/messages/gaps.js'
import { type WordedVerdict, wordVerdict } from '../report/messages/verdict.js'
import { inertLines } from '../report/render/plain.js'
import type { Identity } from './meta.js'
import type { Settings } from './settings.js'

/** Gives one suite's tests their verdicts. */
export interface Judge {
  measured(measurements: Measurement[], check: string, updating: boolean): WordedVerdict
  /** What came and went in measurements that have been judged. */
  driftOf(measurements: Measurement[]): Drift | undefined
  unmeasured(population: string, reason: string): WordedVerdict
}

/** Throws if the floors cannot be read. A release has none. */
export function createJudge(identity: Identity, isRelease: boolean, settings: Settings): Judge {
  const stored = isRelease ? undefined : readStored(settings, identity.suite)
  // Now, while the tool is at work.
  void stored?.ledger
  const judgements = new WeakMap<Measurement[], Judgement>()
  return {
    measured(measurements, check, updating) {
      // `-u` is about to record the floors that are lacking.
      const requireFloors = settings.requireReference && !updating
      const judgement = judgements.get(measurements) ?? judgePopulation(measurements, identity, stored, { requireFloors })
      if (!judgement) return { status: 'failed', message: 'Nothing was measured.' }
      judgements.set(measurements, judgement)
      return wordVerdict(judgement, check, updating)
    },
    driftOf: (measurements) => judgements.get(measurements)?.comparison?.drift,
    unmeasured(population, reason) {
      if (!settings.requireReference) return { status: 'skipped', message: inertLines([`unmeasured: ${reason}`]) }
      const message = `${identity.suite} > ${population} is unmeasured: ${reason}\n${REQUIRED}`
      return { status: 'failed', message: inertLines(message) }
    },
  }
}

/** Holds the two arms of a release to each other, and any other measurement to its suite's floors. */
export function judgePopulation(
  [first, second]: readonly Measurement[],
  { populations, ledger }: Identity,
  stored: Stored | undefined,
  options: FloorsOptions = {},
): Judgement | undefined {
  if (first?.arm && second) return judgeAgainstPrevious(second, first)
  return first && stored && judgeAgainstFloors(first, withEvidentSuccessor(stored, populations), { ...options, ledger })
}

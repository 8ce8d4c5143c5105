import { readStored } from '../../gate/floors/store.js'
import type { FloorsJudgement } from '../../gate/verdict/against-floors.js'
import type { Judgement } from '../../gate/verdict/judge.js'
import { isRecallError } from '../../model/errors.js'
import type { Stored } from '../../model/stored.js'
import { carriedDrift } from '../carried.js'
import { judgePopulation } from '../judge.js'
import type { Settings } from '../settings.js'
import { measurementsOf, type SuiteRun } from './collect.js'

/** A suite that ran, with what its populations are held to. */
export interface JudgedSuite extends SuiteRun {
  /** Unset for a release, and where nothing was measured. */
  stored?: Stored | undefined
  /** One for each population that was measured. */
  judgements: Judgement[]
  /** Why its floors could not be read. */
  problem?: string
}

/** With `asInTests`, the floors are those that its tests have just read, so what they found of the ledger is taken over. */
export function judgeSuite(suite: SuiteRun, settings: Settings, asInTests = false): JudgedSuite {
  const { identity, results, tests } = suite
  const driftOf = (population: string) => {
    const carrier = tests.findLast((test) => test.meta().recall?.population === population && test.meta().recallResult)
    return asInTests && carrier ? carriedDrift(carrier.meta()) : undefined
  }
  try {
    const needsFloors = measurementsOf(results).some(({ arm }) => !arm)
    const stored = needsFloors ? readStored(settings, identity.suite) : undefined
    const judgements = [...results].flatMap(([population, result]) =>
      'measurements' in result
        ? (judgePopulation(result.measurements, identity, stored, { drift: driftOf(population) }) ?? [])
        : [],
    )
    return { ...suite, stored, judgements }
  } catch (error) {
    if (!isRecallError(error)) throw error
    return { ...suite, stored: undefined, judgements: [], problem: error.message }
  }
}

export function floorsJudgements({ judgements }: JudgedSuite): FloorsJudgement[] {
  return judgements.filter((judgement) => judgement.against === 'floors')
}

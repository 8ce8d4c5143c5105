import { readStored } from '../../floors/store.js'
import { isRecallError } from '../../model/errors.js'
import type { Stored } from '../../model/stored.js'
import type { FloorsJudgement } from '../../verdict/against-floors.js'
import type { Judgement } from '../../verdict/judge.js'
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

export function judgeSuite(suite: SuiteRun, settings: Settings): JudgedSuite {
  const { identity, results } = suite
  try {
    const needsFloors = measurementsOf(suite).some(({ arm }) => !arm)
    const stored = needsFloors ? readStored(settings, identity.suite) : undefined
    const measured = [...results.values()].filter((result) => 'measurements' in result)
    const judgements = measured.flatMap(({ measurements }) => judgePopulation(measurements, identity, stored) ?? [])
    return { ...suite, stored, judgements }
  } catch (error) {
    if (!isRecallError(error)) throw error
    return { ...suite, stored: undefined, judgements: [], problem: error.message }
  }
}

export function floorsJudgements({ judgements }: JudgedSuite): FloorsJudgement[] {
  return judgements.filter((judgement) => judgement.against === 'floors')
}

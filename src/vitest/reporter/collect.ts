import { getTests } from '@vitest/runner/utils'
import type { RunnerTestCase } from 'vitest'
import type { TestModule } from 'vitest/node'
import { groupBy, sortedBy } from '../../model/order.js'
import type { Identity, Result } from '../meta.js'

/** What one suite did in a run, as its tests' meta tells it. */
export interface SuiteRun {
  identity: Identity
  module: TestModule
  /** By population, in the declared order. One that did not run has none. */
  results: Map<string, Result>
  tests: RunnerTestCase[]
}

function testsOf(module: TestModule): RunnerTestCase[] {
  // Vitest 5 has its own copy of these types.
  const { task } = module as unknown as { task: Parameters<typeof getTests>[0] }
  return getTests(task) as unknown as RunnerTestCase[]
}

/** A file that several projects ran counts once. Two suites that only share an id are both returned. */
export function gather(modules: readonly TestModule[]): SuiteRun[] {
  const runs = new Map<string, SuiteRun>()
  for (const module of sortedBy(modules, ({ moduleId, project }) => `${moduleId}\0${project.name}`)) {
    const ours = testsOf(module).filter(({ meta }) => meta.recall)
    const suites = groupBy(ours, ({ meta }) => `${meta.recall?.suite}\0${meta.recall?.ordinal}`)
    const seen = new Map<string, number>()
    for (const tests of suites.values()) {
      const identity = tests[0]?.meta.recall
      if (!identity) continue
      const twins = seen.get(identity.suite) ?? 0
      seen.set(identity.suite, twins + 1)
      const key = JSON.stringify([module.moduleId, identity.suite, twins])
      if (!runs.get(key)?.results.size) runs.set(key, { identity, module, tests, results: resultsOf(identity, tests) })
    }
  }
  return sortedBy(runs.values(), ({ identity }) => identity.suite)
}

function resultsOf({ populations }: Identity, tests: RunnerTestCase[]): Map<string, Result> {
  const carried = new Map(
    tests.flatMap(({ meta }) => (meta.recallResult ? [[meta.recall?.population, meta.recallResult] as const] : [])),
  )
  return new Map(
    populations.flatMap((population) =>
      [carried.get(population) ?? []].flat().map((json) => [population, JSON.parse(json) as Result]),
    ),
  )
}

export function measurementsOf({ results }: SuiteRun) {
  return [...results.values()].flatMap((result) => ('measurements' in result ? result.measurements : []))
}

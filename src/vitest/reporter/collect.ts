import type { TestCase, TestModule } from 'vitest/node'
import type { Measurement } from '../../model/measurement.js'
import { groupBy, sortedBy } from '../../model/order.js'
import { carriedBy } from '../carried.js'
import type { Identity, Result } from '../meta.js'

/** What one suite did in a run, as its tests' meta tells it. */
export interface SuiteRun {
  identity: Identity
  module: TestModule
  /** By population, in the declared order. One that did not run has none. */
  results: Map<string, Result>
  tests: TestCase[]
}

/** A file that several projects ran counts once. Two suites that only share an id are both returned. */
export function collectSuites(modules: readonly TestModule[]): SuiteRun[] {
  const runs = new Map<string, SuiteRun>()
  for (const module of sortedBy(modules, ({ moduleId, project }) => `${moduleId}\0${project.name}`)) {
    const ours = [...module.children.allTests()].filter((test) => test.meta().recall)
    const suites = groupBy(ours, (test) => `${test.meta().recall?.suite}\0${test.meta().recall?.ordinal}`)
    const seen = new Map<string, number>()
    for (const tests of suites.values()) {
      const identity = tests[0].meta().recall
      if (!identity) continue
      const twins = seen.get(identity.suite) ?? 0
      seen.set(identity.suite, twins + 1)
      const key = JSON.stringify([module.moduleId, identity.suite, twins])
      if (!runs.get(key)?.results.size) runs.set(key, { identity, module, tests, results: resultsOf(identity, tests) })
    }
  }
  return sortedBy(runs.values(), ({ identity }) => identity.suite)
}

export function measurementsOf({ results }: SuiteRun): Measurement[] {
  return [...results.values()].flatMap((result) => ('measurements' in result ? result.measurements : []))
}

function resultsOf({ populations }: Identity, tests: TestCase[]): Map<string, Result> {
  const metas = tests.map((test) => test.meta())
  const results = new Map<string, Result>()
  for (const population of populations) {
    const carrier = metas.findLast(({ recall, recallResult }) => recall?.population === population && recallResult)
    const result = carrier && carriedBy(carrier)
    if (result) results.set(population, result)
  }
  return results
}

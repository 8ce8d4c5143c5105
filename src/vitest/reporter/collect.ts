import { resolve } from 'node:path'
import type { TestCase, TestModule } from 'vitest/node'
import type { Measurement } from '../../model/measurement.js'
import { groupBy, sortedBy } from '../../model/order.js'
import { toPosix } from '../../system/paths.js'
import { carriedBy } from '../carried.js'
import type { Identity, Result } from '../meta.js'

/** What one suite did in a run, as its tests' meta tells it. */
export interface SuiteRun {
  identity: Identity
  module: TestModule
  /** By population, in the declared order. One that did not run has none. */
  results: Map<string, Result>
  /** The same for its rivals. */
  rivals: Map<string, Result>
  tests: TestCase[]
}

/** A file that several projects ran counts once. Two suites that only share an id are both returned. */
export function collectSuites(modules: readonly TestModule[]): SuiteRun[] {
  const runs = new Map<string, SuiteRun>()
  for (const module of sortedBy(modules, (each) => `${fileOf(each)}\0${each.project.name}`)) {
    const ours = [...module.children.allTests()].filter((test) => test.meta().recall)
    const suites = groupBy(ours, (test) => `${test.meta().recall?.suite}\0${test.meta().recall?.ordinal}`)
    const seen = new Map<string, number>()
    for (const tests of suites.values()) {
      const identity = tests[0].meta().recall
      if (!identity) continue
      const twins = seen.get(identity.suite) ?? 0
      seen.set(identity.suite, twins + 1)
      const key = JSON.stringify([fileOf(module), identity.suite, twins])
      if (runs.get(key)?.results.size) continue
      const resultsOf = (names: string[]) => carriedResults(names, tests, module.project.config.root)
      runs.set(key, { identity, module, tests, results: resultsOf(identity.populations), rivals: resultsOf(identity.rivals) })
    }
  }
  return sortedBy(runs.values(), ({ identity }) => identity.suite)
}

/** A test file's path in this checkout. In a merge, its `moduleId` is of the checkout that ran the shard. */
export function fileOf({ project, relativeModuleId }: TestModule): string {
  return toPosix(resolve(project.config.root, relativeModuleId))
}

export function measurementsOf(results: SuiteRun['results']): Measurement[] {
  return [...results.values()].flatMap((result) => ('measurements' in result ? result.measurements : []))
}

function carriedResults(populations: string[], tests: TestCase[], root: string): Map<string, Result> {
  const metas = tests.map((test) => test.meta())
  const results = new Map<string, Result>()
  for (const population of populations) {
    const carrier = metas.findLast(({ recall, recallResult }) => recall?.population === population && recallResult)
    const result = carrier && carriedBy(carrier, root)
    if (result) results.set(population, result)
  }
  return results
}

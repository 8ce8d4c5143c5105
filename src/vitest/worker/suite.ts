import { beforeEach, describe, type TestContext, TestRunner, test } from 'vitest'
import { RecallError } from '../../model/errors.js'
import { inert } from '../../report/render/plain.js'
import { trackWithRivals, type WithRivals } from '../../tracks/rivals.js'
import type { Suite } from '../../tracks/track.js'
import { type DeclaredSuite, declareSuite } from './declare.js'
import { showAsSkippedIfAllIs } from './shown-as-skipped.js'

/** A suite whose tests the user writes out, so that an IDE lists them before any run. */
export interface Measured {
  /** The body of a test that holds one metric to its floor. The metric may also be `nothing lost`. */
  floor(population: string, metric: string): (context: TestContext) => Promise<void>
}

/** A track as users call it. */
export type SuiteFactory<Options> = (options: WithRivals<Options>) => Suite

/** @internal Turns a track's factory into one that returns the body of a `describe`. */
export function suiteOf<Options>(makeTrack: (options: Options) => Suite['track']): SuiteFactory<Options> {
  return function factory(options) {
    const site = callSite(factory)
    const track = { ...trackWithRivals(makeTrack, options), hasKnownInputs: hasKnownInputs(options) }
    return Object.assign(() => generateTests(track, site), { track })
  }
}

function hasKnownInputs(options: unknown): boolean {
  const { populations } = options as { populations?: Record<string, { hasKnownInputs?: boolean }> }
  return populations !== undefined && Object.values(populations).every((population) => population.hasKnownInputs)
}

/** For literal tests: `test('methods', measure('python', extraction({…})).floor('extractor', 'recall.method'))`. */
export function measure(title: string, suite: Suite): Measured {
  if (typeof title !== 'string' || !suite?.track)
    throw new RecallError("measure() takes a title and a track, as in measure('python', extraction({…})).")
  const declared = declareSuite(title, suite.track)
  const floor: Measured['floor'] = (population, metric) => {
    const { populations } = declared.identity
    if (!populations.includes(population))
      throw new RecallError(`${title} has no population ${JSON.stringify(population)}. It has ${populations.join(', ')}.`)
    const checks = declared.checksOf(population)
    if (!checks.includes(metric))
      throw new RecallError(`${population} has no metric ${JSON.stringify(metric)}. It has ${checks.join(', ')}.`)
    if (!TestRunner.getCurrentTest()) measureBeforeNextTest(declared, population)
    return declared.test(population, metric, callSite(floor))
  }
  if (!TestRunner.getCurrentTest()) declareRivals(declared)
  return { floor }
}

// The user's test() keeps its time limit, which a first download would pass. So a hook with no limit does the work.
function measureBeforeNextTest(declared: DeclaredSuite, population: string): void {
  const { tasks } = TestRunner.getCurrentSuite()
  const index = tasks.length
  beforeEach(async ({ task, signal }) => {
    if (task === tasks[index]) await declared.measureAhead(population, signal)
  }, 0)
}

function callSite(callee: (...args: never[]) => unknown): Error {
  const site = new Error()
  Error.captureStackTrace(site, callee)
  return site
}

function generateTests(track: Suite['track'], site: Error): void {
  const parent = TestRunner.getCurrentSuite()
  if (!parent.suite) throw new RecallError(`Give the track to describe(), as in describe('python', ${track.name}({…})).`)
  const declared = declareSuite(parent.name, track)
  const { identity } = declared
  showAsSkippedIfAllIs()
  // Vitest takes a location from a stack frame in the test file, and these nodes have none.
  const placeAtUsersLine = () => {
    const { suite, tasks } = TestRunner.getCurrentSuite()
    for (const task of [...tasks.filter((each) => each.type === 'test'), ...(suite ? [suite] : [])])
      task.location = parent.suite?.location
  }
  const reason = declared.leftOut()
  if (reason) {
    test(reason, { skip: true, meta: { recall: identity } }, () => {})
    placeAtUsersLine()
    return
  }
  for (const population of identity.populations) {
    describe(inert(population), { concurrent: false }, () => {
      showAsSkippedIfAllIs()
      for (const check of declared.checksOf(population)) {
        test(
          check,
          { timeout: 0, retry: 0, meta: { recall: { ...identity, population, check } } },
          declared.test(population, check, site),
        )
      }
      placeAtUsersLine()
    })
  }
  declareRivals(declared)
  placeAtUsersLine()
}

/** Only a test can carry a result to the reporter, so each rival has one. */
function declareRivals({ identity, rivalTest }: DeclaredSuite): void {
  for (const population of identity.rivals) {
    const options = { timeout: 0, retry: 0, concurrent: false, meta: { recall: { ...identity, population } } }
    test(`${inert(population)} (rival)`, options, rivalTest(population))
  }
}

import { afterAll, expect, inject, type TestContext } from 'vitest'
import { isRecallError, RecallError } from '../../model/errors.js'
import type { Measurement } from '../../model/measurement.js'
import { NOTHING_LOST } from '../../model/metric.js'
import { suiteId } from '../../model/suite-id.js'
import type { WordedVerdict } from '../../report/messages/verdict.js'
import { inertLines } from '../../report/render/plain.js'
import { isInProfile, type Suite } from '../../tracks/track.js'
import { carry, carryDrift } from '../carried.js'
import type { Judge } from '../judge.js'
import type { Identity, Result } from '../meta.js'
import { requestFor, type Settings } from '../settings.js'
import { endTest } from './end-test.js'
import { createMeasurer } from './measure-once.js'
import { withRealTimers } from './real-timers.js'

/** A track under a title, in this run. */
export interface DeclaredSuite {
  identity: Identity
  /** Why this run leaves out the suite, or one population of it. */
  leftOut(population?: string): string | undefined
  checksOf(population: string): string[]
  /** Does a population's work ahead of its tests, which then report how it went. */
  measureAhead(population: string, signal: AbortSignal): Promise<void>
  /** A test's body. Its failure points at `site`, the user's own line. */
  test(population: string, check: string, site: Error): (context: TestContext) => Promise<void>
  /** The body of a test that measures a rival, and is skipped whatever comes of that. */
  rivalTest(rival: string): (context: TestContext) => Promise<void>
}

let suitesInFile = 0

/** Call it while Vitest collects. It does no work: the tests await one shared measurement. */
export function declareSuite(title: string, track: Suite['track']): DeclaredSuite {
  const provided = inject('recall')
  if (!provided) {
    throw new RecallError(
      "This suite needs the plugin. In this project's Vitest config, import { recall } from 'vitest-recall/plugin' and add `plugins: [recall()]`.",
    )
  }
  const { rivals = [] } = track
  const everyone = [...track.populations, ...rivals]
  const names = everyone.map(({ name }) => name)
  const settings = { ...provided, request: requestFor(provided.request, names) }
  const { request, profile } = settings
  const suite = suiteId(title)
  const identity = {
    suite,
    ordinal: suitesInFile++,
    track: track.name,
    language: track.language,
    populations: track.populations.filter((each) => isInProfile(each, profile)).map(({ name }) => name),
    rivals: rivals.map(({ name }) => name),
    hasKnownInputs: track.hasKnownInputs ?? false,
    ...track.options,
  }
  const measurer = createMeasurer(suite, track, settings)
  /** The populations whose result a test has put in its meta, each with its last measurement. */
  const carried = new Map<string, Measurement | undefined>()
  let judging: Promise<Judge> | undefined
  afterAll(() => withRealTimers(measurer.close), 0)

  const loadJudge = async () => (await import('../judge.js')).createJudge(identity, 'openArms' in track, settings)

  const resultAndJudge = (population: string, signal: AbortSignal) =>
    withRealTimers(() => {
      const measuring = measurer.result(population, signal)
      // Floors are read while the tool works. If they cannot be, the test fails at once and the work is ended.
      if (!request.job) judging ??= Promise.race([measurer.underWay, measuring]).then(loadJudge)
      return Promise.all([measuring, judging])
    })

  const decide = async (population: string, check: string, { task, signal }: TestContext): Promise<WordedVerdict> => {
    const [result, judge] = await resultAndJudge(population, signal)
    const isFirst = !carried.has(population)
    if (isFirst) carry(task.meta, result, settings.root)
    carried.set(population, 'measurements' in result ? result.measurements.at(-1) : undefined)
    if ('failed' in result) return { status: 'failed', message: inertLines(result.failed) }
    if (judge && 'unmeasured' in result) return judge.unmeasured(population, result.unmeasured)
    if (judge && 'measurements' in result) {
      const verdict = judge.measured(result.measurements, check, isUpdating())
      if (isFirst) carryDrift(task.meta, judge.driftOf(result.measurements))
      return verdict
    }
    return { status: 'skipped', message: 'measured for the vitest-recall command' }
  }

  const leftOut = (population?: string) => {
    if (!isInProfile(track.options, profile)) return `only in the profile ${track.options.profiles?.join(' or ')}`
    if (request.only && !request.only.includes(suite)) return 'not asked for'
    if (population === undefined) return undefined
    if (request.noIndex && everyone.some(({ name, perRepo }) => name === population && perRepo)) return 'left out by --no-index'
    return request.population === undefined || request.population === population ? undefined : 'not asked for'
  }

  return {
    identity,
    leftOut,
    checksOf: (population) => [...(track.populations.find(({ name }) => name === population)?.metrics ?? []), NOTHING_LOST],
    async measureAhead(population, signal) {
      if (!leftOut(population)) await resultAndJudge(population, signal).catch(() => {})
    },
    test: (population, check, site) => async (context) => {
      // A literal test has no declared identity.
      context.task.meta.recall = { ...identity, population, check }
      const reason = leftOut(population)
      if (reason) context.skip(reason)
      const verdict = await decide(population, check, context).catch((error): WordedVerdict => {
        if (!isRecallError(error)) throw error
        return { status: 'failed', message: inertLines(error.message) }
      })
      const roots = carried.get(population)?.roots
      await endTest(context, verdict, { audience: settings.audience, site, roots, toolStacks: measurer.stacksOf(population) })
    },
    rivalTest: (rival) => async (context) => {
      const reason = leftOut(rival) ?? whyNoRival(rival, settings)
      if (reason) context.skip(reason)
      const result = await withRealTimers(() => measurer.result(rival, context.signal))
      carry(context.task.meta, asRival(result), settings.root)
      context.skip('measurements' in result ? 'measured, and held to nothing' : 'unmeasured')
    },
  }
}

// A rival does not change with a save, and the commands are about the suite's own populations unless one names it.
function whyNoRival(rival: string, { request, audience }: Settings): string | undefined {
  if (audience.readsWatchScreen) return 'left out in watch mode'
  return request.job && request.population !== rival ? 'not asked for' : undefined
}

function asRival(result: Result): Result {
  if ('measurements' in result) return { ...result, measurements: result.measurements.map((each) => ({ ...each, rival: true })) }
  if (!('failed' in result)) return result
  const { failed, ...rest } = result
  return { ...rest, unmeasured: failed }
}

function isUpdating(): boolean {
  const { snapshotState } = expect.getState() as { snapshotState?: { snapshotUpdateState?: string } }
  return snapshotState?.snapshotUpdateState === 'all'
}

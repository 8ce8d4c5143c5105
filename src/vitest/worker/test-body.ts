import { afterAll, expect, inject, type TestContext } from 'vitest'
import { isRecallError, RecallError } from '../../model/errors.js'
import { NOTHING_LOST } from '../../model/metric.js'
import { suiteId } from '../../model/suite-id.js'
import { inertLines } from '../../report/render/plain.js'
import { isInProfile, type Suite } from '../../tracks/track.js'
import type { Ending, Judge } from '../checks.js'
import type { Identity } from '../meta.js'
import type { Settings } from '../settings.js'
import { createRunner } from './measure-once.js'

/** A track under a title, in this run. */
export interface Bound {
  identity: Identity
  /** Why this run leaves out the suite, or one population of it. */
  leftOut(population?: string): string | undefined
  checksOf(population: string): string[]
  /** A test's body. Its failure points at `site`, the user's own line. */
  test(population: string, check: string, site: Error): (context: TestContext) => Promise<void>
}

let suitesInFile = 0

/** Call it while Vitest collects. It does no work: the tests await one shared measurement. */
export function bind(title: string, track: Suite['track']): Bound {
  const settings = inject('recall')
  if (!settings) {
    throw new RecallError(
      "This suite needs the plugin. In this project's Vitest config, import { recall } from 'vitest-recall/plugin' and add `plugins: [recall()]`.",
    )
  }
  const { request, profile } = settings
  const suite = suiteId(title)
  const identity = {
    suite,
    ordinal: suitesInFile++,
    track: track.name,
    language: track.language,
    populations: track.populations.filter((each) => isInProfile(each, profile)).map(({ name }) => name),
    ...track.options,
  }
  const runner = createRunner(suite, track, settings)
  const carried = new Set<string>()
  let judging: Promise<Judge> | undefined
  afterAll(() => runner.close(), 0)

  const decide = async (population: string, check: string, { task, signal }: TestContext): Promise<Ending> => {
    const measuring = runner.result(population, signal)
    // Floors are read while the tool works. If they cannot be, the test fails at once and the work is ended.
    if (!request.job) judging ??= judgeFor(suite, track, settings)
    const [result, judge] = await Promise.all([measuring, judging])
    if (!carried.has(population)) task.meta.recallResult = JSON.stringify(result)
    carried.add(population)
    if ('failed' in result) return { status: 'failed', message: inertLines(result.failed) }
    if (judge && 'unmeasured' in result) return judge.unmeasured(population, result.unmeasured)
    if (judge && 'measurements' in result) return judge.measured(result.measurements, check, isUpdating())
    return { status: 'skipped', message: 'measured for the vitest-recall command' }
  }

  const leftOut = (population?: string) => {
    if (!isInProfile(track.options, profile)) return `only in the profile ${track.options.profiles?.join(' or ')}`
    if (request.only && !request.only.includes(suite)) return 'not asked for'
    if (population === undefined) return undefined
    if (request.noIndex && track.populations.some(({ name, perRepo }) => name === population && perRepo))
      return 'left out by --no-index'
    return request.population === undefined || request.population === population ? undefined : 'not asked for'
  }

  return {
    identity,
    leftOut,
    checksOf: (population) => [...(track.populations.find(({ name }) => name === population)?.metrics ?? []), NOTHING_LOST],
    test: (population, check, site) => async (context) => {
      // A literal test has no declared identity.
      context.task.meta.recall = { ...identity, population, check }
      const reason = leftOut(population)
      if (reason) context.skip(reason)
      const ending = await decide(population, check, context).catch((error): Ending => {
        if (!isRecallError(error)) throw error
        return { status: 'failed', message: inertLines(error.message) }
      })
      if (ending.status === 'skipped') context.skip(ending.message)
      if (ending.status === 'failed') throw errorAt(site, ending.message)
      // Through `expect`, for projects that set `expect.requireAssertions`.
      context.expect(ending.status).toBe('passed')
    },
  }
}

async function judgeFor(suite: string, track: Suite['track'], settings: Settings): Promise<Judge> {
  if ('openArms' in track) return (await import('../arms-judge.js')).armsJudge(suite, settings)
  return (await import('../checks.js')).floorsJudge(suite, track.options, settings)
}

/** Only a frame in the user's own file gets a code frame, and an annotation on GitHub. */
function errorAt(site: Error, message: string): Error {
  const error = new RecallError(message)
  error.stack = `${error.name}: ${message}\n${site.stack?.split('\n').slice(1).join('\n')}`
  return error
}

function isUpdating(): boolean {
  const { snapshotState } = expect.getState() as { snapshotState?: { snapshotUpdateState?: string } }
  return snapshotState?.snapshotUpdateState === 'all'
}

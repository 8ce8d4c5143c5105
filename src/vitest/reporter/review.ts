import { type Baseline, baselineOf } from '../../gate/compare/baseline.js'
import { differenceOf } from '../../gate/compare/difference.js'
import { baseFloors } from '../../gate/floors/base-floors.js'
import { openCommit } from '../../gate/floors/commit.js'
import { recordedBaseline } from '../../gate/verdict/recorded-baseline.js'
import { withEvidentSuccessor } from '../../gate/verdict/successors.js'
import { matchSet, nearestSet } from '../../gate/verdict/versions.js'
import { messageOf } from '../../model/errors.js'
import { own } from '../../model/order.js'
import type { Stored } from '../../model/stored.js'
import type { SuiteDifference } from '../../report/sections/differences.js'
import type { Review } from '../../report/sections/summary.js'
import { run } from '../../system/process/run.js'
import type { Settings } from '../settings.js'
import type { JudgedSuite } from './judge.js'

/**
 * For the job summary. A pull request is compared with the floors of its base: against its own, a gain that it has
 * recorded would not show.
 */
export async function reviewOf(suites: readonly JudgedSuite[], settings: Settings, warnings: string[]): Promise<Review> {
  const against = (base: string, floorsOf: (suite: JudgedSuite) => Stored | undefined) => ({
    base,
    differences: suites.flatMap((suite) => differencesOf(suite, floorsOf(suite))),
  })
  try {
    const base = await baseOfPullRequest(settings.root)
    if (base) {
      const floors = await baseFloors(await openCommit(base, settings.root), settings, [settings])
      return against(process.env.GITHUB_BASE_REF || 'the base', ({ identity }) => floors.suites.get(identity.suite))
    }
  } catch (error) {
    warnings.push(
      `The job summary compares this branch with its own floors. Those of its base cannot be read: ${messageOf(error)}`,
    )
  }
  return against('the recorded floors', ({ stored }) => stored)
}

async function baseOfPullRequest(cwd: string): Promise<string | undefined> {
  const { GITHUB_BASE_REF: branch, GITHUB_EVENT_NAME: event, GITHUB_SHA: merge } = process.env
  if (event === 'merge_group') return 'HEAD^1'
  if (!branch) return undefined
  const git = async (...args: string[]) => (await run('git', args, { cwd })).stdout.trim()
  // It is checked out merged, unless the workflow asks for its own head.
  if (event === 'pull_request' && (await git('rev-parse', 'HEAD')) === merge) return 'HEAD^1'
  return git('merge-base', 'HEAD', `refs/remotes/origin/${branch}`)
}

function differencesOf({ identity, judgements }: JudgedSuite, stored: Stored | undefined): SuiteDifference[] {
  const floors = stored && withEvidentSuccessor(stored, identity.populations)
  return judgements.flatMap((judgement) => {
    const { measurement } = judgement
    const { suite, population } = measurement
    const between = (base: Baseline) => ({ suite, ...differenceOf(population, base, baselineOf(measurement, 'floors')) })
    if (judgement.against === 'previous') return between(baselineOf(judgement.previous, 'previous'))
    const set = floors && (matchSet(floors.floors.sets, measurement) ?? nearestSet(floors.floors.sets, measurement))
    return set && own(set.populations, population) ? between(recordedBaseline(floors, set, population)) : []
  })
}

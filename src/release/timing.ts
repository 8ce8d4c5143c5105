import { isRecallError, messageOf } from '../model/errors.js'
import { toolError } from '../model/finding.js'
import type { Score } from '../model/measurement.js'
import { defects, ERRORS, type Metric } from '../model/metric.js'
import type { RunContext } from '../system/context.js'
import type { Turns } from '../system/process/turns.js'
import { ARMS, type ArmName, type Both, both } from './both.js'
import { type Stopwatch, timeInPairs } from './interleave.js'

/** What every timing of one release shares. */
export interface Timer {
  context: RunContext
  turns: Turns
  /** Chooses which arm goes first in each pair. */
  seed: number
}

/**
 * Adds the metric `id` to both scores, from interleaved pairs. Work that fails has no time, however soon it
 * ended: it is an error of its arm, and the metric is absent on both.
 */
export async function withTiming(
  scores: Both<Score>,
  id: string,
  time: Stopwatch,
  { context, turns, seed }: Timer,
): Promise<Both<Score>> {
  const failures: Partial<Both<string>> = {}
  const guarded: Stopwatch = (arm, round) => {
    context.progress(`timing ${id}, pair ${round + 1}`)
    return time(arm, round).catch((error) => {
      context.signal.throwIfAborted()
      if (!isRecallError(error)) failures[arm] = messageOf(error)
      throw error
    })
  }
  const timings = await turns
    .alone(() => timeInPairs(guarded, seed))
    .catch(async (error) => {
      const untried = ARMS.filter((arm) => failures[arm] === undefined)
      if (untried.length === ARMS.length) throw error
      // A waiver for the previous arm's failure must not hide that the next one fails too.
      for (const arm of untried) await turns.shared(() => guarded(arm, 0)).catch(() => context.signal.throwIfAborted())
    })
  if (timings) return both((arm) => withMetric(scores[arm], id, timings[arm]))
  const failed = ARMS.filter((arm) => failures[arm] !== undefined)
  const absent = `${failed.length > 1 ? 'both arms' : `the ${failed[0]} arm`} failed`
  return both((arm: ArmName) => withError(withMetric(scores[arm], id, { absent }), id, failures[arm]))
}

export async function elapsed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now()
  await work()
  return performance.now() - start
}

export function withMetric(score: Score, id: string, metric: Metric): Score {
  return { ...score, metrics: { ...score.metrics, [id]: metric } }
}

// Only scores with no errors are timed, so this is the first.
function withError(score: Score, id: string, message: string | undefined): Score {
  if (message === undefined) return score
  return { ...withMetric(score, ERRORS, defects(1)), findings: [...score.findings, toolError(id, message)] }
}

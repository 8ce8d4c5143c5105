import { isUnmeasured, RecallError, Unmeasured } from '../model/errors.js'
import type { Score } from '../model/measurement.js'
import { hasErrors, isRatio, type Metric } from '../model/metric.js'
import { LATENCY } from '../model/release.js'
import type { Arm } from '../tools/population.js'
import type { Probe, Session } from '../tracks/track.js'
import { type ArmName, type Both, both } from './both.js'
import { elapsed, type Timer, withMetric, withTiming } from './timing.js'

/** Timed rounds in one pair: enough to fill the window, since a few milliseconds are mostly noise. */
const ROUNDS = { fewest: 4, most: 100, windowMs: 250 }

/** One population of a track, on each arm in turn. */
export async function scoreArms(session: Session, population: string, arms: Both<Arm>): Promise<Both<Score>> {
  const previous = await session.measure(population, arms.previous).catch((error) => {
    throw isUnmeasured(error) ? new Unmeasured(`on the previous arm, ${error.message}`) : error
  })
  const next = await session.measure(population, arms.next).catch((error) => {
    // The machine had all that the previous arm needed, so it is the release that lacks something.
    throw isUnmeasured(error) ? new RecallError(`The previous arm was measured, but the next cannot be: ${error.message}`) : error
  })
  // A track's own timings come from one pass over each arm, which load can move by any amount.
  const unpaired = (metric: Metric): Metric => ('value' in metric ? { ...metric, verdict: 'inconclusive' } : metric)
  return {
    previous,
    next: { ...next, metrics: Object.fromEntries(Object.entries(next.metrics).map(([id, each]) => [id, unpaired(each)])) },
  }
}

/** Adds the time of one round of requests, from interleaved pairs. */
export async function withLatency(
  scores: Both<Score>,
  connect: (arm: ArmName) => Promise<Probe>,
  timer: Timer,
): Promise<Both<Score>> {
  const absent = whyNotTimed(scores)
  if (absent) return both((arm) => withMetric(scores[arm], LATENCY, { absent }))
  // The first pair, which is a warm-up, settles one number of rounds for both arms.
  let slowest = 0
  const time = async (arm: ArmName, pair: number) => {
    const filling = Math.min(ROUNDS.most, Math.ceil(ROUNDS.windowMs / slowest))
    const ms = await timeRound(() => connect(arm), pair, Math.max(ROUNDS.fewest, pair === 0 ? 0 : filling))
    if (pair === 0) slowest = Math.max(slowest, ms)
    return ms
  }
  return withTiming(scores, LATENCY, time, timer)
}

/**
 * Starts the tool anew for each pair. One process can be steadily slower than its twin, by the core that it sits on or
 * what it has compiled, and many pairs on the same two processes would take that for a change in the tool.
 */
async function timeRound(connect: () => Promise<Probe>, pair: number, rounds: number): Promise<number> {
  const probe = await connect()
  try {
    const first = pair * (rounds + 1)
    // A tool may build its index on the first call.
    await probe.round(first)
    const ms = await elapsed(async () => {
      for (let round = 1; round <= rounds; round++) await probe.round(first + round)
    })
    return ms / rounds
  } finally {
    await probe.close()
  }
}

function whyNotTimed({ previous, next }: Both<Score>): string | undefined {
  const offered = ({ metrics }: Score) =>
    Object.keys(metrics)
      .filter((id) => isRatio(metrics[id]))
      .join()
  if (hasErrors(previous) || hasErrors(next)) return 'an arm had errors'
  if (offered(previous) !== offered(next)) return 'the arms offer different lookups, so their rounds are not the same work'
  return offered(next) === '' ? 'the tool offers no lookup' : undefined
}

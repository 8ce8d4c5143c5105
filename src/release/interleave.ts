import type { Value } from '../model/metric.js'
import { digest } from '../system/files/hash.js'
import type { ArmName, Both } from './both.js'
import { judge, LOOKS, median, type Pair } from './statistics.js'

const WARM_UPS = 3

/** Does one round of work on an arm and returns its milliseconds. Both arms get the same `round` in a pair. */
export type Stopwatch = (arm: ArmName, round: number) => Promise<number>

/**
 * Times the arms in pairs, each in an order drawn from the seed, until there is a verdict or the last look.
 * Load that drifts then falls on both arms alike. Returns each arm's median.
 */
export async function timeInPairs(time: Stopwatch, seed: number): Promise<Both<Value>> {
  let round = 0
  const timePair = async (): Promise<Pair> => {
    const pair = { previous: 0, next: 0 }
    for (const arm of isPreviousFirst(seed, round) ? (['previous', 'next'] as const) : (['next', 'previous'] as const)) {
      pair[arm] = await time(arm, round)
    }
    round += 1
    return pair
  }
  while (round < WARM_UPS) await timePair()
  const pairs: Pair[] = []
  for (const look of LOOKS) {
    while (pairs.length < look.pairs) pairs.push(await timePair())
    if (judge(pairs).verdict !== 'inconclusive') break
  }
  const medianOf = (arm: ArmName): Value => ({ value: median(pairs.map((pair) => pair[arm])), unit: 'ms', better: 'lower' })
  return { previous: medianOf('previous'), next: { ...medianOf('next'), ...judge(pairs) } }
}

// A coin for each pair. Taking turns would put an arm's runs side by side, where they share a load and are not independent.
function isPreviousFirst(seed: number, round: number): boolean {
  return Number.parseInt(digest([seed, round], 1), 16) % 2 === 0
}

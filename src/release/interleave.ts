import type { Value } from '../model/metric.js'
import { digest } from '../system/hash.js'
import type { Arm } from '../tools/population.js'
import { judge, LOOKS, median, type Pair } from './statistics.js'

const WARM_UPS = 3

/** Does one round of work on an arm and returns its milliseconds. Both arms get the same `round` in a pair. */
export type Stopwatch = (arm: Arm['name'], round: number) => Promise<number>

/**
 * Times the arms in pairs, each in an order drawn from the seed, until there is a verdict or the last look.
 * Load that drifts then falls on both arms alike. Returns each arm's median.
 */
export async function timeInPairs(time: Stopwatch, seed: number): Promise<Record<Arm['name'], Value>> {
  let round = 0
  const timePair = async (): Promise<Pair> => {
    const pair = { previous: 0, next: 0 }
    const previousFirst = Number.parseInt(digest([seed, round], 1), 16) % 2 === 0
    for (const arm of previousFirst ? (['previous', 'next'] as const) : (['next', 'previous'] as const)) {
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
  const medianOf = (arm: Arm['name']): Value => ({ value: median(pairs.map((pair) => pair[arm])), unit: 'ms', better: 'lower' })
  return { previous: medianOf('previous'), next: { ...medianOf('next'), ...judge(pairs) } }
}

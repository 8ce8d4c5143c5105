import type { Value } from '../model/metric.js'

/** One round's times, in milliseconds. */
export interface Pair {
  previous: number
  next: number
}

export type Judgement = Required<Pick<Value, 'verdict' | 'change'>>

/**
 * The numbers of pairs at which a verdict may be given, each with the zero-based rank among the sorted Walsh
 * averages at which the exact 99% Wilcoxon interval starts. It is 99% because there are three looks.
 */
export const LOOKS = [
  { pairs: 20, rank: 37 },
  { pairs: 40, rank: 220 },
  { pairs: 80, rank: 1086 },
] as const

/** A smaller change is not worth a verdict, however sure. */
const SMALLEST_CHANGE = Math.log(1.03)
/** "No significant change" needs a slow-down of this size to be ruled out. */
const RULED_OUT = Math.log(1.1)

/** The Hodges-Lehmann estimate of ln(next / previous) and its interval. Ranks make it deaf to the odd stalled run. */
export function judge(pairs: readonly Pair[]): Judgement {
  const look = LOOKS.find((each) => each.pairs === pairs.length)
  if (!look) throw new RangeError(`There is no interval for ${pairs.length} pairs`)
  const logs = pairs.map(({ previous, next }) => Math.log(next / previous))
  const walsh = logs.flatMap((a, index) => logs.slice(index).map((b) => (a + b) / 2)).sort((a, b) => a - b)
  const [estimate, low, high] = [median(walsh), walsh[look.rank] ?? Number.NaN, walsh.at(-1 - look.rank) ?? Number.NaN]
  const percent = (log: number) => 100 * Math.expm1(log)
  return {
    verdict: verdictOf(estimate, low, high),
    change: {
      estimate: percent(estimate),
      low: percent(low),
      high: percent(high),
      noise: percent(high) - percent(low),
      pairs: pairs.length,
    },
  }
}

function verdictOf(estimate: number, low: number, high: number): Judgement['verdict'] {
  if (low > 0 && estimate > SMALLEST_CHANGE) return 'slower'
  if (high < 0 && estimate < -SMALLEST_CHANGE) return 'faster'
  return high < RULED_OUT ? 'no significant change' : 'inconclusive'
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b)
  const middle = (sorted.length - 1) / 2
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2
}

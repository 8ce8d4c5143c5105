import { expect, test } from 'vitest'
import { judge, LOOKS } from './statistics.js'

const pairsOf = (count, log) =>
  Array.from({ length: count }, (_, index) => ({ previous: 100, next: 100 * Math.exp(log(index + 1)) }))

// From R: i <- 1:n; wilcox.test(sin(i * i) * 0.2 + 0.03, conf.int = TRUE, conf.level = 0.99, exact = TRUE)
test.each([
  [20, -0.023465181547, -0.113646051911, 0.079244958361],
  [40, 0.006685085783, -0.070606508713, 0.065203254567],
  [80, 0.031451826946, -0.013058623974, 0.072601537672],
])("the estimate and interval of %i pairs are R's", (count, ...logs) => {
  const { change } = judge(pairsOf(count, (i) => Math.sin(i * i) * 0.2 + 0.03))
  const [estimate, low, high] = logs.map((log) => 100 * (Math.exp(log) - 1))
  const near = (value) => expect.closeTo(value, 8)
  expect(change).toEqual({ estimate: near(estimate), low: near(low), high: near(high), noise: near(high - low), pairs: count })
})

test.each(LOOKS)('rank $rank is the last whose tail holds at most 0.5% of the signings of $pairs pairs', ({ pairs, rank }) => {
  const ways = [1n, ...Array(rank + 1).fill(0n)]
  for (let size = 1; size <= pairs; size++) for (let sum = rank + 1; sum >= size; sum--) ways[sum] += ways[sum - size]
  const tail = (last) => ways.slice(0, last + 1).reduce((a, b) => a + b) * 200n
  expect([tail(rank) <= 2n ** BigInt(pairs), tail(rank + 1) <= 2n ** BigInt(pairs)]).toEqual([true, false])
})

test.each([
  ['slower', 0.05, 0.01],
  ['faster', -0.05, 0.01],
  ['no significant change', 0.02, 0.001],
  ['no significant change', -0.02, 0.001],
  ['no significant change', -0.04, 0.2],
  ['inconclusive', 0.05, 1],
])('%s: a shift of %f in noise of %f', (verdict, shift, noise) => {
  expect(judge(pairsOf(20, (i) => shift + noise * Math.sin(i * 2))).verdict).toBe(verdict)
})

import fc from 'fast-check'
import { expect, test } from 'vitest'
import { timeInPairs } from './interleave.js'

const TRIALS = 500

/** A machine whose load wanders and trends, with 10% jitter, and a stall of up to twice the time in one run of 20. */
function noisyMachine(seed, slowDown) {
  const draws = fc.sample(fc.noBias(fc.infiniteStream(fc.noBias(fc.integer({ min: 1, max: 2 ** 30 })))), { seed, numRuns: 1 })[0]
  const uniform = () => draws.next().value / 2 ** 30
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform())
  let load = 0
  return async (arm) => {
    load += 0.004 + 0.04 * normal()
    const stall = uniform() < 0.05 ? 1 + uniform() : 1
    return 100 * Math.exp(load + 0.1 * normal()) * stall * (arm === 'next' ? slowDown : 1)
  }
}

async function share(verdict, slowDown) {
  let count = 0
  for (let seed = 1; seed <= TRIALS; seed++) {
    if ((await timeInPairs(noisyMachine(seed, slowDown), seed)).next.verdict === verdict) count += 1
  }
  return count / TRIALS
}

test('under drifting noise, equal arms are called slower in at most 2% of runs', async () => {
  expect(await share('slower', 1)).toBeLessThanOrEqual(0.02)
})

test('under drifting noise, a slow-down of 20% is caught in at least 95% of runs', async () => {
  expect(await share('slower', 1.2)).toBeGreaterThanOrEqual(0.95)
})

test('warm-ups are left out, and a clear result stops at 20 pairs', async () => {
  const rounds = []
  const time = async (arm, round) => {
    rounds.push(round)
    return round < 3 ? 9000 : { previous: 100, next: 150 }[arm] + round
  }
  const { previous, next } = await timeInPairs(time, 1)
  expect(rounds).toEqual(Array.from({ length: 46 }, (_, call) => Math.floor(call / 2)))
  expect(previous).toEqual({ value: 112.5, unit: 'ms', better: 'lower' })
  expect(next).toMatchObject({ value: 162.5, verdict: 'slower', change: { pairs: 20 } })
})

test('too much noise is inconclusive, after 80 pairs', async () => {
  const { next } = await timeInPairs(async (arm, round) => (arm === 'next' ? 100 * Math.exp(Math.sin(round * 2)) : 100), 1)
  expect(next).toMatchObject({ verdict: 'inconclusive', change: { pairs: 80 } })
})

test('the seed decides which arm goes first in each pair', async () => {
  const firsts = async (seed) => {
    const calls = []
    await timeInPairs(async (arm) => calls.push(arm) && 1, seed)
    return calls.filter((_, index) => index % 2 === 0)
  }
  expect(await firsts(1)).toEqual(await firsts(1))
  expect(await firsts(1)).not.toEqual(await firsts(2))
  expect(new Set(await firsts(1))).toEqual(new Set(['previous', 'next']))
})

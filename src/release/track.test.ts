import { expect, test } from 'vitest'
import { folderWith, testContext } from '../../test/support/context.js'
import { manifests } from '../corpus/manifests/source.js'
import { Unmeasured } from '../model/errors.js'
import { turnsIn } from '../system/process/turns.js'
import { perRepo } from '../tools/per-repo/population.js'
import { supplyChainTrack } from '../tracks/supply-chain/track.js'
import { sizeLimit } from './package.js'
import { scoreArms, withLatency } from './scores.js'
import { releaseTrack } from './track.js'

const archives = { previous: 'a.tgz', next: 'b.tgz' }
const scan = {
  track: supplyChainTrack({ corpus: manifests({ ecosystems: ['go'] }), populations: { mine: perRepo(() => ({})) } }),
}

test.each([
  [{ waive: { 'scan/mine > detected.og': 'why' } }, 'scan/mine has the metrics detected.go, versions.go'],
  [{ waive: { startup: 'why' } }, 'Write "population > metric"; the populations are package, scan/mine'],
  [{ waive: { 'package > startup': ' ' } }, 'expected the reason'],
  [{ tracks: { inner: { track: releaseTrack(archives) } } }, 'tracks.inner is an object; expected a track'],
  [{ tracks: { 'a/b': scan } }, 'expected names with no "/"'],
  [{ startup: '--version' }, 'expected an array of arguments'],
])('%j is refused', (options, message) => {
  expect(() => releaseTrack({ ...archives, tracks: { scan }, ...options })).toThrow(message)
})

test('a size may grow by 5% or 1 KiB, unless a tolerance is given', () => {
  expect([sizeLimit(100_000), sizeLimit(500), sizeLimit(500, 10), sizeLimit(500, 0)]).toEqual([105_000, 1524, 550, 500])
})

test('a tool that only the next arm lacks is a failure, not a skip', async () => {
  const lacking = (name) => ({ measure: async (_, arm) => (arm === name ? Promise.reject(new Unmeasured('no tool')) : {}) })
  const arms = { previous: 'previous', next: 'next' }
  await expect(scoreArms(lacking('next'), 'mine', arms)).rejects.toMatchObject({ name: 'RecallError' })
  await expect(scoreArms(lacking('previous'), 'mine', arms)).rejects.toMatchObject({ name: 'Unmeasured' })
})

const score = (more) => ({
  metrics: { resolve: { count: 1, of: 2 }, errors: { count: 0, better: 'lower' }, ...more },
  findings: [],
})
const latency = (scores, connect) =>
  withLatency(scores, connect, { context: testContext(), turns: turnsIn(folderWith(), testContext()), seed: 1 })

test('each timed pair has processes of its own, one at a time, and both arms get the same requests', async () => {
  const rounds = { previous: [], next: [] }
  const events = []
  const { next } = await latency({ previous: score(), next: score() }, async (arm) => {
    events.push('<')
    return { round: async (index) => rounds[arm].push(index), close: async () => events.push('>') }
  })
  expect(events.join('')).toBe('<>'.repeat(2 * (3 + next.metrics['latency.round'].change.pairs)))
  expect(rounds.next).toEqual(rounds.previous)
})

test('arms that offer different lookups are not timed', async () => {
  const { next } = await latency({ previous: score(), next: score({ path: { count: 1, of: 2 } }) })
  expect(next.metrics['latency.round'].absent).toContain('different lookups')
})

test('when both arms fail in a timing, each has its own error', async () => {
  const arms = await latency({ previous: score(), next: score() }, (arm) => Promise.reject(new Error(`${arm} crashed`)))
  for (const [arm, { metrics, findings }] of Object.entries(arms)) {
    expect([metrics['latency.round'], metrics.errors.count]).toEqual([{ absent: 'both arms failed' }, 1])
    expect(findings).toMatchObject([{ metric: 'errors', detail: `${arm} crashed` }])
  }
})

import { existsSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import { scoreOf, testContext } from '../../../test/support/context.js'
import { generated } from '../../corpus/generated/source.js'
import { findingKey } from '../../model/finding.js'
import { groupBy } from '../../model/order.js'
import { measurementSchema } from '../../model/schemas/measurement.js'
import { perRepo } from '../../tools/per-repo/population.js'
import { ACCURACY } from './contract.js'
import { latencies } from './score/latencies.js'
import { lookupsTrack } from './track.js'

const corpus = generated({ languages: ['typescript', 'java', 'c'], tier: 'small' })
const truth = await corpus.codebase(testContext())
const callables = truth.definitions.filter(({ role }) => role === 'callable')

// The oracle reads the generator's own records, in which a nested function is a function like any other.
const refOf = ({ file, name, line }) => ({ file, name, line })
const named = (name) => callables.filter((each) => each.name === name).map(refOf)
const outermost = (each) => (each.parent?.role === 'callable' ? outermost(each.parent) : each)
// Overloads are one function.
const keyOf = ({ file, parent, name }) => `${file} ${parent?.line} ${name}`
const keyAt = new Map(truth.definitions.map((each) => [`${each.file}:${each.line}`, keyOf(each)]))
const callsTo = groupBy(
  truth.calls.flatMap(({ from, to, constructedAt }) => (constructedAt ? [to, to.parent] : [to]).map((end) => ({ from, end }))),
  ({ end }) => keyOf(end),
)
const callers = ({ file, line }) =>
  [...new Set(callsTo.get(keyAt.get(`${file}:${line}`))?.map(({ from }) => outermost(from)))].map(refOf)
const impact = (ref, depth) => (depth === 0 ? [] : callers(ref).flatMap((each) => [each, ...impact(each, depth - 1)]))
const leads = (from, name, seen = new Set()) =>
  from.name === name ||
  (!seen.has(from) && truth.calls.some((call) => call.from === from && leads(call.to, name, seen.add(from))))
const oracle = {
  locate: named,
  resolve: named,
  path: (from, to) =>
    leads(
      callables.find(({ name }) => name === from.name),
      to.name,
    ),
  callers,
  impact,
}

const track = (tool, { timeout, ...options } = {}) =>
  lookupsTrack({
    corpus,
    populations: { tool: perRepo(typeof tool === 'function' ? tool : () => tool, { timeout }) },
    ...options,
  })
const score = (tool, options, profile = 'fast') => scoreOf(track(tool, options), 'tool', testContext({ profile }))
const flawed = ({ metrics }) => [
  ...ACCURACY.filter((id) => metrics[id].count !== metrics[id].of),
  ...(metrics.errors.count ? ['errors'] : []),
]

test('a tool that replays the truth scores 100%: on a sample, and in the full profile on every name', async () => {
  const [fast, full] = [await score(oracle), await score(oracle, {}, 'full')]
  for (const result of [fast, full]) {
    measurementSchema.parse({ suite: 's', population: 'tool', track: 'lookups', ...result })
    expect(Object.keys(result.metrics)).toEqual(track(oracle).populations[0].metrics)
    expect([flawed(result), result.findings]).toEqual([[], []])
  }
  expect(fast).toMatchObject({ profile: 'fast', provenance: { 'request seed': 1 }, metrics: { resolve: { of: 60 } } })
  expect(full).toMatchObject({
    profile: 'full',
    metrics: { resolve: { of: new Set(callables.map((each) => outermost(each).name)).size } },
  })
})

test.for([
  ['always no', { locate: () => [], resolve: () => [], path: () => false }],
  [
    'always yes',
    {
      locate: () => named(truth.ghosts[0].name),
      resolve: (name) => [...named(name), { ...callables[0], name }],
      path: () => true,
    },
  ],
])('%s scores zero', async ([, tool]) => {
  const { metrics, findings } = await score(tool)
  expect(['locate-top-1', 'resolve', 'path'].map((id) => metrics[id].count)).toEqual([0, 0, 0])
  expect(metrics.errors.count).toBe(0)
  expect(new Set(findings.map(findingKey)).size).toBe(findings.length)
})

test('a lookup that the tool leaves out is absent with the reason', async () => {
  const { metrics } = await score({ resolve: named })
  expect(metrics).toMatchObject({ path: { absent: 'the tool has no path lookup' }, resolve: { count: 60, of: 60 } })
})

describe('a planted defect moves exactly its own metric', () => {
  const ghosts = (name) => truth.ghosts.filter((ghost) => ghost.name === name)

  test.for([
    ['paths in either direction', { path: (a, b) => oracle.path(a, b) || oracle.path(b, a) }, 'path', 'reversed path'],
    ['paths wherever none leads back', { path: (a, b) => !oracle.path(b, a) }, 'path', 'invented path'],
    [
      'direct calls only',
      { path: (a, b) => truth.calls.some(({ from, to }) => from.name === a.name && to.name === b.name) },
      'path',
      'missing path',
    ],
    ['the right answer second', { locate: (query) => [callables[0], ...named(query)] }, 'locate-top-1', 'not located first'],
    ['one definition of a shared name', { resolve: (name) => named(name).slice(0, 1) }, 'resolve', 'unresolved name'],
    ['definitions in comments', { resolve: (name) => [...named(name), ...ghosts(name)] }, 'resolve', 'invented name'],
  ])('%s', async ([, defect, id, what]) => {
    const result = await score(defect)
    expect(flawed(result)).toEqual([id])
    expect(new Set(result.findings.map((finding) => finding.what))).toEqual(new Set([what]))
  })
})

test('a list that is cut at 20 callers or at 10 definitions is told as that', async () => {
  const { findings, causes, metrics, tables } = await score({
    resolve: (name) => named(name).slice(0, 10),
    callers: (ref) => callers(ref).slice(0, 20),
  })
  // Each language has one function with 21 callers, and one name with 11 definitions.
  expect(findings.map(({ detail }) => detail)).toEqual([
    ...Array(3).fill('answered 10 of its 11 definitions: every answer stops at 10'),
    ...Array(3).fill('every answer stops at 20'),
  ])
  expect(causes).toMatchObject([{ metric: 'callers', subject: 'cut off at 20', missed: 3, of: 63 }])
  expect(metrics['callers-complete'].of - metrics['callers-complete'].count).toBe(3)
  expect(tables[1].rows.at(-1)).toEqual(['over 20', 'unique', 3, { count: 60, of: 63 }, { count: 60, of: 60 }])
})

test('suggesting another name for one that does not exist is no invention', async () => {
  const resolve = (name) => (named(name).length > 0 ? named(name) : [callables[0]])
  expect(flawed(await score({ resolve }))).toEqual([])
})

test.for([
  ['a throw', () => Promise.reject(new Error('pipe closed')), 'pipe closed'],
  [
    'an unreadable answer',
    () => ({ hint: 'no match' }),
    'unreadable answer: got an object; expected an array of { file, name, line? }',
  ],
  ['no answer', () => {}, 'unreadable answer: got nothing; expected an array of { file, name, line? }'],
])('%s is an error, and stays in the denominator', async ([, fault, detail]) => {
  let calls = 0
  const { metrics, findings } = await score({ locate: (query) => (++calls === 5 ? fault() : named(query)) })
  expect(metrics).toMatchObject({ errors: { count: 1 }, 'locate-top-1': { count: 59, of: 60 } })
  expect(findings).toMatchObject([
    { metric: 'errors', detail },
    { metric: 'locate-top-1', outcome: 'tool error' },
  ])
})

test.for([
  ['stalls', () => new Promise(() => {}), 3, 'ran out of time on 3 requests'],
  ['fails', () => Promise.reject(new Error('no')), 20, 'failed 20 requests in a row'],
])('a lookup that always %s is soon given up', async ([, fault, tries, cause]) => {
  let calls = 0
  const { metrics, findings } = await score({ locate: () => fault(calls++) }, { timeout: 200 })
  expect(calls).toBe(tries)
  expect(metrics).toMatchObject({ errors: { count: 60 }, 'latency.p50': { absent: 'no request was answered' } })
  expect(findings[59].detail).toBe(`not asked, since the tool ${cause}`)
})

test('a tool that does not start is one error, and scores zero', async () => {
  const { metrics } = await score(() => Promise.reject(new Error('no index')))
  expect(metrics).toMatchObject({
    errors: { count: 1 },
    resolve: { count: 0, of: 60 },
    'latency.connect': { absent: 'the tool did not start' },
  })
})

test.for([
  [{}, /at least one of `locate`, `resolve`, `path`, `callers` and `impact`/],
  [{ path: true }, /path is true; expected a function/],
  [{ locate: (name) => [{ file: 'elsewhere.ts', name }] }, /none of its paths is in the corpus/],
])('a mistaken population is refused: %j', async ([tool, message]) => {
  await expect(score(tool)).rejects.toThrow(message)
})

test('the seed decides the requests, and a sample is the start of the whole, spread over the languages', async () => {
  const asked = async (seed, profile) => {
    const names = []
    await score({ locate: (name) => names.push(name) && [] }, { seed }, profile)
    return names
  }
  const [sample, whole] = [await asked(7), await asked(7, 'full')]
  expect([sample, whole.length > 60]).toEqual([whole.slice(0, 60), true])
  expect(await asked(8)).not.toEqual(sample)
  expect(sample.filter((name) => named(name)[0].file.startsWith('c/'))).toHaveLength(20)
})

test('percentiles are by nearest rank, without the first call and without errors', () => {
  const times = [900, undefined, ...Array.from({ length: 40 }, (_, index) => 40 - index)]
  const replies = new Map(times.map((ms, index) => [index, ms ? { answer: [], ms } : { error: 'no' }]))
  const metrics = latencies([{ connectMs: 1234.5, replies: new Map([['locate', replies]]) }])
  const values = ['connect', 'first', 'p50', 'p95', 'p99'].map((name) => metrics[`latency.${name}`].value)
  expect(values).toEqual([1230, 900, 20, 38, 40])
})

test('a latency includes the wait for an asynchronous answer', async () => {
  const { metrics } = await score({ locate: () => sleep(5, []) })
  expect(metrics['latency.p50']).toMatchObject({ unit: 'ms', better: 'lower', value: expect.toSatisfy((ms) => ms > 3) })
})

test('a probe connects once, repeats a round for the same index, throws on an error, and cleans up', async () => {
  const [asked, started] = [[], []]
  let broken = false
  const session = await track((repo) => {
    started.push(repo)
    return { locate: (query) => (broken ? 'oops' : named(asked[asked.push(query) - 1])) }
  }).open(testContext())
  const arm = { name: 'next', folder: '.', version: '1.0.0' }
  const probe = await session.probe('tool', arm)
  const round = (index) => probe.round(index).then(() => asked.splice(0))
  const [first, second, again] = [await round(0), await round(1), await round(0)]
  expect([first.length, again]).toEqual([3, first])
  expect(second).not.toEqual(first)
  expect(await round(500)).toHaveLength(3)
  broken = true
  await expect(probe.round(0)).rejects.toThrow(/A locate request failed: unreadable answer/)
  await probe.close()
  expect(started).toMatchObject([{ arm }])
  expect(existsSync(started[0].root)).toBe(false)
})

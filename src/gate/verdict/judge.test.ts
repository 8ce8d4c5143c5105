import { expect, test } from 'vitest'
import { edited, measured, misses, nothingStored, recorded, verdicts } from '../../../test/support/measurements.js'
import { buildReport } from '../../report/build.js'
import { wordVerdict } from '../../report/messages/verdict.js'
import { judgeAgainstFloors } from './against-floors.js'
import { judgeAgainstPrevious } from './against-previous.js'
import { judgeAgainstReport } from './against-report.js'
import { gapsOf } from './gaps.js'
import { failingChecks, verdictOf } from './judge.js'

const lib = (missed, rest, of = 200) => measured({ lib: { of, missed } }, rest)
const stored = recorded(lib(misses(20)))
const erring = (measurement) => ({ ...measurement, metrics: { ...measurement.metrics, errors: { count: 1, better: 'lower' } } })

test('a floor holds exactly at its value, and a failure carries what was lost', () => {
  expect(verdicts(lib(misses(22)), stored)[0]).toBe('passed')
  const judgement = judgeAgainstFloors(lib(misses(23)), stored)
  expect(failingChecks(judgement)).toEqual(['recall.method', 'nothing lost'])
  expect(wordVerdict(judgement, 'recall.method')).toMatchObject({
    findings: [{ name: 'm20' }, { name: 'm21' }, { name: 'm22' }],
    summary: '88.5% (177/200) is below the floor of 89%, recorded at 180/200 on cpython 3.11.7.\n3 methods lost:',
  })
  expect(wordVerdict(judgeAgainstFloors(lib(misses(20)), stored), 'recall.method').message).toBe('90.0% (180/200), floor 89%')
})

test('under other rules, what fails is the change and no finding or metric', () => {
  const metrics = { other: { count: 1, of: 2 } }
  expect(verdicts(lib(misses(30), { rules: {} }), stored)[1]).toBe('changed basis')
  expect(verdicts(lib([], { rules: {}, metrics }), stored)).toEqual(['changed basis', 'changed basis'])
})

test('typed floors have no ledger, so nothing lost is skipped', () => {
  const typed = edited(stored, (set, { ledger }) => {
    set.populations.mine = { 'recall.method': { floor: 50 } }
    ledger.clear()
  })
  expect(verdicts(lib(misses(20)), typed)).toEqual(['passed', 'no ledger'])
})

test('an error fails with floors or without, and floors can be required', () => {
  expect(verdicts(erring(lib([])), nothingStored(), { checks: ['errors'] })).toEqual(['tool errors'])
  expect(verdicts(lib([]), nothingStored(), { requireFloors: true })).toEqual(['floors required', 'floors required'])
})

test('a population with no floors still fails for a changed corpus', () => {
  expect(verdicts(measured({ lib: { of: 9, missed: [], version: 'v2' } }, { population: 'new' }), stored)[0]).toBe(
    'changed basis',
  )
})

test.for([{ typo: { floor: 1 } }, { 'recall.method': { ceiling: 3 } }, { errors: { ceiling: 1 } }])(
  'a floor that no test could check fails: %j',
  (entries) => {
    const typed = edited(stored, (set) => Object.assign(set.populations.mine, entries))
    expect(verdicts(lib(misses(20)), typed)).toEqual(['unknown metric', 'unknown metric'])
  },
)

test('what has floors in this profile and did not run is a gap', () => {
  const suite = { populations: ['mine'], ran: ['mine'], set: undefined }
  const codes = (each, floors = stored.floors) => gapsOf(floors, each, 'fast').map(({ code }) => code)
  expect(codes(suite)).toEqual([])
  expect(codes(undefined)).toEqual(['no suite'])
  expect(codes(undefined, { ...stored.floors, profiles: ['full'] })).toEqual([])
  expect(codes({ ...suite, profiles: ['full'] })).toEqual(['other profile'])
  expect(codes({ ...suite, ran: [] })).toEqual(['not run'])
  expect(codes({ ...suite, populations: ['other'], ran: ['other'] })).toEqual(['no population'])
  const [set] = stored.floors.sets
  expect(codes(undefined, { sets: [{ ...set, profile: 'full' }] })).toEqual([])
  expect(codes({ ...suite, set }, { sets: [set, { ...set, versions: '4', populations: { later: {} } }] })).toEqual([])
})

test('a release is held to its previous arm, whose errors alone can be waived', () => {
  const codes = (previous, next) =>
    ['recall.method', 'errors', 'nothing lost'].map(
      (check) => verdictOf(judgeAgainstPrevious(next, previous), check).code ?? 'passed',
    )
  const waiving = (metric) => ({ waivers: { [metric]: 'intended' } })
  expect(codes(lib(['a']), lib(['b']))).toEqual(['regressed', 'passed', 'lost'])
  expect(codes(lib(['a']), lib(['b'], waiving('recall.method')))).toEqual(['passed', 'passed', 'passed'])
  expect(codes(erring(lib([])), lib([]))[1]).toBe('tool errors')
  expect(codes(erring(lib([])), lib([], waiving('errors')))[1]).toBe('passed')
  expect(codes(erring(lib([])), erring(lib([], waiving('errors'))))[1]).toBe('tool errors')
  const unhandled = lib([], {
    metrics: { 'recall.method': { absent: 'no such language' }, errors: { count: 0, better: 'lower' } },
  })
  expect(codes(unhandled, lib(['a']))).toEqual(['not compared', 'passed', 'not compared'])
})

test('a timing fails when it is slower, or when an error kept it from being taken', () => {
  const timed = (startup, errors = 0) => lib([], { metrics: { startup, errors: { count: errors, better: 'lower' } } })
  const code = (next) => verdictOf(judgeAgainstPrevious(next, timed({ value: 9, unit: 'ms' })), 'startup').code
  expect(code(timed({ value: 20, unit: 'ms', verdict: 'slower' }))).toBe('regressed')
  expect([code(timed({ absent: 'not timed' }, 1)), code(timed({ absent: 'not timed' }))]).toEqual(['tool errors', 'not compared'])
})

const reportOf = (...measurements) =>
  buildReport({
    profile: 'fast',
    environment: {},
    unmeasured: [],
    measured: measurements.map((measurement) => ({ measurement })),
  })
const diff = (earlier, later) => judgeAgainstReport(later, earlier).verdict

test('two release reports are compared by their next arms', () => {
  const release = (previous, next) => reportOf(lib(misses(previous), { arm: 'previous' }), lib(misses(next), { arm: 'next' }))
  expect(diff(release(0, 0), release(100, 100))).toBe('regressed')
  expect(diff(release(0, 100), release(100, 100))).toBe('passed')
})

test('what is no longer measured is a regression, and no waiver of a release covers one between reports', () => {
  expect(diff(reportOf(lib([]), lib([], { population: 'index' })), reportOf(lib([])))).toBe('regressed')
  const waiving = reportOf(lib(['a'], { waivers: { 'recall.method': 'intended' } }))
  expect(judgeAgainstReport(waiving, reportOf(lib([]))).measured[0].comparison.regressions[0].waived).toBeUndefined()
})

test('a report that left findings out without a trace gives no answer, on either side', () => {
  const [whole, cut] = [reportOf(lib([])), reportOf(lib([], { findingsOmitted: 1 }))]
  expect([diff(whole, cut), diff(cut, whole)]).toEqual(['findings missing', 'findings missing'])
})

test('reports with nothing in common give no answer', () => {
  expect(diff(reportOf(lib([])), reportOf(lib([], { rules: {} })))).toBe('nothing compared')
})

test('a loss past the last finding that a report keeps in full is found', () => {
  const long = (last) => reportOf(lib([...misses(50_001), last], {}, 60_000))
  const [earlier, later] = [long('a'), long('b')]
  expect(judgeAgainstReport(later, earlier).measured[0].comparison.regressions).toMatchObject([{ lost: [{ name: 'b' }] }])
})

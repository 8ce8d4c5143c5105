import { expect, test } from 'vitest'
import {
  accepting,
  edited,
  measured,
  misses,
  ofFirstRelease,
  recorded,
  saved,
  updated,
  updating,
  verdicts,
} from '../../test/support/measurements.js'
import { baselineOf } from '../compare/baseline.js'
import { compare } from '../compare/compare.js'
import { audit } from '../floors/audit.js'
import { entriesOf } from '../model/known.js'
import { wordVerdict } from '../report/messages/verdict.js'
import { judgeAgainstFloors } from './against-floors.js'

const lib = (missed, of = 200, rest = {}) => measured({ lib: { of, missed } }, rest)
const current = recorded(lib(misses(20)))
const older = ofFirstRelease(current)
const comparison = (measurement, stored) => judgeAgainstFloors(measurement, stored).comparison
const entry = ({ floors }, id = 'recall.method') => floors.sets[0].populations.mine[id]
const lines = ({ ledger }) => [...entriesOf([...ledger.values()][0])].length

/** Marks the findings whose names start with n as ones that only revision 2 produces. */
function withNewer(measurement) {
  for (const finding of measurement.findings) if (finding.name.startsWith('n')) finding.since = 2
  return measurement
}

function withLines(measurement, wrong) {
  const findings = wrong.map((name) => ({ metric: 'lines', what: 'misplaced', source: 'lib', file: 'a.py', name }))
  const metrics = { ...measurement.metrics, lines: { count: 180 - wrong.length, of: 180 } }
  return { ...measurement, metrics, findings: [...measurement.findings, ...findings] }
}

test('a metric with no floor is skipped, and its findings are held once -u records both', () => {
  const checks = ['lines', 'nothing lost']
  const now = withLines(lib(misses(20)), ['x'])
  expect(verdicts(now, current, { checks, requireFloors: true })).toEqual(['no floor', 'passed'])
  expect(comparison(now, current).regressions).toEqual([])
  const after = updated(current, now)
  expect([entry(after, 'lines').floor, lines(after)]).toEqual([98, 21])
  expect(verdicts(withLines(lib(misses(20)), ['y']), after, { checks })).toEqual(['passed', 'lost'])
})

test('a finding is held if any floor takes it in, or if its metric can have none', () => {
  const index = (recall, missed) =>
    lib(missed, 200, { metrics: { 'recall.method': recall, 'recall-all.method': { count: 1, of: 200 } } })
  const stored = recorded(index({ absent: 'it holds no file' }, []))
  expect(verdicts(index({ count: 1, of: 2 }, ['x']), stored)).toEqual(['no floor', 'lost'])
  const stray = lib(misses(20))
  stray.findings.push({ metric: 'seen', what: 'oddity', source: 'lib', file: 'a.py', name: 'x' })
  expect(verdicts(stray, current)[1]).toBe('lost')
})

test('a finding of newer scoring is lost only to floors of that scoring', () => {
  const now = withNewer(lib([...misses(20), 'n1'], 201))
  expect(verdicts(now, older)).toEqual(['passed', 'passed'])
  expect(verdicts(now, current)).toEqual(['passed', 'lost'])
  const upgraded = updated(older, now)
  expect(upgraded.floors).toMatchObject({ format: 2, sets: [{ scoring: { mine: 2 } }] })
  expect(entry(upgraded)).toEqual({ floor: 89, count: 180, of: 201 })
  expect(verdicts(withNewer(lib([...misses(20), 'n1', 'n2'], 201)), upgraded)[1]).toBe('lost')
})

test("a newer finding does not use up the ledger's line for an older one of the same key", () => {
  const now = lib(['m0', ...misses(20)], 201)
  now.findings[0].since = 2
  expect(verdicts(now, older)[1]).toBe('passed')
})

test.for([
  ['more findings', withNewer(lib([...misses(20), ...misses(50, 'n')], 250)), -18],
  ['a smaller denominator', lib(misses(20), 100), -10],
])('scoring that breaks a floor by %s is blamed, fails nothing, and needs accept --reason', ([, now, share]) => {
  expect(verdicts(now, older)).toEqual(['upgrade', 'passed'])
  expect(comparison(now, older)).toMatchObject({ moves: [{ blame: { tool: 0, scoring: share } }], regressions: [] })
  expect(wordVerdict(judgeAgainstFloors(now, older), 'recall.method').message).toMatch(/points from the scoring.*--reason/)
  expect(updated(older, now)).toBe('below a floor on a new basis')
  expect(accepting(older, now)).toEqual(['floor'])
  const taken = accepting(older, now, { reason: 'upgrade' })
  expect(verdicts(now, taken)).toEqual(['passed', 'passed'])
  expect(audit(older, taken).loosened).toMatchObject([{ code: 'lowered', reason: 'upgrade' }])
  expect(verdicts(now, current)[0]).toBe('out of bounds')
})

test("older floors still hold the tool's own losses, whatever the scoring mended", () => {
  const now = withNewer(lib([...misses(10), ...misses(15, 'x'), 'n1'], 201))
  expect(verdicts(now, older)).toEqual(['out of bounds', 'lost'])
  expect(comparison(now, older).moves[0].blame.tool).toBe(-7.5)
  expect(updated(older, now)).toBe('failing on a new basis')
  expect(accepting(older, now, { reason: 'upgrade' })).toEqual(['tool alone'])
  expect(comparison(lib(misses(30)), older).moves[0].blame).toEqual({ tool: -5 })
  expect(comparison(lib(misses(45), 225), older).moves[0].blame).toEqual({ tool: -10 })
})

test('a loss that only the older scoring sees leaves no line behind when -u upgrades a reporting ledger', () => {
  const now = lib(misses(20), 200, {
    formerFindings: [{ metric: 'recall.method', what: 'missing method', source: 'lib', file: 'a.py', names: ['former'] }],
  })
  expect(verdicts(now, older)[1]).toBe('lost')
  expect(lines(updating(older, [now], { ledger: 'report' }))).toBe(20)
})

test('a gain on older floors is not credited to the tool, nor denied it', () => {
  expect(comparison(lib(misses(10)), older).moves[0].blame).toEqual({ scoring: 5 })
})

test('a track that was not recounted is excused for its newer findings alone', () => {
  const track = { track: 'resolution' }
  expect(verdicts(lib(misses(20), 100, track), older)[0]).toBe('out of bounds')
  expect(verdicts(withNewer(lib([...misses(20), ...misses(50, 'n')], 250, track)), older)[0]).toBe('upgrade')
})

test('a ratio of nothing right may become absent under newer scoring, and no other', () => {
  const absent = lib([], 200, { metrics: { 'recall.method': { absent: 'none listed' } } })
  const zero = recorded(lib(misses(5), 5))
  expect([ofFirstRelease(zero), zero, older].map((stored) => verdicts(absent, stored)[0])).toEqual([
    'upgrade',
    'became absent',
    'became absent',
  ])
  expect(comparison(absent, ofFirstRelease(zero)).regressions.map(({ metric }) => metric)).not.toContain('recall.method')
})

test('a typed floor that newer scoring breaks fails, says why, and can be accepted', () => {
  const typed = (format) =>
    saved({
      floors: {
        format,
        sets: [{ reference: 'cpython', versions: '3', populations: { mine: { 'recall.method': { floor: 89 } } } }],
      },
      ledger: new Map(),
    })
  const now = withNewer(lib([...misses(20), ...misses(50, 'n')], 250))
  expect(wordVerdict(judgeAgainstFloors(now, typed(1)), 'recall.method')).toMatchObject({
    status: 'failed',
    message: expect.stringContaining('The cause is our scoring'),
  })
  expect(entry(accepting(typed(1), now, { reason: 'upgrade' })).floor).toBe(71)
  expect(accepting(typed(2), now, { reason: 'upgrade' })).toEqual(['same denominator'])
  expect(accepting(typed(1), lib(misses(70), 250), { reason: 'upgrade' })).toEqual(['same denominator'])

  const absent = lib([], 200, { metrics: { 'recall.method': { absent: 'no longer guessed', since: 2 } } })
  const message = (format) => wordVerdict(judgeAgainstFloors(absent, typed(format)), 'recall.method').message
  expect(message(1)).toContain('The cause is our scoring')
  expect(message(2)).toContain('If that is intended')
  expect(entry(accepting(typed(1), absent, { reason: 'upgrade' }))).toBeUndefined()
})

test('what newer scoring adds to a skip does not make it wider', () => {
  const now = lib(misses(20), 200, { skipped: { private: { count: 3, kinds: {}, since: { 2: 3 } } } })
  expect([older, current].map((stored) => verdicts(now, stored)[0])).toEqual(['passed', 'changed basis'])
})

test('a population that -u could not measure stays on its older scoring', () => {
  const rival = (missed) => withNewer(lib(missed, 200, { population: 'rival' }))
  const upgraded = updated(ofFirstRelease(recorded(lib(misses(20)), rival([]))), lib(misses(20), 200, { version: '3.12.0' }))
  expect(upgraded.floors.sets[1].scoring).toEqual({ mine: 2, rival: 1 })
  expect(verdicts({ ...rival(['n1']), reference: { name: 'cpython', version: '3.12.0' } }, upgraded)[1]).toBe('passed')
})

test('a file that parses for the first time is never lost and breaks no floor, and -u starts to hold it', () => {
  const stored = recorded(lib(misses(20), 200, { rejected: [{ source: 'lib', file: 'new.py', reason: 'syntax error' }] }))
  const hard = lib([...misses(20), ...misses(50, 'new.py x')], 250)
  expect(verdicts(hard, stored)).toEqual(['upgrade', 'passed'])
  expect(comparison(hard, stored)).toMatchObject({ moves: [{ blame: { tool: 0, reference: -18 } }], regressions: [] })
  expect(verdicts(lib([...misses(30), ...misses(50, 'new.py x')], 250), stored)).toEqual(['out of bounds', 'lost'])
  const after = updated(stored, lib([...misses(20), 'new.py x'], 250))
  expect(after.floors.sets[0].rejected).toBeUndefined()
  expect(verdicts(lib([...misses(20), 'new.py y'], 250), after)[1]).toBe('lost')
})

test('on older floors, a file that parses for the first time is due to the reference only if that is another version', () => {
  const stored = ofFirstRelease(
    recorded(lib(misses(20), 200, { rejected: [{ source: 'lib', file: 'new.py', reason: 'syntax error' }] })),
  )
  const blame = (version) => comparison(lib([...misses(20), ...misses(50, 'new.py x')], 250, { version }), stored).moves[0].blame
  expect([blame('3.11.7'), blame('3.12.0')]).toEqual([
    { tool: 0, scoring: -18 },
    { tool: 0, reference: -18 },
  ])
})

test('a report of the first release is a baseline under the same rules', () => {
  const first = baselineOf(lib(misses(20), 200, { scoring: undefined }), 'baseline')
  const now = withLines(withNewer(lib([...misses(20), ...misses(50, 'n')], 250)), ['x'])
  expect(compare(first, now).regressions).toEqual([])
  expect(compare(first, withNewer(lib([...misses(21), 'n1']))).regressions).toMatchObject([{ lost: [{ name: 'm20' }] }])
})

test('a miss that is now found in the wrong place is no loss, once for each miss', () => {
  const stored = recorded(withLines(lib(misses(20)), []))
  const misplaced = (missed, wrong) => {
    const now = withLines(lib(missed), wrong)
    for (const finding of now.findings) if (finding.metric === 'lines') finding.insteadOf = 'missing method'
    return now
  }
  const mended = misplaced(misses(19), ['m19'])
  expect(verdicts(mended, stored)[1]).toBe('passed')
  expect(verdicts(mended, updated(stored, mended))[1]).toBe('passed')
  for (const now of [misplaced(misses(20), ['m19']), misplaced(misses(19), ['m19', 'm19']), misplaced(misses(19), ['other'])])
    expect(comparison(now, stored).drift.lost).toHaveLength(1)
})

test('a scoring revision that was lowered by hand is caught', () => {
  const byHand = edited(current, (set) => Object.assign(set, { scoring: undefined }))
  expect(audit(current, byHand).loosened).toMatchObject([{ code: 'record removed' }])
})

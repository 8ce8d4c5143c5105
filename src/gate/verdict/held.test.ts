import { expect, test } from 'vitest'
import { accepting, edited, measured, misses, recorded, updated, verdicts } from '../../../test/support/measurements.js'
import { entriesOf } from '../../model/known.js'
import { wordVerdict } from '../../report/messages/verdict.js'
import { audit } from '../floors/audit.js'
import { judgeAgainstFloors } from './against-floors.js'

const lib = (missed, of = 200, rest = {}) => measured({ lib: { of, missed } }, rest)
const current = recorded(lib(misses(20)))
const comparison = (measurement, stored) => judgeAgainstFloors(measurement, stored).comparison
const entry = ({ floors }, id = 'recall.method') => floors.sets[0].populations.mine[id]
const lines = ({ ledger }) => [...entriesOf([...ledger.values()][0])].length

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

test('an invention fails though its metric has no floor, and mending the last one does not', () => {
  const inventing = (id, names) => {
    const now = lib(misses(20))
    now.metrics[id] = names.length > 0 ? { count: 0, of: names.length } : { absent: 'none listed' }
    now.findings.push(...names.map((name) => ({ metric: id, what: 'invented', source: 'lib', file: 'no-such.py', name })))
    return now
  }
  for (const id of ['precision.enum', 'call-precision.go', 'caller-precision']) {
    const checks = [id, 'nothing lost']
    expect(verdicts(inventing(id, ['x']), current, { checks })).toEqual(['no floor', 'lost'])
    expect(lines(updated(current, inventing(id, ['x'])))).toBe(20)
    const known = accepting(current, inventing(id, ['x']))
    expect(verdicts(inventing(id, []), known, { checks })).toEqual(['absent', 'passed'])
    expect(comparison(inventing(id, []), known).regressions).toEqual([])
    expect(verdicts(inventing(id, ['x']), updated(known, inventing(id, [])), { checks })[1]).toBe('lost')
  }
})

test('a metric that was held and becomes absent is a loss, which takes --lower and a reviewer', () => {
  const stored = recorded(withLines(lib(misses(20)), []))
  const now = lib(misses(20))
  now.metrics.lines = { absent: 'the tool gives no lines' }
  expect(verdicts(now, stored, { checks: ['lines'] })).toEqual(['became absent'])
  expect(entry(updated(stored, now), 'lines').floor).toBe(99)
  expect(accepting(stored, now, { reason: 'please' })).toEqual(['lost metric'])
  const taken = accepting(stored, now, { reason: 'faster', lower: true })
  expect(audit(stored, taken).loosened).toMatchObject([{ code: 'removed', reason: 'faster', isTradeOff: true }])
})

test('every new finding is named when the corpus changes, those in edited files first', () => {
  const corpus = (missed, hashes) => measured({ lib: { of: 200, missed, version: JSON.stringify(hashes), hashes } })
  const stored = recorded(corpus(['known'], { 'a.py': 'aa', 'b.py': 'bb' }))
  const hashes = { '0.py': '00', 'a.py': 'a2', 'b.py': 'bb' }
  for (const elsewhere of [[], ['b.py f7']]) {
    const now = corpus([...misses(30, '0.py n'), 'known', 'f123', ...elsewhere], hashes)
    const { message } = wordVerdict(judgeAgainstFloors(now, stored), 'nothing lost')
    expect(message).toMatch(
      /In edited files.*\n1 method lost:\n {2}a\.py {2}f123\nIn added files:\n30 methods missing:\n {2}0\.py {2}n0/,
    )
    expect(message).not.toContain('a.py  known')
  }
})

test.for(['CPython', 'python', 'cpython '])('floors for the reference %j are an error, typed or recorded', (reference) => {
  const misnamed = edited(current, (set) => Object.assign(set, { reference }))
  expect(() => verdicts(lib([]), misnamed)).toThrow(/python\.json:5:20: .*Write "cpython"/)
})

test('floors that a run recorded on another reference are only not enforced', () => {
  const onApple = recorded(lib([], 200, { reference: { name: 'apple-clang', version: '15.0.0' } }))
  expect(verdicts(lib([]), onApple)).toEqual(['not enforced', 'not enforced'])
})

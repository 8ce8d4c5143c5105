import { describe, expect, test } from 'vitest'
import {
  accepting,
  edited,
  measured,
  misses,
  ofFirstRelease,
  recorded,
  saved,
  updated,
  verdicts,
} from '../../../test/support/measurements.js'
import { SCORING_REVISION } from '../../model/measurement.js'
import { wordVerdict } from '../../report/messages/verdict.js'
import { baselineOf } from '../compare/baseline.js'
import { compare } from '../compare/compare.js'
import { audit } from '../floors/audit.js'
import { judgeAgainstFloors } from './against-floors.js'

const lib = (answer, missed, rest, of = 200) => measured({ lib: { of, missed, answer } }, rest)
const first = lib('same', misses(20))
const stored = recorded(first)
const entry = ({ floors }, id = 'recall.method') => floors.sets.at(-1).populations.mine[id]
const message = (measurement, floors, check = 'nothing lost') =>
  wordVerdict(judgeAgainstFloors(measurement, floors), check).message
const faults = (before, now) => audit(before, now).loosened.filter(({ reason, isTradeOff }) => !reason || isTradeOff)

describe.for([
  ['newer scoring', { scoring: SCORING_REVISION + 1 }, 'scoring'],
  ['a patch of the reference', { version: '3.11.9' }, 'reference'],
  ['a minor version of it', { version: '3.14.0' }, 'reference'],
  ['a version that no set covers', { version: '4.0.0' }, 'reference'],
])('under %s', ([, upgrade, cause]) => {
  const harsher = (answer) => lib(answer, misses(70, 'renamed'), upgrade, 250)

  test('the same answers pass whatever their findings, -u records them, and check --base agrees', () => {
    const now = harsher('same')
    expect(verdicts(now, stored)).toEqual(['upgrade', 'passed'])
    expect(judgeAgainstFloors(now, stored).comparison).toMatchObject({
      moves: [{ blame: { tool: 0, [cause]: -18 } }],
      regressions: [],
    })
    expect(message(now, stored, 'recall.method')).toMatch(/the tool is not at fault .* run -u$/)
    const after = updated(stored, now)
    expect(entry(after)).toMatchObject({ floor: 71, was: 89, reason: expect.stringContaining('the same answers') })
    expect(verdicts(now, after)).toEqual(['passed', 'passed'])
    expect(faults(stored, after)).toEqual([])
    expect(verdicts(lib('other', misses(71, 'renamed'), upgrade, 250), after)[1]).toBe('lost')
    if (cause === 'reference') expect(verdicts(first, after)).toEqual(['passed', 'passed'])
  })

  test('other answers fail on any new finding, and no reason takes them past a floor', () => {
    const swapped = lib('other', [...misses(10), 'x'], upgrade)
    expect(verdicts(swapped, stored)).toEqual(['passed', 'lost'])
    expect(message(swapped, stored)).toContain("Both the tool's answers and")
    const after = updated(stored, swapped)
    expect(verdicts(swapped, after === 'failing on a new basis' ? stored : after)[1]).toBe('lost')
    expect(accepting(stored, lib('other', misses(40), upgrade), { reason: 'upgrade' })).toHaveLength(1)
    expect(verdicts(lib('other', misses(10), upgrade), stored)).toEqual(['passed', 'passed'])
  })

  test('each source is judged by its own hash', () => {
    const both = (answer, missed, inOurs, rest) =>
      measured({ ours: { of: 100, missed: inOurs, answer: 'same' }, theirs: { of: 100, missed, answer } }, rest)
    const floors = recorded(both('same', [], []))
    expect(verdicts(both('other', [], misses(30), upgrade), floors)).toEqual(['upgrade', 'passed'])
    const lossy = both('other', misses(4, 'x'), misses(30), upgrade)
    expect(verdicts(lossy, floors)).toEqual(['out of bounds', 'lost'])
    const { moves, drift } = judgeAgainstFloors(lossy, floors).comparison
    expect([moves[0].blame, drift.lost.length]).toEqual([{ tool: -2, [cause]: -15 }, 4])
  })

  test('a metric may become absent for the same answers only', () => {
    const absent = (answer) => lib(answer, [], { ...upgrade, metrics: { 'recall.method': { absent: 'none' } } })
    expect([verdicts(absent('same'), stored)[0], verdicts(absent('other'), stored)[0]]).toEqual(['upgrade', 'became absent'])
    const after = updated(stored, absent('same'))
    expect([entry(after), faults(stored, after)]).toEqual([undefined, []])
  })

  test('a floor that was raised by hand is not excused', () => {
    for (const raised of [{ floor: 95 }, { floor: 95, count: 180, of: 200 }]) {
      const typed = edited(stored, (set) => Object.assign(set.populations.mine, { 'recall.method': raised }))
      expect(verdicts(lib('same', misses(20), upgrade), typed)[0]).toBe('out of bounds')
    }
  })

  test('a baseline report is read in the same way', () => {
    const regressions = (answer) => compare(baselineOf(first, 'baseline'), harsher(answer)).regressions.length
    expect([regressions('same'), regressions('other')]).toEqual([0, 1])
  })
})

test('with no upgrade, an equal hash excuses nothing', () => {
  expect(verdicts(lib('same', misses(30)), stored)).toEqual(['out of bounds', 'lost'])
})

test('newer scoring may drop a metric, which another reference version cannot', () => {
  const without = (upgrade) => lib('same', [], { ...upgrade, metrics: { other: { count: 1, of: 1 } } })
  const rescored = without({ scoring: SCORING_REVISION + 1 })
  expect([verdicts(rescored, stored)[1], verdicts(without({ version: '3.12.0' }), stored)[1]]).toEqual([
    'passed',
    'unknown metric',
  ])
  expect(entry(updated(stored, rescored))).toBeUndefined()
})

test('-u keeps no hash of answers that lose something, nor an old one that would no longer pass', () => {
  const later = (answer, missed) => lib(answer, missed, { scoring: SCORING_REVISION + 1 })
  expect(verdicts(later('lossy', misses(21)), updated(stored, lib('lossy', misses(21))))[1]).toBe('lost')
  const afterSwap = updated(stored, lib('swap', [...misses(19), 'x']))
  expect(verdicts(later('same', misses(20)), afterSwap)[1]).toBe('lost')
  expect(accepting(afterSwap, later('swap', misses(40)), { reason: 'upgrade' })).toEqual(['same denominator'])
})

describe('a file that a new version parses for the first time', () => {
  const rejecting = (file) => [{ source: 'lib', file, reason: 'syntax error' }]
  const floors = recorded(measured({ lib: { of: 200, missed: misses(20) } }, { rejected: rejecting('new.py') }))
  const newer = (missed, rest) => measured({ lib: { of: 250, missed: [...missed, 'new.py x'] } }, { version: '3.14.0', ...rest })

  test("is no change in the tool's answers, and is held against a tool that did change", () => {
    expect([verdicts(newer(misses(20)), floors)[1], verdicts(newer(misses(19)), floors)[1]]).toEqual(['passed', 'lost'])
  })

  test('is not held where the hashes cannot tell, though the other files are', () => {
    const unknown = (missed) => verdicts(newer(missed, { rejected: rejecting('a.py') }), floors)[1]
    expect([unknown([]), unknown(['b.py y'])]).toEqual(['passed', 'lost'])
  })
})

test('a version that no set covers fails under requireReference until it is recorded', () => {
  const now = lib('same', misses(20), { version: '4.0.0' })
  expect(verdicts(now, stored, { requireFloors: true })).toEqual(['passed', 'floors required'])
  expect(verdicts(now, updated(stored, now), { requireFloors: true })).toEqual(['passed', 'passed'])
})

describe('floors with no hash', () => {
  const older = ofFirstRelease(stored)
  const STEP = /the upgrade may be the cause.*unchanged, run: .*vitest-recall accept --reason "upgrade"$/

  test('hold as they stand, and -u records a run that passes', () => {
    expect(verdicts(first, older)).toEqual(['passed', 'passed'])
    expect(updated(older, first).floors).toEqual(stored.floors)
    expect(updated(older, lib('same', misses(21)))).toBe('failing on a new basis')
  })

  test.for([
    ['other findings', lib('same', misses(70, 'renamed'))],
    ['other counts', lib('same', misses(20), {}, 100)],
    ['an absent metric', lib('same', [], { metrics: { 'recall.method': { absent: 'none' } } })],
    ['a metric that has gone', lib('same', [], { metrics: { calls: { count: 1, of: 2 } } })],
    ['a ratio that is now a count', lib('same', [], { metrics: { 'recall.method': { count: 3, better: 'lower' } } })],
    ['other rules', lib('same', misses(40), { rules: { scope: 'top' } })],
    ['a wider skip', lib('same', misses(40), { skipped: { private: { count: 3, kinds: {} } } })],
    ['another corpus and version', measured({ lib: { of: 200, missed: misses(40), version: 'v2' } }, { version: '4.0.0' })],
  ])('fail on %s, and the one step takes it', ([, now]) => {
    expect(message(now, older, 'recall.method')).toMatch(STEP)
    expect(accepting(older, now)).toContain('floor')
    const taken = accepting(older, now, { reason: 'upgrade' })
    expect(verdicts(now, taken, { checks: [...Object.keys(now.metrics), 'nothing lost'] })).not.toContainEqual(
      expect.stringMatching(/bounds|lost|became|unknown|changed/),
    )
    expect(faults(older, taken)).toEqual([])
  })

  test('give the step only once, and not to a file that was made to look old', () => {
    const lossy = lib('other', misses(40))
    expect(message(lossy, stored)).not.toMatch(STEP)
    expect(accepting(updated(older, first), lossy, { reason: 'upgrade' })).toEqual(['same denominator'])
    expect(faults(stored, accepting(older, lossy, { reason: 'upgrade' }))).toMatchObject([{ code: 'lowered' }])
  })

  test('that were typed give it in an older format only', () => {
    const sets = [{ reference: 'cpython', versions: '3', populations: { mine: { 'recall.method': { floor: 89 } } } }]
    const step = (format) =>
      accepting(saved({ floors: { format, sets }, ledger: new Map() }), lib('same', misses(40)), { reason: 'upgrade' })
    expect([entry(step(1)).floor, entry(step(2)).floor, step(3)]).toEqual([79, 79, ['same denominator']])
  })
})

test.for([{ scoring: { mine: 1 } }, { answers: undefined }])('check --base catches %j typed into a set', (edit) => {
  expect(
    faults(
      stored,
      edited(stored, (set) => Object.assign(set, edit)),
    ),
  ).toMatchObject([{ code: 'record removed' }])
})

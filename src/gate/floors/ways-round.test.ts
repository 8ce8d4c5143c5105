import { describe, expect, test } from 'vitest'
import {
  accepting,
  edited,
  measured,
  misses,
  nothingStored,
  ofFirstRelease,
  recorded,
  updated,
  updating,
  verdicts,
} from '../../../test/support/measurements.js'
import { judgeAgainstFloors } from '../verdict/against-floors.js'
import { withEvidentSuccessor } from '../verdict/successors.js'
import { audit } from './audit.js'
import { changedFiles } from './store.js'

const lib = (missed, rest, of = 200) => measured({ lib: { of, missed } }, rest)
const base = recorded(lib(misses(20)))
const floorsOf = ({ floors }) =>
  Object.fromEntries(Object.entries(floors.sets[0].populations).map(([name, entries]) => [name, entries['recall.method'].floor]))
const loosened = (before, now) =>
  audit(before, now).loosened.map(({ code, reason, isTradeOff }) => [code, reason, isTradeOff ?? false])

describe('a renamed population', () => {
  const renamed = (missed, population = 'renamed') => lib(missed, { population })

  test('keeps its floors and ledger, with no reason needed', () => {
    const taken = accepting(base, renamed(misses(21)))
    expect(floorsOf(taken)).toEqual({ renamed: 89 })
    expect(taken.floors.sets[0].scoring).toEqual({ renamed: base.floors.sets[0].scoring.mine })
    expect(audit(base, taken)).toMatchObject({ loosened: [], differences: [{ population: 'renamed', lost: [{ name: 'm20' }] }] })
  })

  test('is held to them by a run and by accept', () => {
    expect(verdicts(renamed(misses(180)), withEvidentSuccessor(base, ['renamed']))).toEqual(['out of bounds', 'lost'])
    expect(accepting(base, renamed(misses(180)), { reason: 'renamed' })).toEqual(['same denominator'])
  })

  test('is held to them by the audit, where it was dropped and then recorded afresh', () => {
    const two = recorded(lib(misses(20)), renamed([], 'rival'))
    const dropped = accepting(two, renamed([], 'rival'), { reason: 'gone' })
    const afresh = updated(dropped, renamed([], 'rival'), renamed(misses(180)))
    expect(loosened(two, afresh)).toEqual([['lowered', undefined, false]])
  })

  test('is told from others by its findings, which only accept does', () => {
    const two = recorded(lib(misses(20)), renamed(misses(100, 'x'), 'rival'))
    const now = [renamed(misses(100, 'x'), 'b'), renamed(misses(150, 'y'), 'c'), renamed(misses(20), 'a')]
    expect(withEvidentSuccessor(two, ['a', 'b', 'c'])).toBe(two)
    expect(updated(two, ...now)).toBe('replaced population')
    const taken = accepting(two, now)
    expect(floorsOf(taken)).toEqual({ a: 89, b: 49, c: 24 })
    expect(audit(two, taken)).toMatchObject({ loosened: [], differences: [{ lost: [] }, { lost: [] }] })
  })

  test('takes over from its like, though it lost nothing of a weaker one either', () => {
    const two = recorded(renamed(misses(100), 'a-weak'), renamed(misses(20), 'b-strong'))
    expect(floorsOf(accepting(two, renamed(misses(22)), { reason: 'gone' }))).toEqual({ renamed: 89 })
  })

  test('takes over one that is gone, and no second', () => {
    const two = recorded(lib(misses(20)), renamed(misses(20), 'rival'))
    expect(accepting(two, renamed(misses(20)))).toEqual(['floor'])
  })
})

describe('a changed corpus', () => {
  const hashes = { 'a.py': 'aa', 'b.py': 'bb' }
  const corpus = (missed, now, of = 200, name = 'lib') =>
    measured({ [name]: { of, missed, version: JSON.stringify(now), hashes: now } })
  const stored = recorded(corpus(misses(20), hashes))
  const touched = { ...hashes, 'b.py': 'b2' }
  const comparison = (now) => judgeAgainstFloors(now, stored).comparison

  test("a loss in a file that did not change is the tool's, and needs a reason", () => {
    const now = corpus([...misses(21), 'b.py other'], touched)
    expect(verdicts(now, stored)).toEqual(['changed basis', 'lost'])
    expect(comparison(now)).toMatchObject({
      compared: 1,
      drift: { lost: [{ name: 'm20' }] },
      moves: [{ blame: { tool: -0.5, corpus: -0.5 } }],
    })
    expect(accepting(stored, now)).toEqual(['losses with a new basis'])
    expect(audit(stored, accepting(stored, now, { reason: 'known' })).lossReasons).toEqual([
      { population: 'mine', reason: 'known' },
    ])
  })

  test('a finding in the file that changed is not, and a gain elsewhere is credited', () => {
    const now = corpus([...misses(18), 'b.py other'], touched)
    expect(comparison(now).moves[0].blame).toEqual({ tool: 1, corpus: -0.5 })
    expect(floorsOf(accepting(stored, now))).toEqual({ mine: 89 })
  })

  test('no reason takes losses past the floor, even where an easier corpus makes up for them', () => {
    expect(accepting(stored, corpus(misses(40), touched), { reason: 'new corpus' })).toEqual(['tool alone'])
    expect(accepting(stored, corpus(misses(40), touched, 2000), { reason: 'new corpus' })).toEqual(['tool alone'])
  })

  test('a file is followed when it moves, and when its source is renamed', () => {
    const moved = corpus(misses(21, 'src/a.py m'), { 'src/a.py': 'aa', 'b.py': 'bb' })
    for (const now of [moved, corpus(misses(21), hashes, 200, 'renamed')])
      expect(comparison(now).drift).toMatchObject({ lost: [{ name: 'm20' }], gained: [] })
  })

  test('a reviewer is not shown its findings as lost and gained then', () => {
    const renamed = accepting(stored, corpus(misses(21), hashes, 200, 'renamed'), { reason: 'known' })
    expect(audit(stored, renamed).differences).toMatchObject([{ lost: [{ source: 'renamed', name: 'm20' }], gained: [] }])
  })

  test('floors with no hashes do not compare that source, and -u adds them', () => {
    const old = ofFirstRelease(stored)
    expect(judgeAgainstFloors(corpus(misses(21), touched), old).comparison.drift.lost).toEqual([])
    expect(updated(old, corpus(misses(20), hashes)).hashes).toEqual(stored.hashes)
  })

  test('the hashes are written only when the corpus changes, and their removal is caught', () => {
    const written = (after) => new Map(changedFiles({ root: '.', floors: '.' }, 'python', stored, after))
    expect([...written(updated(stored, corpus([], hashes))).keys()]).toEqual(['python.ledger', 'python.json'])
    expect(written(accepting(stored, corpus(misses(20), touched))).get('python.files')).toMatch(
      /^#.*\n\n.*\naa\ta.py\nb2\tb.py\n$/,
    )
    expect(
      loosened(
        stored,
        edited(stored, (_, each) => each.hashes.clear()),
      ),
    ).toEqual([['record removed', undefined, false]])
  })
})

describe("ledger: 'report'", () => {
  const report = { ledger: 'report' }
  const swapped = (rest) => lib([...misses(19), 'other'], rest)
  const reporting = updating(nothingStored(), [lib(misses(20))], report)

  test('counts where the floors were recorded with it, or could not say', () => {
    expect([reporting, ofFirstRelease(base), base].map((each) => verdicts(swapped(), each, report)[1])).toEqual([
      'only reported',
      'only reported',
      'lost',
    ])
    expect(verdicts(swapped(), reporting)[1]).toBe('lost')
    expect(updating(ofFirstRelease(base), [swapped()], report).floors.ledger).toBe('report')
  })

  test('is added only by accept --reason, and dropped by -u', () => {
    expect(updating(base, [lib(misses(20))], report).floors.ledger).toBeUndefined()
    expect(accepting(base, lib(misses(20)), report)).toEqual(['ledger mode'])
    expect(loosened(base, accepting(base, swapped(), { ...report, reason: 'noisy' }))).toEqual([['ledger mode', 'noisy', false]])
    expect(updated(reporting, lib(misses(20))).floors.ledger).toBeUndefined()
  })

  test.for([report, { format: 1 }])('is caught when %j is typed in', (edit) => {
    expect(
      loosened(
        base,
        edited(base, (_, { floors }) => Object.assign(floors, edit)),
      ),
    ).toEqual([['ledger mode', undefined, false]])
  })

  test('lets -u record a new minor version, without the loss', () => {
    const now = swapped({ version: '3.12.0' })
    const after = updating(reporting, [now], report)
    expect(after.floors.sets.map(({ versions }) => versions)).toEqual(['3', '3.12'])
    expect(verdicts(now, after, report)[1]).toBe('only reported')
  })
})

describe('a first -u', () => {
  const rejecting = (count, reason = 'syntax error', rest = {}) =>
    lib([], { rejected: misses(count, 'file').map((file) => ({ source: 'lib', file, reason })), ...rest })

  test('refuses where over a quarter of the 8 files are rejected, until accept', () => {
    expect(floorsOf(recorded(rejecting(2)))).toEqual({ mine: 99 })
    expect(recorded(rejecting(3))).toBe('too many rejected')
    expect(floorsOf(updated(accepting(nothingStored(), rejecting(3)), rejecting(3)))).toEqual({ mine: 99 })
  })

  test('refuses where the parser crashed, on a new major version too', () => {
    expect(recorded(rejecting(1, 'parser crashed'))).toBe('parser crashed')
    expect(updated(base, rejecting(1, 'parser crashed', { version: '4.0.0' }))).toBe('changed basis')
  })
})

describe('accept --lower', () => {
  const tradeOff = { lower: true, reason: 'a new parser' }
  const lowered = accepting(base, lib(misses(40)), tradeOff)

  test('records the old floor, and the audit calls it a trade-off', () => {
    expect(lowered.floors.sets[0].populations.mine['recall.method']).toEqual({
      ...{ floor: 79, count: 160, of: 200 },
      ...{ was: 89, reason: 'a new parser', loweredFrom: 89 },
    })
    expect(loosened(base, lowered)).toEqual([['lowered', 'a new parser', true]])
    expect(loosened(base, updated(lowered, lib(misses(30))))).toEqual([['lowered', 'a new parser', true]])
  })

  test('is not hidden by a new corpus in the same change, and does not taint a later one', () => {
    const harder = measured({ lib: { of: 200, missed: misses(40) }, extra: { of: 20, missed: misses(20) } })
    const both = accepting(lowered, harder, { reason: 'harder' })
    expect(loosened(base, both)).toEqual([['lowered', 'harder', true]])
    expect(loosened(lowered, both)).toEqual([['lowered', 'harder', false]])
  })

  test('is a trade-off again when it goes past the same floor a second time', () => {
    const again = () => updated(accepting(updated(lowered, lib(misses(30))), lib(misses(40)), tradeOff), lib(misses(30)))
    expect(loosened(again(), accepting(again(), lib(misses(40)), tradeOff))).toEqual([['lowered', 'a new parser', true]])
  })

  test('is no excuse once its mark is taken off', () => {
    const unmarked = edited(lowered, (set) => delete set.populations.mine['recall.method'].loweredFrom)
    expect(loosened(base, unmarked)).toEqual([['lowered', undefined, false]])
  })
})

test('errors are neither accepted nor recorded', () => {
  const erring = lib([], { metrics: { 'recall.method': { count: 200, of: 200 }, errors: { count: 1, better: 'lower' } } })
  expect(accepting(base, erring, { lower: true, reason: 'please' })).toEqual(['tool errors'])
  expect(updated(base, erring)).toBe('tool errors')
  expect(floorsOf(updated(base, erring, lib([], { population: 'rival' })))).toEqual({ mine: 89, rival: 99 })
})

test('a mistyped metric is refused, and a recorded one that has gone needs a reason', () => {
  const withEntry = (entry) => edited(base, (set) => Object.assign(set.populations.mine, { other: entry }))
  expect(accepting(withEntry({ floor: 5 }), lib(misses(20)), { reason: 'typo' })).toEqual(['unknown metric'])
  expect(updated(withEntry({ floor: 5 }), lib(misses(20)))).toBe('unknown metric')
  expect(accepting(withEntry({ floor: 5, count: 1, of: 9 }), lib(misses(20)))).toEqual(['floor'])
})

test('-u keeps the counts of a drop above the floor, and a profile that the suite has left', () => {
  const after = updating(base, [lib(misses(21))], { profiles: ['full'] })
  expect(after.floors).toEqual(base.floors)
})

test('a rejected file that is typed in is listed, as it would excuse a loss', () => {
  const typed = edited(base, (set) => Object.assign(set, { rejected: { lib: ['a.py'] } }))
  expect(audit(base, typed).rejected).toEqual([{ source: 'lib', file: 'a.py' }])
})

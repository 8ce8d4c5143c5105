import { expect, test } from 'vitest'
import {
  accepting,
  edited,
  measured,
  misses,
  recorded,
  saved,
  updated,
  updating,
  verdicts,
} from '../../../test/support/measurements.js'
import { audit, mayReplace } from './audit.js'
import { changedFiles } from './store.js'

const lib = { of: 200, missed: misses(20) }
const base = recorded(measured({ lib }))
const withOther = recorded(measured({ lib }), measured({ lib }, { population: 'other' }))

const take = (stored, measurement, reason, populations = ['mine']) => accepting(stored, measurement, { reason, populations })

const loosened = (before, now) => audit(before, now).loosened.map(({ code, reason }) => [code, reason])

test('the reason for an earlier lowering does not cover a floor that is lowered by hand and then accepted', () => {
  const extra = { of: 20, missed: misses(20) }
  const main = take(base, measured({ lib, extra }), 'harder')
  const byHand = edited(main, (set) => Object.assign(set.populations.mine['recall.method'], { floor: 50 }))
  const branch = take(byHand, measured({ lib: { of: 200, missed: misses(80) }, extra }))
  expect(loosened(main, branch)).toEqual([['lowered', undefined]])
  const again = take(main, measured({ lib, extra, more: extra }), 'harder')
  expect(loosened(main, again)).toEqual([['lowered', 'harder']])
})

test('a ceiling may rise with a reason where the tool covers more, and only there', () => {
  const resolver = (count, of, wrong) =>
    measured({ lib }, { metrics: { 'top-1': { count, of }, 'bound-external': { count: wrong, better: 'lower' } } })
  const main = recorded(resolver(90, 100, 2))
  expect(take(main, resolver(90, 100, 3), 'please')).toEqual(['same denominator'])
  expect(take(main, resolver(900, 1000, 3))).toEqual(['floor'])
  expect(loosened(main, take(main, resolver(900, 1000, 3), 'imports'))).toEqual([['lowered', 'imports']])
})

test('a new reference version that sees more in the same files can be accepted, unless fewer are found', () => {
  const seesMore = (missed) => measured({ lib: { of: 240, missed: misses(missed) } }, { version: '3.12.1' })
  expect(loosened(base, take(base, seesMore(60), 'new syntax'))).toEqual([['lowered', 'new syntax']])
  expect(take(base, seesMore(70), 'new syntax')).toEqual(['tool alone'])
})

test('a dropped population leaves the sets of every version', () => {
  const taken = take(withOther, measured({ lib }, { version: '3.12.1' }), 'gone')
  expect(taken.floors.sets.map(({ populations }) => Object.keys(populations))).toEqual([['mine'], ['mine']])
  expect(audit(withOther, taken).loosened.every(({ reason }) => reason === 'gone')).toBe(true)
})

test('a version that reads other files is not recorded while a floored population is unmeasured', () => {
  const rejected = [{ source: 'lib', file: 'new.py', reason: 'syntax error' }]
  const main = recorded(measured({ lib }, { rejected }), measured({ lib }, { rejected, population: 'other' }))
  const newer = measured({ lib: { of: 210, missed: misses(20) } }, { version: '3.12.1' })
  expect(updating(main, [newer], { populations: ['mine', 'other'] })).toBe('unmeasured on a new basis')
  expect(take(main, newer, undefined, ['mine', 'other'])).toEqual(['unmeasured'])
})

test('the set that -u adds is narrower than a range that was written by hand', () => {
  const main = edited(base, (set) => Object.assign(set, { versions: '>=3.10.5 <4' }))
  const older = measured({ lib }, { version: '3.10.9' })
  expect(verdicts(older, updated(main, older))).toEqual(['passed', 'passed'])
})

test('-u keeps the ledger lines of a population that was renamed in the floors file alone', () => {
  const main = edited(base, (set) =>
    Object.assign(set, {
      scoring: { renamed: set.scoring.mine },
      answers: { renamed: set.answers.mine },
      populations: { renamed: set.populations.mine },
    }),
  )
  const after = updated(main, measured({ lib }, { population: 'renamed' }))
  expect(changedFiles({ root: '.', floors: 'floors' }, 'python', main, after)).toEqual([])
})

test('a new suite may replace one that is gone only with its reference, a metric and a source of it', () => {
  expect(mayReplace(base, recorded(measured({ sameContent: lib })))).toBe(true)
  expect(mayReplace(base, recorded(measured({ lib }, { reference: { name: 'other', version: '3.11.7' } })))).toBe(false)
  expect(mayReplace(base, recorded(measured({ lib }, { metrics: { calls: { count: 1, of: 2 } } })))).toBe(false)
  expect(mayReplace(base, updated(base, measured({ lib: { of: 200, missed: [] } })))).toBe(true)
  expect(mayReplace(base, recorded(measured({ easy: { ...lib, version: 'v2' } })))).toBe(false)
})

test('the audit lists a new corpus, new rules and a wider skip, which need no reason', () => {
  const changes = (sources, rest) => audit(base, take(base, measured(sources, rest))).changes.map(({ type }) => type)
  const skipped = { private: { count: 9 } }
  expect(changes({ lib }, { rules: { scope: 'top' }, skipped })).toEqual(['rules', 'skip'])
  expect(changes({ lib, more: lib }, { skipped })).toEqual(['corpus'])
  expect(audit(base, base).changes).toEqual([])
})

test('a loss that is accepted with a new major version of the reference is listed', () => {
  const now = take(base, measured({ lib: { of: 200, missed: misses(21) } }, { version: '4.0.0' }))
  expect(audit(base, now)).toMatchObject({ loosened: [], differences: [{ lost: [] }, { lost: [{ name: 'm20' }] }] })
})

test('a population with an empty object for floors is not enforced', () => {
  const emptied = saved({
    floors: { format: 3, sets: [{ reference: 'cpython', versions: '3', populations: { mine: {} } }] },
    ledger: new Map(),
  })
  expect(verdicts(measured({ lib }), emptied)).toEqual(['not enforced', 'not enforced'])
})

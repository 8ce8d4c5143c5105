import { expect, test } from 'vitest'
import { accepting, edited, measured, misses, nothingStored, recorded, updated } from '../../../test/support/measurements.js'
import { audit } from './audit.js'

const lib = { of: 200, missed: misses(20) }
const base = recorded(measured({ lib }))
const harder = measured({ lib, extra: { of: 20, missed: misses(20) } })

const take = (measurement, reason, { stored = base, ...rest } = {}) => accepting(stored, measurement, { reason, ...rest })

const entry = ({ floors }) => floors.sets[0].populations.mine['recall.method']
const loosened = (now, before = base) => audit(before, now).loosened.map(({ code, reason }) => [code, reason])

test('a known loss above the floor is taken, and the floor stays', () => {
  const taken = take(measured({ lib: { of: 200, missed: misses(22) } }))
  expect(entry(taken)).toEqual({ floor: 89, count: 178, of: 200 })
  expect(audit(base, taken)).toMatchObject({ loosened: [], differences: [{ lost: [{ name: 'm20' }, { name: 'm21' }] }] })
})

test('no reason lowers a floor whose denominator is the same', () => {
  expect(take(measured({ lib: { of: 200, missed: misses(30) } }), 'please')).toEqual(['same denominator'])
})

test('a new source lowers a floor only with a reason, which stays until the old floor is regained', () => {
  expect(take(harder)).toEqual(['floor'])
  const taken = take(harder, 'harder')
  expect(entry(taken)).toMatchObject({ floor: 80, count: 180, of: 220, was: 89, reason: 'harder' })
  expect(loosened(taken)).toEqual([['lowered', 'harder']])
  const better = updated(taken, measured({ lib, extra: { of: 20, missed: misses(10) } }))
  expect(loosened(better)).toEqual([['lowered', 'harder']])
  expect(entry(updated(better, measured({ lib, extra: { of: 20, missed: [] } }))).reason).toBeUndefined()
})

test("a wider skip does not excuse the tool's own loss", () => {
  const skipped = { private: { count: 10, kinds: {} } }
  expect(take(measured({ lib: { of: 190, missed: misses(30) } }, { skipped }), 'private names')).toEqual(['tool alone'])
})

test('a tool that covers more may take a lower floor', () => {
  expect(entry(take(measured({ lib: { of: 300, missed: misses(100) } }), 'indexes more folders')).floor).toBe(65)
})

test('a larger denominator with nothing more found is not covering more', () => {
  expect(take(measured({ lib: { of: 300, missed: misses(120) } }), 'lists more')).toEqual(['same denominator'])
})

test('dropping a population or a profile needs a reason, and an unmeasured one blocks a new basis', () => {
  const stored = recorded(measured({ lib }), measured({ lib }, { population: 'rival' }))
  expect(take(measured({ lib }), undefined, { stored })).toEqual(['floor'])
  expect(loosened(take(measured({ lib }), 'retired', { stored }), stored)).toEqual([['removed', 'retired']])
  expect(take(harder, 'harder', { stored, populations: ['mine', 'rival'] })).toEqual(['unmeasured'])
  expect(take(measured({ lib }), undefined, { profiles: ['full'] })).toEqual(['profiles'])
  expect(loosened(take(measured({ lib }), 'slow', { profiles: ['full'] }))).toEqual([['profiles', 'slow']])
})

test.for([
  ['lowered', (set) => Object.assign(set.populations.mine['recall.method'], { floor: 88 })],
  ['lowered', (set) => Object.assign(set.populations.mine['recall.method'], { floor: 50, was: 89, reason: 'typed in' })],
  [
    'lowered',
    (_, { floors }) =>
      floors.sets.push({ reference: 'cpython', versions: '3.12', populations: { mine: { 'recall.method': { floor: 1 } } } }),
  ],
  ['narrowed', (set) => Object.assign(set, { versions: '3.11' })],
  ['removed', (set) => Object.assign(set.populations, { mine: {} })],
  ['removed', (set) => Object.assign(set, { reference: 'other' })],
  ['profiles', (_, { floors }) => Object.assign(floors, { profiles: ['never'] })],
  ['record removed', (set) => Object.assign(set, { corpus: undefined })],
  ['record removed', (_, { ledger }) => ledger.clear()],
])('an edit by hand is caught as %s: %#', ([code, change]) => {
  expect(loosened(edited(base, change))).toContainEqual([code, undefined])
})

test('an old reason does not cover a new edit, and a deleted file is a removal', () => {
  const taken = take(harder, 'harder')
  expect(
    loosened(
      edited(taken, (set) => Object.assign(set.populations.mine['recall.method'], { floor: 79 })),
      taken,
    ),
  ).toEqual([['lowered', undefined]])
  expect(loosened(nothingStored())).toEqual([['removed', undefined]])
})

test('raising a floor or widening its range loosens nothing', () => {
  expect(loosened(updated(base, measured({ lib: { of: 200, missed: [] } }, { version: '3.14.0' })))).toEqual([])
  expect(loosened(edited(base, (set) => Object.assign(set, { versions: '>=3' })))).toEqual([])
})

const typed = (stored, entry) => edited(stored, (set) => Object.assign(set.populations.mine, { 'recall.method': entry }))

test('a floor that is lowered twice keeps its first value', () => {
  const extra = { of: 20, missed: misses(20) }
  const twice = take(measured({ lib, extra, more: extra }), 'again', { stored: take(harder, 'harder') })
  expect(entry(twice)).toMatchObject({ floor: 74, was: 89, reason: 'again' })
})

test("a new source in which much is found does not make the tool's losses a wider cover", () => {
  const now = measured({ lib: { of: 200, missed: misses(40) }, extra: { of: 200, missed: misses(50) } })
  expect(take(now, 'more')).toEqual(['tool alone'])
})

test('finding more of the same denominator is not covering more', () => {
  const stored = typed(base, { floor: 95, count: 180, of: 200 })
  expect(take(measured({ lib: { of: 200, missed: misses(19) } }), 'please', { stored })).toEqual(['same denominator'])
})

test('a typed floor is lowered for a new corpus, and a ceiling on a percentage is refused', () => {
  expect(entry(take(harder, 'harder', { stored: typed(base, { floor: 89 }) })).floor).toBe(80)
  expect(take(measured({ lib }), 'please', { stored: typed(base, { ceiling: 3, count: 3 }) })).toEqual(['unknown metric'])
})

test('what accept would not have written is no excuse', () => {
  const taken = take(harder, 'harder')
  for (const edit of [{ floor: 10 }, { count: 180, of: 200, floor: 88 }])
    expect(loosened(typed(taken, { ...entry(taken), ...edit }))).toEqual([['lowered', undefined]])
  const below = typed(base, { floor: 95, count: 180, of: 200 })
  const sameCounts = typed(taken, { floor: 89, count: 180, of: 200, was: 95, reason: 'typed in' })
  expect(loosened(sameCounts, below)).toEqual([['lowered', undefined]])
  expect(loosened(typed(base, { ceiling: 0 }))).toContainEqual(['removed', undefined])
  expect(loosened(edited(base, (set) => Object.assign(set, { rules: undefined })))).toEqual([['record removed', undefined]])
})

test('the reason for an earlier removal does not cover a later one', () => {
  const stored = edited(recorded(measured({ lib }), measured({ lib }, { population: 'rival' })), (_, { floors }) => {
    floors.retired = { 'population rival': 'long ago' }
  })
  const byHand = edited(stored, (set) => delete set.populations.rival)
  expect(loosened(byHand, stored)).toEqual([['removed', undefined]])
})

test('a floor that newly parsed files take down is lowered with a reason', () => {
  const stored = recorded(measured({ lib }, { rejected: [{ source: 'lib', file: 'new.py', reason: 'syntax error' }] }))
  const swapped = measured(
    { lib: { of: 200, missed: [...misses(20), ...misses(50, 'new.py n')] } },
    { rejected: [{ source: 'lib', file: 'easy.py', reason: 'syntax error' }] },
  )
  expect(loosened(take(swapped, 'other files', { stored }), stored)).toEqual([['lowered', 'other files']])
})

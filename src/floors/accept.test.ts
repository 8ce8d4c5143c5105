import { expect, test } from 'vitest'
import { measured, misses, nothingStored, recorded, saved, updated } from '../../test/support/measurements.js'
import { accept } from './accept.js'
import { audit } from './audit.js'
import { standingOf } from './standing.js'

const lib = { of: 200, missed: misses(20) }
const base = recorded(measured({ lib }))
const harder = measured({ lib, extra: { of: 20, missed: misses(20) } })

function accepting(measurement, reason, { stored = base, populations = ['mine'], profiles } = {}) {
  const standing = standingOf(measurement, stored)
  const draft = accept(standing, [standing], { populations, profiles }, reason)
  return Array.isArray(draft) ? draft.map(({ code }) => code) : saved(draft)
}

const entry = ({ floors }) => floors.sets[0].populations.mine['recall.method']
const loosened = (now, before = base) => audit(before, now).loosened.map(({ code, reason }) => [code, reason])

function edited(change, stored = base) {
  const copy = { floors: structuredClone(stored.floors), ledger: new Map(stored.ledger) }
  change(copy.floors.sets[0], copy)
  return saved(copy)
}

test('a known loss above the floor is taken, and the floor stays', () => {
  const taken = accepting(measured({ lib: { of: 200, missed: misses(22) } }))
  expect(entry(taken)).toEqual({ floor: 89, count: 178, of: 200 })
  expect(audit(base, taken)).toMatchObject({ loosened: [], added: [{ name: 'm20' }, { name: 'm21' }] })
})

test('no reason lowers a floor whose denominator is the same', () => {
  expect(accepting(measured({ lib: { of: 200, missed: misses(30) } }), 'please')).toEqual(['same denominator'])
})

test('a new source lowers a floor only with a reason, which stays until the old floor is regained', () => {
  expect(accepting(harder)).toEqual(['needs reason'])
  const taken = accepting(harder, 'harder')
  expect(entry(taken)).toMatchObject({ floor: 80, count: 180, of: 220, was: 89, reason: 'harder' })
  expect(loosened(taken)).toEqual([['lowered', 'harder']])
  const better = updated(taken, measured({ lib, extra: { of: 20, missed: misses(10) } }))
  expect(loosened(better)).toEqual([['lowered', 'harder']])
  expect(entry(updated(better, measured({ lib, extra: { of: 20, missed: [] } }))).reason).toBeUndefined()
})

test("a wider skip does not excuse the tool's own loss", () => {
  const skipped = { private: { count: 10, kinds: {} } }
  expect(accepting(measured({ lib: { of: 190, missed: misses(30) } }, { skipped }), 'private names')).toEqual(['tool alone'])
})

test('a tool that covers more may take a lower floor', () => {
  expect(entry(accepting(measured({ lib: { of: 300, missed: misses(100) } }), 'indexes more folders')).floor).toBe(65)
})

test('a larger denominator with nothing more found is not covering more', () => {
  expect(accepting(measured({ lib: { of: 300, missed: misses(120) } }), 'lists more')).toEqual(['same denominator'])
})

test('dropping a population or a profile needs a reason, and an unmeasured one blocks a new basis', () => {
  const stored = recorded(measured({ lib }), measured({ lib }, { population: 'rival' }))
  expect(accepting(measured({ lib }), undefined, { stored })).toEqual(['needs reason'])
  expect(loosened(accepting(measured({ lib }), 'retired', { stored }), stored)).toEqual([['removed', 'retired']])
  expect(accepting(harder, 'harder', { stored, populations: ['mine', 'rival'] })).toEqual(['unmeasured'])
  expect(accepting(measured({ lib }), undefined, { profiles: ['full'] })).toEqual(['needs reason'])
  expect(loosened(accepting(measured({ lib }), 'slow', { profiles: ['full'] }))).toEqual([['profiles', 'slow']])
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
  expect(loosened(edited(change))).toContainEqual([code, undefined])
})

test('an old reason does not cover a new edit, and a deleted file is a removal', () => {
  const taken = accepting(harder, 'harder')
  expect(
    loosened(
      edited((set) => Object.assign(set.populations.mine['recall.method'], { floor: 79 }), taken),
      taken,
    ),
  ).toEqual([['lowered', undefined]])
  expect(loosened(nothingStored())).toEqual([['removed', undefined]])
})

test('raising a floor or widening its range loosens nothing', () => {
  expect(loosened(updated(base, measured({ lib: { of: 200, missed: [] } }, { version: '3.14.0' })))).toEqual([])
  expect(loosened(edited((set) => Object.assign(set, { versions: '>=3' })))).toEqual([])
})

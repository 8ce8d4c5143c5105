import fc from 'fast-check'
import { expect, test } from 'vitest'
import { edited, measured, misses, nothingStored, recorded, updated, verdicts } from '../../../test/support/measurements.js'
import { entriesOf } from '../../model/known.js'
import { floorFor } from './entries.js'

const lib = (missed, options, of = 200) => measured({ lib: { of, missed } }, options)
const floorsOf = ({ floors }) =>
  floors.sets.map(({ versions, populations }) => [versions, populations.mine['recall.method'].floor])
const rejected = (file, reason = 'syntax error') => [{ source: 'lib', file, reason }]
const skipped = (files) => ({ private: { count: Object.values(files).reduce((a, b) => a + b), kinds: {}, files } })

test.for([
  [449, 515, 86],
  [1, 1, 99],
  [57, 100, 56],
  [1, 200, 0],
  [0, 9, 0],
])('%i of %i gives the floor %i', ([count, of, floor]) => {
  expect(floorFor({ count, of })).toBe(floor)
})

test('what has no floors is skipped, never passed', () => {
  expect(verdicts(lib([]), nothingStored())).toEqual(['not enforced', 'not enforced'])
  expect(verdicts(lib([], { population: 'constructor' }), recorded(lib([])))).toEqual(['not enforced', 'not enforced'])
})

test('through any series of -u runs, the floor never falls and the ledger never grows', () => {
  const runs = fc.array(fc.subarray(misses(12)), { minLength: 2, maxLength: 6 })
  fc.assert(
    fc.property(runs, ([first, ...later]) => {
      let stored = recorded(lib(first, {}, 40))
      expect(verdicts(lib(first, {}, 40), stored)).toEqual(['passed', 'passed'])
      for (const missed of later) {
        const next = updated(stored, lib(missed, {}, 40))
        const lines = ({ ledger }) => [...ledger.values()].flatMap((section) => Array.from(entriesOf(section), ([key]) => key))
        expect(floorsOf(next)[0][1]).toBeGreaterThanOrEqual(floorsOf(stored)[0][1])
        expect(lines(stored)).toEqual(expect.arrayContaining(lines(next)))
        stored = next
      }
    }),
    { seed: 20_261, numRuns: 100 },
  )
})

test("a new interpreter's extra files are neither lost nor a wider skip, and get a narrower set", () => {
  const stored = recorded(lib(misses(20), { rejected: rejected('new.py'), skipped: skipped({ 'lib\ta.py': 5 }) }))
  const newer = lib(
    [...misses(20), 'new.py fresh'],
    { version: '3.14.2', skipped: skipped({ 'lib\ta.py': 5, 'lib\tnew.py': 3 }) },
    205,
  )
  expect(verdicts(newer, stored)).toEqual(['passed', 'passed'])
  // 184 of 205 is 89.8%, which alone would give 88.
  expect(floorsOf(updated(stored, newer))).toEqual([
    ['3', 89],
    ['3.14', 89],
  ])
  expect(floorsOf(updated(stored, lib(misses(10), { version: '3.11.9', rejected: rejected('new.py') })))).toEqual([['3', 94]])
})

test('a new version cannot take a loss into a ledger of its own', () => {
  const lossy = lib([...misses(19), 'other'], { version: '3.14.2' })
  expect(updated(recorded(lib(misses(20))), lossy)).toBe('failing on a new basis')
})

test.for([
  ['a changed corpus', measured({ lib: { of: 200, missed: [], version: 'v2' } })],
  ['changed rules', lib([], { rules: { scope: 'top-level' } })],
  ['a wider skip', lib([], { skipped: skipped({ 'lib\ta.py': 1 }) }, 199)],
  ['a file that the same version no longer reads', lib([], { rejected: rejected('b.py') }, 190)],
  ['a parser that crashes, on any version', lib([], { version: '3.12.0', rejected: rejected('b.py', 'parser crashed') }, 190)],
])('%s fails though recall is 100%%, and -u does not take it', ([, measurement]) => {
  const stored = recorded(lib(misses(20)))
  expect(verdicts(measurement, stored)).toEqual(['changed basis', 'changed basis'])
  expect(updated(stored, measurement)).toBe('changed basis')
})

test('a floor on a metric that has become absent fails', () => {
  const absent = lib([], { metrics: { 'recall.method': { absent: 'gone' } } })
  expect(verdicts(absent, recorded(lib([])))[0]).toBe('became absent')
})

test('deleting the ledger fails, and -u does not write a new one', () => {
  const stored = { ...recorded(lib(misses(20))), ledger: new Map() }
  expect(verdicts(lib(misses(20)), stored)).toEqual(['passed', 'ledger missing'])
  expect(updated(stored, lib(misses(21))).ledger.size).toBe(0)
})

test('a second miss of the same name is lost', () => {
  expect(verdicts(lib(['twin', 'twin']), recorded(lib(['twin', 'other'])))).toEqual(['passed', 'lost'])
})

test('a count of defects gets a ceiling that only falls; other counts and timings get none', () => {
  const withDefects = (count) =>
    lib([], { metrics: { invented: { count, better: 'lower' }, seen: { count: 9 }, latency: { value: 3, unit: 'ms' } } })
  const stored = updated(updated(recorded(withDefects(5)), withDefects(3)), withDefects(4))
  expect(stored.floors.sets[0].populations.mine).toEqual({ invented: { ceiling: 3, count: 3 } })
  expect([3, 4].map((count) => verdicts(withDefects(count), stored, { checks: ['invented'] })[0])).toEqual([
    'passed',
    'out of bounds',
  ])
})

test('-u records no counts under a typed floor that is broken, nor ones that fell at the same percentage', () => {
  const typed = edited(recorded(lib([])), (set) => Object.assign(set.populations.mine, { 'recall.method': { floor: 99 } }))
  const entry = ({ floors }) => floors.sets[0].populations.mine['recall.method']
  expect(entry(updated(typed, lib(misses(20))))).toEqual({ floor: 99 })
  expect(entry(updated(recorded(lib([])), lib([], {}, 190)))).toEqual({ floor: 99, count: 200, of: 200 })
})

test('a narrower skip is recorded only from a run that passes', () => {
  const skipping = (count, missed) => lib(missed, { skipped: skipped({ 'lib\ta.py': count }) })
  const after = (missed) => updated(recorded(skipping(5, [])), skipping(3, missed)).floors.sets[0].skipped
  expect([after([]), after(['x'])]).toEqual([{ private: 3 }, { private: 5 }])
})

test('a patch that parses other files, and another profile, get sets of their own', () => {
  const stored = recorded(lib([], { rejected: rejected('new.py') }))
  expect(floorsOf(updated(stored, lib([], { version: '3.11.9' })))).toEqual([
    ['3', 99],
    ['3.11.9', 99],
  ])
  const { sets } = updated(recorded(lib([])), lib([], { profile: 'full' })).floors
  expect(sets.map(({ profile }) => profile)).toEqual([undefined, 'full'])
})

test('the share of each source is recorded where there are several', () => {
  const { floors } = recorded(measured({ a: { of: 10, missed: ['x'] }, b: { of: 5, missed: [] } }))
  expect(floors.sets[0].populations.mine['recall.method'].sources).toEqual({ a: [9, 10], b: [5, 5] })
})

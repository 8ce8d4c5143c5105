import fc from 'fast-check'
import { expect, test } from 'vitest'
import { measured, misses } from '../../../test/support/measurements.js'
import { blameText } from '../../report/messages/phrases.js'
import { baselineOf } from './baseline.js'
import { compare } from './compare.js'

const between = (before, after) => compare(baselineOf(before, 'baseline'), after)
const lib = { of: 100, missed: misses(10) }

test('any drop is a regression, and an equal run counts what it compared', () => {
  expect(between(measured({ lib }), measured({ lib }))).toMatchObject({ compared: 2, regressions: [], moves: [] })
  expect(between(measured({ lib }), measured({ lib: { of: 100, missed: misses(11) } })).regressions).toMatchObject([
    { metric: 'recall.method', before: { count: 90 }, after: { count: 89 }, lost: [{ name: 'm10' }], blame: { tool: -1 } },
  ])
})

test('a fix does not hide a loss', () => {
  const { regressions, drift } = between(measured({ lib }), measured({ lib: { of: 100, missed: ['other'] } }))
  expect(regressions).toMatchObject([{ after: { count: 99 }, lost: [{ name: 'other' }] }])
  expect(drift.gained).toHaveLength(10)
})

test('where the corpus changed, only the sources that did not are compared', () => {
  const before = measured({ lib, app: { of: 100, missed: [] } })
  const after = measured({ lib, app: { of: 100, missed: misses(50), version: 'v2' } })
  expect(between(before, after)).toMatchObject({ regressions: [], moves: [{ blame: { corpus: -25 } }] })
  expect(between(measured({ lib }), measured({ lib: { ...lib, version: 'v2' } })).compared).toBe(0)
})

test("a newer reference's files are its own share of the move", () => {
  const before = measured({ lib }, { rejected: [{ source: 'lib', file: 'new.py', reason: 'syntax error' }] })
  const after = measured({ lib: { of: 125, missed: [...misses(12), ...misses(13, 'new.py n')] } }, { version: '3.14.0' })
  // The tool takes 90 of 100 to 88 of 100. The new file, with 12 of 25 found, takes that to 100 of 125.
  expect(between(before, after).moves[0].blame).toEqual({ tool: -2, reference: -8 })
  // The tool has changed too, so the new file's misses may be its own.
  expect(between(before, after).drift.lost.map(({ name }) => name)).toEqual(['m10', 'm11', ...misses(13, 'n')])
})

test('more skipped definitions is a regression, and the rise that it brings goes to the rules', () => {
  const after = measured({ lib: { of: 90, missed: [] } }, { skipped: { hard: { count: 10, kinds: {} } } })
  expect(between(measured({ lib }), after)).toMatchObject({
    regressions: [{ metric: 'skipped.hard', before: { count: 0 }, after: { count: 10 } }],
    moves: [{ blame: { rules: 10 } }],
  })
})

test('under other rules nothing is compared', () => {
  expect(between(measured({ lib }), measured({ lib: { of: 150, missed: misses(60) } }, { rules: { scope: 'x' } }))).toMatchObject(
    {
      compared: 0,
      regressions: [],
      moves: [{ blame: { rules: -30 } }],
    },
  )
})

test('the tool is cleared only where something could be compared', () => {
  const text = (after) => between(measured({ lib }), after).moves.map(({ blame, after }) => blameText(blame, after))
  const worse = { of: 100, missed: misses(30), version: 'v2' }
  expect(text(measured({ lib, worse }))).toEqual(['nothing from the tool, -10.0 points from the corpus'])
  expect(text(measured({ lib: worse }))).toEqual(['-20.0 points from the corpus, with any change in the tool'])
  expect(text(measured({ lib: { ...worse, version: 'v1' } }, { rules: {} }))).toEqual([
    '-20.0 points from the rules, with any change in the tool',
  ])
})

test('the shares add up to the move', () => {
  const source = fc.record({
    of: fc.integer({ min: 20, max: 60 }),
    missed: fc.subarray(misses(15)),
    version: fc.constantFrom('v1', 'v2'),
  })
  const run = fc
    .tuple(source, source, fc.constantFrom('3.11.0', '3.12.0'))
    .map(([a, b, version]) => measured({ a, b }, { version }))
  const percent = ({ metrics }) => (100 * metrics['recall.method'].count) / metrics['recall.method'].of
  fc.assert(
    fc.property(run, run, (before, after) => {
      const shares = between(before, after).moves.flatMap(({ blame }) => Object.values(blame))
      expect(shares.reduce((sum, share) => sum + share, 0)).toBeCloseTo(percent(after) - percent(before), 4)
    }),
    { seed: 7, numRuns: 200 },
  )
})

test('the misses of a file that is no longer read are no gain of the tool', () => {
  const before = measured({ lib: { of: 125, missed: [...misses(10), ...misses(15, 'old.py n')] } })
  const after = measured({ lib }, { version: '3.9.0', rejected: [{ source: 'lib', file: 'old.py', reason: 'syntax error' }] })
  expect(between(before, after)).toMatchObject({ moves: [{ blame: { tool: 0, reference: 10 } }], drift: { gained: [] } })
  expect(between(before, after).basis.changes.map(({ type }) => type)).toEqual(['reference'])
})

test('findings with a count are compared item by item', () => {
  const times = (count) => measured({ lib }, { findings: [{ ...measured({ lib }).findings[0], count }] })
  expect(between(times(2), times(5)).drift).toMatchObject({ lost: [{ count: 3 }], gained: [] })
  expect(between(times(5), times(2)).drift).toMatchObject({ lost: [], gained: [{ count: 3 }] })
})

test('a rejected file that moves is not newly rejected', () => {
  const at = (file) =>
    measured({ lib: { ...lib, version: file, hashes: { [file]: 'aa' } } }, { rejected: [{ source: 'lib', file }] })
  expect(between(at('old.py'), at('new.py')).basis.changes.map(({ type }) => type)).toEqual(['corpus'])
})

test('an error is counted by its metric, and is no lost finding', () => {
  const error = { metric: 'errors', what: 'tool error', source: 'lib', file: 'a.py', name: '' }
  const now = measured({ lib })
  expect(between(measured({ lib }), { ...now, findings: [...now.findings, error] }).drift).toMatchObject({ lost: [], unheld: [] })
})

import { expect, test } from 'vitest'
import { folderWith, scoreOf } from '../../test/support/context.js'
import { measured, misses } from '../../test/support/measurements.js'
import { parseToy, toy } from '../../test/support/toy.js'
import { dir } from '../corpus/dir.js'
import { judgeAgainstReport } from '../gate/verdict/against-report.js'
import { extraction, perFile, perRepo, release } from '../index.js'
import { badgeFiles } from './badges.js'
import { buildReport } from './build.js'
import { foundByRivals } from './rivals.js'
import { bestToMend } from './sections/causes.js'

const reportOf = (...all) =>
  buildReport({ profile: 'fast', environment: {}, measured: all.map((measurement) => ({ measurement })), unmeasured: [] })
const lib = (missed, rest) => measured({ lib: { of: 10, missed } }, rest)
const rival = (missed, rest) => lib(missed, { population: 'other', rival: true, ...rest })

test('a rival finds what it lists and the population does not, and nothing of a file that it lacks', async () => {
  const files = { 'a.toy': 'function a\nfunction b\nfunction c', 'b.toy': 'function d' }
  const listed = (names) => parseToy(files['a.toy']).filter(({ name }) => names.includes(name))
  const { track } = extraction({
    reference: toy(),
    corpus: dir(folderWith(files), { name: 'corpus' }),
    populations: {
      mine: perFile(({ path }) =>
        path === 'a.toy'
          ? [
              { name: 'a', kind: 'function', line: 3 },
              { name: 'made', kind: 'function' },
            ]
          : [],
      ),
    },
    rivals: { index: perRepo(() => ({ 'a.toy': listed(['b']) })) },
  })
  expect([track.populations, track.rivals].map((some) => some.map(({ name }) => name))).toEqual([['mine'], ['index']])
  const mine = { ...(await scoreOf(track, 'mine')), suite: 'toy' }
  const index = { ...(await scoreOf(track, 'index')), suite: 'toy', rival: true }
  expect([...foundByRivals(mine, [mine, index])].map(({ name }) => name)).toEqual(['b'])
})

test('what to mend has a row for that, and none for the rival itself', () => {
  const cause = { metric: 'recall.method', type: 'syntax', subject: 'async', missed: 5, of: 5, gain: 5 }
  const { measurements } = reportOf(lib(misses(4)), rival(['m0', ...misses(5, 'x')], { causes: [cause] }))
  const [{ rows }] = bestToMend(measurements, 5)
  expect(rows.map((row) => row.slice(0, 3).map(({ text }) => text))).toEqual([
    ['python > mine', 'what a rival finds and you miss', '3'],
  ])
})

test('a rival that gets worse, or goes, is no regression from a report', () => {
  const earlier = reportOf(lib([]), rival([]))
  for (const later of [reportOf(lib([]), rival(misses(5))), reportOf(lib([]))])
    expect(judgeAgainstReport(later, earlier).verdict).toBe('passed')
})

test.for([
  [{ mine: perFile(() => []) }, /"mine" is both a population and a rival/],
  [{ other: () => [] }, /A rival cannot be taken as a population.*other/],
  [[perFile(() => [])], /The rivals of extraction.*expected an object that names each rival/],
])('rivals that cannot be taken are named: %#', ([rivals, message]) => {
  expect(() => extraction({ reference: toy(), corpus: dir('.'), populations: { mine: perFile(() => []) }, rivals })).toThrow(
    message,
  )
})

test('a release takes no rivals', () => {
  expect(() => release({ previous: 'a@1', next: 'a@2', rivals: {} })).toThrow(/unknown key: "rivals"/)
})

test("each population has a badge, in the badges' folder and with its name as text", () => {
  const report = reportOf(lib(misses(1)), lib(misses(5), { population: '../<b>', profile: 'full' }), rival([]))
  const [[path, svg], [oddPath, odd], ...others] = badgeFiles('reports', report)
  expect([path, oddPath, ...others].map((each) => each.replaceAll('\\', '/'))).toEqual([
    'reports/badges/python.mine.svg',
    'reports/badges/python...%2f%3cb%3e.full.svg',
  ])
  expect(svg).toContain('<title>python mine: recall 90.0%</title>')
  expect(odd).toContain('<title>python ../&lt;b&gt;: recall 50.0%</title>')
})

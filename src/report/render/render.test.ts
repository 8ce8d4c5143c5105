import { HtmlRenderer, Parser } from 'commonmark'
import fc from 'fast-check'
import { parseFragment } from 'parse5'
import { expect, test } from 'vitest'
import { measured, misses, recorded } from '../../../test/support/measurements.js'
import { parseStored } from '../../gate/floors/store.js'
import { judgeAgainstFloors } from '../../gate/verdict/against-floors.js'
import { judgeAgainstReport } from '../../gate/verdict/against-report.js'
import { reportSchema } from '../../model/report.js'
import { buildReport, diffReport } from '../build.js'
import { percent } from '../messages/figures.js'
import { wordVerdict } from '../messages/verdict.js'
import { markdownOf, renderMarkdown } from './markdown.js'
import { inert } from './plain.js'
import { renderTerminal } from './terminal.js'

const reportOf = (...measurements) =>
  buildReport({
    profile: 'fast',
    environment: {},
    unmeasured: [],
    measured: measurements.map((measurement) => ({ measurement })),
  })
const terminal = (report) => renderTerminal(report, { colour: false, width: 120 })

test.for([
  [99_999, 100_000, '99.9%'],
  [100_000, 100_000, '100.0%'],
  [1, 100_000, '0.1%'],
  [0, 5, '0.0%'],
  [433, 515, '84.1%'],
])('%i of %i is shown as %s', ([count, of, shown]) => {
  expect(percent({ count, of })).toBe(shown)
})

test('a failure gives the figures, the shared trait and the lost definitions', () => {
  const now = measured({ lib: { of: 515, missed: misses(82) } })
  for (const finding of now.findings.slice(66, 80)) Object.assign(finding, { tags: ['multi-line signature'], line: 1630 })
  const { message } = wordVerdict(
    judgeAgainstFloors(now, recorded(measured({ lib: { of: 515, missed: misses(66) } }))),
    'recall.method',
  )
  expect(message.split('\n').toSpliced(3, 7)).toEqual([
    '84.1% (433/515) is below the floor of 86%, recorded at 449/515 on cpython 3.11.7.',
    '16 methods lost, 14 of them with a multi-line signature:',
    '  a.py:1630  m66',
    '  … 8 more: npx vitest-recall explain python mine --lost',
  ])
})

test('a figure just below its floor is not rounded up to it', () => {
  const stored = recorded(measured({ lib: { of: 10_000, missed: misses(1300) } }))
  const judgement = judgeAgainstFloors(measured({ lib: { of: 10_000, missed: misses(1401) } }), stored)
  expect(wordVerdict(judgement, 'recall.method').message).toMatch(/^85\.99% \(8,599\/10,000\) is below the floor of 86%/)
})

test('absent is never zero, zero is never absent, and every table counts what it compared', () => {
  const metrics = {
    'recall.class': { count: 0, of: 4 },
    'recall.type': { absent: 'none in the corpus' },
    invented: { count: 0, better: 'lower' },
  }
  const report = reportOf(measured({ lib: { of: 1, missed: [] } }, { metrics }))
  const markdown = renderMarkdown(report, 60)
  for (const text of [terminal(report), markdown]) {
    expect(text).toMatch(/class[ |]+0\.0% \(0\/4\)/)
    expect(text).toMatch(/invented[ |]+0\b/)
  }
  expect(markdown).toContain('Absent: recall.type (none in the corpus).')
  expect(markdown).toContain('Regressions: none; 0 metrics compared.')
  const withMetric = (metric) =>
    reportSchema.safeParse(reportOf(measured({ lib: { of: 1, missed: [] } }, { metrics: { metric } }))).success
  expect(
    [{ count: 0, of: 0 }, { count: 0, absent: 'x' }, { absent: '' }, { count: 2, of: 1 }, { count: 0, of: 1 }].map(withMetric),
  ).toEqual([false, false, false, false, true])
})

test('a broken floor stands beside "no regressions", where no counts were recorded to drop from', () => {
  const measurement = measured({ lib: { of: 10, missed: misses(5) } })
  const typed = { format: 3, sets: [{ reference: 'cpython', versions: '3', populations: { mine: { 'recall.method': 80 } } }] }
  const judgement = judgeAgainstFloors(measurement, parseStored('floors/python.json', JSON.stringify(typed), undefined))
  const unmeasured = [{ suite: 'ruby', population: 'ctags', reason: 'not installed' }]
  expect(
    terminal(buildReport({ profile: 'fast', environment: {}, unmeasured, measured: [{ measurement, judgement }] })),
  ).toContain('Unmeasured\nruby > ctags: not installed\n\nFloors not met: python > mine > recall.method.\n')
})

test('past the cap, a long list gives way and a short one is kept whole', () => {
  const measurement = measured({ lib: { of: 70_000, missed: misses(60_000) } })
  measurement.findings.push({ metric: 'precision.class', what: 'invented class', source: 'lib', file: 'z.py', name: 'Rare' })
  const report = reportOf(measurement)
  expect(report.measurements[0].findings).toHaveLength(50_000)
  expect(report.measurements[0].findingsOmitted).toBe(10_001)
  expect(renderMarkdown(report, 60)).toMatch(/`Rare`[\s\S]*10,001 more findings than a report keeps/)
})

test('a diff lists a population that is no longer measured', () => {
  const mine = measured({ lib: { of: 9, missed: [] } })
  const later = reportOf(mine)
  const { items } = diffReport(later, judgeAgainstReport(later, reportOf(mine, { ...mine, population: 'index' }))).regressions
  expect(items).toContainEqual(
    expect.objectContaining({ population: 'index', metric: 'recall.method', after: { absent: 'no longer measured' } }),
  )
})

const pieces = [
  '<b>',
  '</details>',
  '`',
  '``',
  '*',
  '_',
  '[a](b)',
  '![',
  '|',
  '\\',
  '&amp;',
  '#',
  '>',
  '-',
  '1.',
  ' ',
  'a',
  '=',
  '~~~',
  '::',
  '##[',
  'é',
]
const typed = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 6 }).map((parts) => parts.join(''))

test('CommonMark reads any text back as that text', () => {
  const elements = (node) =>
    (node.childNodes ?? []).flatMap((child) => (child.tagName ? [child.tagName, ...elements(child)] : []))
  const content = (node) => node.value ?? node.childNodes.map(content).join('')
  const read = (block) => parseFragment(new HtmlRenderer().render(new Parser().parse(markdownOf([block]))))
  fc.assert(
    fc.property(
      typed.filter((text) => text.trim() !== ''),
      (text) => {
        const paragraph = read({ type: 'text', text })
        expect([elements(paragraph), content(paragraph).trim()]).toEqual([['p'], text.trim()])
        const item = read({ type: 'list', title: '', items: [{ place: text, name: '', remark: '' }], more: 0 })
        expect([elements(item), content(item).trim()]).toEqual([['ul', 'li', 'code'], text.trim()])
      },
    ),
    { seed: 11, numRuns: 500 },
  )
})

test('no text becomes an escape code, a second line or a runner command', () => {
  expect(['  ::error::x', 'a##[error]b', 'a\nb\u001b[2J\u202e\u009b', 'A::B'].map(inert)).toEqual([
    '  \\::error::x',
    'a##\\[error]b',
    'a\\nb\\u001b[2J\\u202e\\u009b',
    'A::B',
  ])
})

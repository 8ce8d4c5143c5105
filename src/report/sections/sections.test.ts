import fc from 'fast-check'
import stringWidth from 'string-width'
import { expect, test } from 'vitest'
import { measured } from '../../../test/support/measurements.js'
import { buildReport } from '../build.js'
import { renderMarkdown } from '../render/markdown.js'
import { drawBlocks, renderTerminal } from '../render/terminal.js'

const reportOf = (...measurements) =>
  buildReport({
    profile: 'fast',
    environment: {},
    unmeasured: [],
    measured: measurements.map((measurement) => ({ measurement })),
  })
const terminal = (...measurements) => renderTerminal(reportOf(...measurements), { colour: false, width: 100 })
const ratio = (count, of) => ({ count, of })

function extraction(rest = {}, metrics = {}) {
  const usual = {
    files: ratio(13, 13),
    'recall.class': ratio(1, 2),
    'recall.method': ratio(5, 8),
    'precision.class': ratio(1, 1),
  }
  return measured({ lib: { of: 8, missed: [] } }, { ...rest, metrics: { ...usual, ...metrics } })
}

test('several suites open on an overview that sums the kinds, with extraction first', () => {
  const graph = measured(
    { lib: { of: 1, missed: [] } },
    { suite: 'a-graph', track: 'graph', metrics: { 'calls.go': ratio(1, 4) } },
  )
  const suites = [graph, extraction(), extraction({ population: 'rival' }, { 'recall.method': ratio(8, 8) })]
  suites.push({ ...graph, suite: 'b-graph' }, extraction({ suite: 'ruby' }))
  for (const text of [terminal(...suites), renderMarkdown(reportOf(...suites), 60)]) {
    expect(text).toMatch(/Overview[\s\S]*python[ |]+60\.0% \/ 100\.0%[ |]+90\.0% \/ 100\.0%[\s\S]*a-graph[ |]+25\.0% \/ absent/)
    expect(text.indexOf('python: extraction')).toBeLessThan(text.indexOf('a-graph: graph'))
  }
  expect(terminal(extraction())).not.toContain('Overview')
})

test('rejected files stand in the main table and in the overview', () => {
  const rejected = Array.from({ length: 119 }, (_, index) => ({ source: 'lib', file: `${index}.cc`, reason: 'syntax error' }))
  const text = terminal(extraction({ rejected }), extraction({ suite: 'ruby' }))
  expect(text).toMatch(/mine +13\/13, 119 rejected +recall/)
  expect(text).toContain('python (119 rejected)')
})

test('recall-all has a row only where it differs from recall', () => {
  expect(terminal(extraction({}, { 'recall-all.class': ratio(1, 2), 'recall-all.method': ratio(5, 8) }))).not.toContain(
    'recall-all',
  )
  expect(terminal(extraction({}, { 'recall-all.class': ratio(1, 2), 'recall-all.method': ratio(5, 9) }))).toContain('recall-all')
})

test('with many suites a terminal leaves out the lesser figures, but never errors or a warning', () => {
  const suites = ['a', 'b', 'c'].map((suite) => extraction({ suite }, { lines: ratio(3, 6) }))
  const notes = [{ text: 'Every line is one too low.', warning: true }]
  const text = terminal(...suites, extraction({ suite: 'd', notes }, { errors: { count: 2, better: 'lower' } }))
  expect(terminal(...suites)).toContain('50.0% (3/6)')
  expect(text).not.toContain('50.0% (3/6)')
  expect(text).toMatch(/errors\n +mine +2\n/)
  expect(text).toContain(notes[0].text)
})

test('no table is wider than the terminal, and none loses a figure', () => {
  const figure = fc.nat(10 ** 9).map((value) => ({ text: `#${value};`, figure: true }))
  const words = fc.array(fc.constantFrom('地図', 'signature', 'a/very/long/path/to/some/file.py'), { maxLength: 12 })
  const row = fc.tuple(
    words.map((some) => ({ text: some.join(' ') })),
    fc.array(figure, { minLength: 12, maxLength: 12 }),
  )
  fc.assert(
    fc.property(fc.array(row, { minLength: 1, maxLength: 4 }), fc.integer({ min: 40, max: 160 }), (rows, width) => {
      const columns = ['name', ...Array(12).fill('n')]
      const text = drawBlocks([{ type: 'table', columns, rows: rows.map((each) => each.flat()) }], { colour: false, width })
      expect(Math.max(...text.split('\n').map((line) => stringWidth(line)))).toBeLessThanOrEqual(width)
      for (const { text: cell } of rows.flatMap(([, figures]) => figures)) expect(text).toContain(cell)
    }),
    { seed: 3, numRuns: 30 },
  )
})

test('a terminal leaves to the written report the languages with no suite, the absent metrics and a comparison of nothing', () => {
  const report = reportOf(extraction({}, { spans: { absent: 'the tool gives no last lines' } }))
  report.unmeasured = [{ language: 'swift', reason: 'no suite' }]
  const text = renderTerminal(report, { colour: false, width: 100 })
  for (const part of ['swift: no suite', 'the tool gives no last lines', '0 metrics compared']) {
    expect(text).not.toContain(part)
    expect(renderMarkdown(report, 60)).toContain(part)
  }
})

test('what the rules leave out never widens the main table, and with many suites is shown only where it fails', () => {
  const keys = ['variable', 'field', 'enum-member', 'macro', 'nested', 'overload']
  const sides = (count) =>
    Object.fromEntries(keys.slice(0, count).map((key) => [`recall.${key}`, { ...ratio(3, 7), side: true }]))
  const [few, many] = [terminal(extraction({}, sides(1))), terminal(extraction({}, sides(6)))]
  for (const text of [few, many]) expect(text).toMatch(/metric +class +method\n/)
  expect(few).toMatch(/recall\.variable\n +mine +42\.9% \(3\/7\)/)
  expect(many.match(/3\/7/g)).toHaveLength(6)
  expect(terminal(...['a', 'b', 'c', 'd'].map((suite) => extraction({ suite }, sides(6))))).not.toContain('3/7')
})

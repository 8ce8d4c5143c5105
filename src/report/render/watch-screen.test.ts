import { expect, test } from 'vitest'
import { renderWatchScreen } from './watch-screen.js'

function measured(population, found) {
  const kinds = Array.from({ length: 30 }, (_, index) => `kind${index}`)
  const missing = (kind) =>
    Array.from({ length: 10 - found }, (_, index) => ({
      metric: `recall.${kind}`,
      what: `missing ${kind}`,
      source: 'shop',
      file: '地図/shop.rb',
      name: `${kind}_${index}`,
      line: index + 1,
      text: '地図'.repeat(60),
    }))
  return {
    suite: 'shop',
    population,
    reference: { name: 'prism', version: '1' },
    corpus: { version: '1', sources: [{ name: 'shop', version: '1', files: 1 }] },
    rules: {},
    metrics: Object.fromEntries(kinds.map((kind) => [`recall.${kind}`, { count: found, of: 10 }])),
    findings: kinds.flatMap(missing),
  }
}

const watched = (population, before, now, more = {}) => ({
  before: measured(population, before),
  now: measured(population, now),
  regressed: [],
  failures: [],
  ...more,
})

test.for([
  [100, 37],
  [80, 21],
])('many populations and metrics fit %i x %i, and the one that changed is shown in full', ([width, height]) => {
  const all = Array.from({ length: 20 }, (_, index) => watched(`tool${index}`, 7, index === 12 ? 5 : 7))
  const text = renderWatchScreen(all, { colour: false, width }, height)
  const lines = text.trimEnd().split('\n')
  expect(lines.length).toBeLessThanOrEqual(height)
  // Each of these characters takes two columns.
  expect(lines.filter((line) => line.replace(/[地図]/g, '..').length > width)).toEqual([])
  expect(text).toMatch(/shop > tool12: -2 kind0s.*\n\n {2}metric[\s\S]*50\.0% \(5\/10\) +-20\.0 points/)
  expect(text).toMatch(/more populations[\s\S]*more do not fit[\s\S]*Lost by this save \(60\)[\s\S]*Mend next/)
})

test('a loss of an earlier save stays listed, and a failure that no row explains is named', () => {
  const regressed = measured('mine', 9).findings.slice(0, 1)
  const failures = [{ check: 'files', headline: 'What is measured has changed:' }]
  const text = renderWatchScreen([watched('mine', 9, 9, { regressed, failures })], { colour: false, width: 100 }, 37)
  expect(text).toContain('Lost earlier (1)\n  地図/shop.rb:1  kind0_0\n')
  expect(text.match(/kind0_0/g)).toHaveLength(1)
  expect(text).toContain('Fails: What is measured has changed (see above)')
})

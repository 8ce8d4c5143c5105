import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { projectRoot } from '../../../test/support/context.js'
import { accepting, verdicts } from '../../../test/support/measurements.js'
import { scoreOn } from '../../../test/support/toy.js'
import { hashesBySource } from '../../model/answers.js'
import { entriesOf } from '../../model/known.js'
import { SCORING_REVISION } from '../../model/measurement.js'
import { ruby } from '../../references.js'
import { pageFiles, readReport } from '../../report/files.js'
import { perFile } from '../../tools/per-file/population.js'
import { judgeAgainstFloors } from '../verdict/against-floors.js'
import { judgeAgainstReport } from '../verdict/against-report.js'
import { audit } from './audit.js'
import { formatFloors } from './format.js'
import { formatHashes } from './hashes.js'
import { formatLedger } from './ledger.js'
import { readStored } from './store.js'

// Releases wrote these files. Every later one must open them whole, so they are never regenerated.
const folderOf = (format) => join(projectRoot, `fixtures/format-${format}`)
const text = (format, name) => readFileSync(join(folderOf(format), name), 'utf8')
const stored = (format, suite) => readStored({ root: folderOf(format), floors: folderOf(format) }, suite)
const report = (format) => readReport(join(folderOf(format), 'recall.json'))

test.for([
  [1, 'shop'],
  [2, 'shop'],
  [2, 'cart'],
  [3, 'cart'],
])('floors of format %i open with nothing dropped, and so do the ledger and file hashes of %s', ([format, suite]) => {
  const { floors, ledger, hashes } = stored(format, suite)
  expect(JSON.parse(formatFloors(floors))).toMatchObject({ ...JSON.parse(text(format, `${suite}.json`)), format: 3 })
  expect(formatLedger(ledger)).toBe(text(format, `${suite}.ledger`))
  if (format > 1) expect(formatHashes(hashes)).toBe(text(format, `${suite}.files`))
})

test('a grouped ledger has a key for each miss that its floors count', () => {
  // The floors say that 1,000 of 2,003 methods were found.
  const keys = Array.from(entriesOf(stored(2, 'shop').ledger.get('["prism", "2.1.0", "fast"]')), ([key]) => key)
  expect(keys.filter((key) => key.includes('\tmissing method\t'))).toHaveLength(1003)
  expect(keys).toContain('corpus\tgröße.rb\tmissing method\tCart.m2')
})

// Each report is of a run in which the tool lost Cart.add.
describe.for([
  [1, 'shop', /28\.6% \(2\/7\)/],
  [2, 'cart', /60\.0% \(3\/5\)/],
])('the report beside floors of format %i', ([format, suite, figure]) => {
  const lossy = () => report(format).measurements.find(({ population }) => population === 'mine')
  const lost = (measurement, floors) => judgeAgainstFloors(measurement, floors).comparison.drift.lost.map(({ name }) => name)
  const rescored = (measurement, answer) => ({ ...measurement, scoring: SCORING_REVISION, answers: { corpus: { '': answer } } })

  test('opens with nothing dropped but the marks for an old scorer, and renders', () => {
    const saved = JSON.parse(text(format, 'recall.json'), (key, value) =>
      /^(since|formerFindings)$/.test(key) ? undefined : value,
    )
    expect(report(format)).toEqual(saved)
    for (const [, page] of pageFiles('recall', report(format), 60))
      expect([figure.test(page), page.includes('Cart.add')]).toEqual([true, true])
    expect(judgeAgainstReport(report(format), report(format)).verdict).toBe('passed')
  })

  test('is judged by them as it was, under newer scoring too', () => {
    for (const measurement of [lossy(), rescored(lossy(), 'a')]) {
      expect(verdicts(measurement, stored(format, suite))).toEqual(['out of bounds', 'lost'])
      expect(lost(measurement, stored(format, suite))).toEqual(['Cart.add'])
    }
  })

  test('is taken by the upgrade step, after which a loss is caught', () => {
    const now = rescored(lossy(), 'a')
    const upgraded = accepting(stored(format, suite), now, { reason: 'upgrade' })
    expect(verdicts(now, upgraded)).toEqual(['passed', 'passed'])
    expect(audit(stored(format, suite), upgraded).loosened.filter(({ reason, isTradeOff }) => !reason || isTradeOff)).toEqual([])
    const miss = { ...now.findings.find(({ name }) => name === 'Cart.add'), name: 'Cart.other' }
    expect(lost({ ...rescored(lossy(), 'b'), findings: [...now.findings, miss] }, upgraded)).toEqual(['Cart.other'])
  })
})

test('the report beside floors of format 3 opens whole, and they hold its loss under later scoring', () => {
  expect(report(3)).toEqual(JSON.parse(text(3, 'recall.json')))
  const [lossy] = report(3).measurements
  expect(verdicts({ ...lossy, scoring: SCORING_REVISION + 1 }, stored(3, 'cart'))).toEqual(['out of bounds', 'lost'])
})

test('the tool that recorded them still gives their hash', async () => {
  const files = {
    'cart.rb': 'class Cart\n  def add; end\n  def clear; end\nend\n',
    'shop.rb': 'class Shop\n  def open?; end\n  def größe; end\n  def close; end\n  def _hidden; end\nend\n',
  }
  const extract = ({ source }) => {
    const owner = /class (\w+)/.exec(source)[1]
    const methods = source.split('\n').flatMap((text, index) => {
      const name = /def ([\w?]+)/.exec(text)?.[1]
      return name ? { name, kind: 'method', line: index + 1, ...(name !== 'close' && { owner }) } : []
    })
    return [{ name: owner, kind: 'class', line: 3 }, ...methods]
  }
  const { answers } = await scoreOn(files, perFile(extract), { reference: ruby({ embedded: true }) })
  expect(hashesBySource(answers)).toEqual(stored(3, 'cart').floors.sets[0].answers.mine)
})

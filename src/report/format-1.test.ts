import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { projectRoot } from '../../test/support/context.js'
import { formatFloors } from '../floors/format.js'
import { formatLedger } from '../floors/ledger.js'
import { readStored } from '../floors/store.js'
import { judgeAgainstFloors } from '../verdict/against-floors.js'
import { verdictOf } from '../verdict/judge.js'
import { pageFiles, readReport } from './files.js'

// The first release wrote these files. Every later one must open them whole, so they are never regenerated.
const folder = join(projectRoot, 'fixtures/format-1')
const text = (name) => readFileSync(join(folder, name), 'utf8')
const stored = () => readStored({ root: folder, floors: folder }, 'shop')

test('floors and a ledger of format 1 open with nothing dropped', () => {
  expect(JSON.parse(formatFloors(stored().floors))).toEqual(JSON.parse(text('shop.json')))
  expect(formatLedger(stored().ledger)).toBe(text('shop.ledger'))
})

test('a report of format 1 opens with nothing dropped, and renders', () => {
  const report = readReport(join(folder, 'recall.json'))
  expect(report).toEqual(JSON.parse(text('recall.json')))
  for (const [, page] of pageFiles('recall', report, 60)) expect(page).toMatch(/28\.6% \(2\/7\)[\s\S]*Cart\.add/)
})

test('those floors still judge that report as they did', () => {
  const judgement = judgeAgainstFloors(readReport(join(folder, 'recall.json')).measurements[0], stored())
  const verdicts = ['recall.class', 'recall.method', 'nothing lost'].map((check) => verdictOf(judgement, check).status)
  expect(verdicts).toEqual(['passed', 'failed', 'failed'])
  expect(judgement.comparison.drift).toMatchObject({ lost: [{ name: 'Cart.add' }], gained: [] })
})

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { projectRoot } from '../../test/support/context.js'
import { entriesOf } from '../model/known.js'
import { formatFloors } from './format.js'
import { formatHashes } from './hashes.js'
import { formatLedger } from './ledger.js'
import { readStored } from './store.js'

// Every later release must open these files whole, so they are never regenerated.
const folder = join(projectRoot, 'fixtures/format-2')
const text = (name) => readFileSync(join(folder, name), 'utf8')

test('floors and a ledger of format 2, and their file hashes, open with nothing dropped', () => {
  const { floors, ledger, hashes } = readStored({ root: folder, floors: folder }, 'shop')
  expect(JSON.parse(formatFloors(floors))).toEqual(JSON.parse(text('shop.json')))
  expect([formatLedger(ledger), formatHashes(hashes)]).toEqual([text('shop.ledger'), text('shop.files')])
  // The floors say that 1,000 of 2,003 methods were found.
  const keys = Array.from(entriesOf(ledger.get('["prism", "2.1.0", "fast"]')), ([key]) => key)
  expect(keys.filter((key) => key.includes('\tmissing method\t'))).toHaveLength(1003)
  expect(keys).toContain('corpus\tgröße.rb\tmissing method\tCart.m2')
})

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { projectRoot } from '../../test/support/context.js'
import * as references from '../references.js'
import { factoryName, languageIds, WITHOUT_ADAPTER } from './catalog.js'

const [, table] = /^\| Language +\| Factory .*\n.*\n((?:\|.*\n)+)/m.exec(
  readFileSync(join(projectRoot, 'docs/languages.md'), 'utf8').replaceAll('\r\n', '\n'),
)
const rows = table
  .trim()
  .split('\n')
  .map((row) => row.split('|').map((cell) => cell.trim()))
  .map(([, language, factory, , tier, kinds]) => ({ language, factory, tier, kinds }))

test('the docs have one row for each language, with its kinds', () => {
  const factories = { ...references }
  const stated = rows.filter(({ tier }) => tier !== 'unmeasured').map(({ factory, kinds }) => `${factory} ${kinds}`)
  const real = languageIds()
    .map(factoryName)
    .map((name) => `\`${name}()\` ${factories[name]().kinds.join(', ')}`)
  expect(stated.sort()).toEqual(real.sort())
})

test('the docs call each language without an adapter unmeasured', () => {
  const stated = rows.filter(({ tier }) => tier === 'unmeasured').map(({ language }) => language.toLowerCase())
  expect(stated).toEqual(Object.keys(WITHOUT_ADAPTER))
})

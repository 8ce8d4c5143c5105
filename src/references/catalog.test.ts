import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { projectRoot } from '../../test/support/context.js'
import * as references from '../references.js'
import { factoryName, languageIds } from './catalog.js'

const [, table] = /^\| Language +\| Factory .*\n.*\n((?:\|.*\n)+)/m.exec(
  readFileSync(join(projectRoot, 'docs/languages.md'), 'utf8').replaceAll('\r\n', '\n'),
)
const rows = table
  .trim()
  .split('\n')
  .map((row) => row.split('|').map((cell) => cell.trim()))
  .map(([, , factory, , , kinds]) => ({ factory, kinds }))

test('the docs have one row for each language, with its kinds', () => {
  const factories = { ...references }
  const stated = rows.map(({ factory, kinds }) => `${factory} ${kinds}`)
  const real = languageIds()
    .map(factoryName)
    .map((name) => `\`${name}()\` ${factories[name]().kinds.join(', ')}`)
  expect(stated.sort()).toEqual(real.sort())
})

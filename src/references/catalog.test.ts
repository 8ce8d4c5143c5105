import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { projectRoot } from '../../test/support/context.js'
import * as references from '../references.js'
import { factoryName, languageIds } from './catalog.js'

const page = readFileSync(join(projectRoot, 'docs/languages.md'), 'utf8').replaceAll('\r\n', '\n')

/** The cells of the table whose second column has this heading. */
function tableWith(heading) {
  const table = page.split('\n\n').find((block) => new RegExp(`^\\| Language +\\| ${heading} `).test(block))
  return table.split('\n').map((row) =>
    row
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim()),
  )
}

const rows = tableWith('Factory').slice(2)

test('the docs have one row for each language, with its kinds', () => {
  const factories = { ...references }
  const stated = rows.map(([, factory, , , kinds]) => `${factory} ${kinds}`)
  const real = languageIds()
    .map(factoryName)
    .map((name) => `\`${name}()\` ${factories[name]().kinds.join(', ')}`)
  expect(stated.sort()).toEqual(real.sort())
})

test('the docs say what `also` counts in each language', () => {
  const factories = { ...references }
  const [[, ...sorts], , ...stated] = tableWith('`variable`')
  const statedFor = (title) => {
    const [, ...cells] = stated.find(([languages]) => languages.split(', ').includes(title)) ?? []
    return sorts.filter((_, index) => cells[index]).map((sort) => sort.replaceAll('`', ''))
  }
  for (const [title, factory] of rows) {
    const { also = [] } = factories[factory.slice(1, -3)]()
    expect(statedFor(title).sort(), title).toEqual([...also].sort())
  }
})

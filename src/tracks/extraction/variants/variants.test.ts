import { expect, test } from 'vitest'
import { figures, parseToy, scoreOn, toy } from '../../../../test/support/toy.js'
import { perFile } from '../../../tools/per-file/population.js'

const FILES = { 'src/a.toy': 'class A\nfunction b\nfunction c' }
const sound = ({ source }) => parseToy(source.replace('\uFEFF', ''))
const sameCode = (score) => Object.fromEntries(Object.entries(figures(score)).filter(([id]) => id.startsWith('same-code')))
const WHOLE = {
  'same-code.crlf': '3/3',
  'same-code.bom': '3/3',
  'same-code.multi-byte': '3/3',
  'same-code.non-ascii-path': '3/3',
}

test.for([
  ['crlf', '1/3', (file) => sound(file).filter(({ name }) => `${file.source}\n`.includes(`${name}\n`))],
  ['bom', '2/3', (file) => sound(file).filter(({ kind }) => new RegExp(`^${kind}`, 'm').test(file.source))],
  ['multi-byte', '0/3', (file) => (/[\u4e00-\u9fff]/.test(file.source) ? [] : sound(file))],
  ['non-ascii-path', '0/3', (file) => (/^[ -~]+$/.test(file.path) ? sound(file) : Promise.reject(new Error('no such file')))],
])('a tool that trips on %s loses there alone', async ([variant, figure, extractor]) => {
  const score = await scoreOn(FILES, perFile(extractor), { variants: true })
  expect(sameCode(score)).toEqual({ ...WHOLE, [`same-code.${variant}`]: figure })
  expect(score.findings).toHaveLength(3 - Number(figure[0]))
  expect(score.findings[0]).toMatchObject({
    what: `${variant} loses class`,
    file: 'src/a.toy',
    name: 'A',
    line: 1,
    text: 'class A',
  })
})

test('only what was found, in a file that the reference reads the same way, is compared', async () => {
  const parse = ({ source, path }) => (path.includes('地図') ? parseToy('class Other') : parseToy(source))
  const reference = toy({ comment: undefined, load: async () => ({ name: 'toy', version: '1', tier: 'own', parse }) })
  const score = await scoreOn(
    FILES,
    perFile((file) => sound(file).slice(1)),
    { variants: true, reference },
  )
  expect(sameCode(score)).toEqual({ 'same-code.crlf': '2/2', 'same-code.bom': '2/2' })
})

test("a loss that any move would cause is not put down to the folder's name", async () => {
  const shallow = perFile((file) => (file.path.split('/').length > 2 ? [] : sound(file)))
  const score = await scoreOn({ ...FILES, 'top.toy': 'class Top' }, shallow, { variants: true })
  expect(sameCode(score)).toMatchObject({ 'same-code.crlf': '4/4', 'same-code.non-ascii-path': '1/1' })
})

test('the comment goes after a BOM and a #! line', async () => {
  const sources = []
  const tool = perFile((file) => sources.push(file.source) && sound(file))
  await scoreOn({ 'a.toy': '\uFEFF#!/bin/toy\r\nclass A\r\n' }, tool, { variants: true })
  expect(sources.find((source) => source.includes('地図'))).toMatch(/^\uFEFF#!\/bin\/toy\r\n# .*\nclass A\r\n$/)
})

test('a tool that gives up on a half-typed file loses there, though the reference would reject it too', async () => {
  const reference = toy({ unfinished: '!' })
  const strict = perFile((file) => (file.source.endsWith('\n!') ? Promise.reject(new Error('unexpected !')) : sound(file)))
  const score = await scoreOn(FILES, strict, { variants: true, reference })
  expect(sameCode(score)).toEqual({ ...WHOLE, 'same-code.half-typed': '0/3' })
  expect(score.findings[0]).toMatchObject({ what: 'half-typed loses class', name: 'A', outcome: 'tool error' })
  expect(sameCode(await scoreOn(FILES, perFile(sound), { variants: true, reference }))['same-code.half-typed']).toBe('3/3')
})

test('it is off unless asked for', async () => {
  expect(sameCode(await scoreOn(FILES, perFile(sound)))).toEqual({})
})

import { expect, test } from 'vitest'
import { parseFiles } from '../../../../test/support/conformance.js'
import { orSkip } from '../../../../test/support/context.js'
import { figures, scoreListings } from '../../../../test/support/toy.js'
import { c, javascript, ruby, vueSfc } from '../../../references.js'
import { DEFAULT_RULES, scoringOf } from '../rules.js'
import { scoreFile } from './score-file.js'

const NAMED = "<script>\nexport default { name: 'Calendar' }\n</script>\n"

test.for([
  // The file, the name under which a tool lists its component, the outcome, and whether the listing is real.
  [NAMED, 'Calendar', ['found'], [true]],
  [NAMED, 'date-picker', ['found'], [true]],
  [NAMED, 'DatePicker', ['found'], [true]],
  [NAMED, 'Other', ['missed'], [false]],
  ['<template><p /></template>', 'DatePicker', [], []],
  ['<template><p /></template>', 'Other', [], [false]],
])('date-picker.vue of %j, listed as %s', async ([source, name, outcomes, real]) => {
  const { results } = await parseFiles(vueSfc(), { 'date-picker.vue': source })
  const scoring = scoringOf(vueSfc(), DEFAULT_RULES, {})
  const { judged, listed } = scoreFile('date-picker.vue', results.get('date-picker.vue'), [{ name, kind: 'component' }], scoring)
  expect(judged.map(({ outcome }) => outcome).filter((outcome) => outcome !== 'out of scope')).toEqual(outcomes)
  expect(listed.map((each) => each.real)).toEqual(real)
})

test.for([
  ['const keys = { a: 1 }', { name: 'keys', kind: 'class' }, []],
  ['function f() { const error = { a: { b: 1 } } }', { name: 'error', kind: 'class' }, []],
  ['function f() { this.options = {} }', { name: 'options', kind: 'class' }, []],
  ['const keys = [1]', { name: 'keys', kind: 'class' }, ['invented class']],
  ['export * from "./a"', { name: '"./a"', kind: 'function' }, []],
  ['A.prototype.status = A.prototype.code', { name: 'status', kind: 'method', owner: 'A' }, []],
  ['A.prototype.status = 200', { name: 'status', kind: 'method', owner: 'A' }, ['invented method']],
])('%s, listed as %j', async ([source, listing, expected]) => {
  const { results } = await parseFiles(javascript(), { 'a.js': source })
  const { findings } = scoreListings(javascript(), results.get('a.js'), [{ ...listing, line: 1 }])
  expect(findings.map(({ what }) => what).filter((what) => !what.startsWith('missing'))).toEqual(expected)
})

test('`struct` finds a union and its typedef', () => {
  const defined = [
    { name: 'Value', kind: 'union', line: 1 },
    { name: 'Value', kind: 'type', headerLine: 1, line: 3, tags: ['union'] },
  ]
  const score = scoreListings(c(), defined, [{ name: 'Value', kind: 'struct', line: 1 }])
  expect(figures(score)).toMatchObject({ 'recall.union': '1/1', 'recall.type': '1/1' })
})

test('a wrong owner is shown under any word for the kind', () => {
  const defined = [{ name: 'add', kind: 'method', owner: 'Cart', line: 1 }]
  const { findings } = scoreListings(ruby(), defined, [{ name: 'add', kind: 'function', owner: 'Shop', line: 1 }])
  expect(findings).toMatchObject([{ outcome: 'wrong owner', detail: 'listed as function Shop.add' }])
})

test('a field of a struct that only a typedef names needs no owner', async ({ skip }) => {
  const source = 'typedef struct {\n  int x;\n} Point;\nstruct Size {\n  int w;\n  int h;\n};\n'
  const { results } = await orSkip(skip, parseFiles(c(), { 'a.c': source }))
  const listed = [
    { name: 'x', kind: 'field', line: 2 },
    { name: 'w', kind: 'field', line: 5 },
    { name: 'h', kind: 'field', owner: 'Size', line: 6 },
  ]
  const { findings } = scoreListings(c(), results.get('a.c'), listed, { rules: { also: ['field'] } })
  expect(findings.filter(({ what }) => what === 'unowned field').map(({ name }) => name)).toEqual(['Size.w'])
})

test('a callback that is named for a call is not the function called', () => {
  const defined = [{ name: 'parse', kind: 'function', line: 9, endLine: 9 }]
  const score = scoreListings(javascript(), defined, [{ name: 'parse() callback', kind: 'function', line: 2 }])
  expect(figures(score)['recall.function']).toBe('0/1')
})

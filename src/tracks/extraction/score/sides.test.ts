import { expect, test } from 'vitest'
import { figures, scoreListings } from '../../../../test/support/toy.js'
import { sumOfFamily } from '../../../model/metric.js'
import { cpp, python, yaml } from '../../../references.js'

const run = { name: 'run', kind: 'function', line: 1 }
const variable = (name, line) => ({ name, kind: 'variable', also: 'variable', line })
const faults = ({ findings }) => findings.map(({ metric, what, name }) => `${metric}: ${what} ${name}`)

test('a tool that claims more looks no worse in the sums', () => {
  const defined = [run, variable('A', 2), variable('B', 3)]
  const [less, more] = [[run], [run, defined[1], variable('Ghost', 4)]].map((listed) => scoreListings(python(), defined, listed))
  expect(figures(more)).toMatchObject({ 'recall.variable': '1/2', 'precision.variable': '1/2' })
  for (const family of ['recall', 'precision'])
    expect([less, more].map(({ metrics }) => sumOfFamily(metrics, family))).toEqual(Array(2).fill({ count: 1, of: 1 }))
})

test('a prototype beside its body is held only if the tool lists such prototypes', () => {
  const at = (name, line, ...tags) => ({ name, kind: 'function', line, tags })
  const prototypes = [at('f', 1, 'prototype'), at('g', 2, 'prototype')]
  const bodies = [at('f', 3), at('f', 4), at('g', 5)]
  const faultsOf = (...listed) => faults(scoreListings(cpp(), [...prototypes, ...bodies], listed))
  expect(faultsOf(...bodies)).toEqual([])
  expect(faultsOf(...bodies, prototypes[0])).toEqual(['recall.overload: missing redeclaration g'])
  expect(faultsOf(...prototypes, bodies[0], bodies[1])).toEqual(['recall.overload: missing redeclaration g'])
})

test.for([
  ['as they are', (each) => each],
  ['with no lines', (each) => ({ ...each, line: undefined })],
  ['with no lines and only their nearest owner', (each) => ({ ...each, line: undefined, owner: 'items' })],
])('500 keys of one name and one nearest owner are all found, listed %s', ([, change]) => {
  const defined = Array.from({ length: 500 }, (_, index) => ({
    name: 'type',
    kind: 'key',
    owner: `a${index}.items`,
    line: index + 1,
  }))
  expect(figures(scoreListings(yaml(), defined, defined.map(change)))['recall.key']).toBe('500/500')
})

test.for([3, 30])('among %i namesakes, an owner that can be read in two ways leaves the other to its own listing', (count) => {
  const owners = ['u8', 'fn(u8) -> u8', ...Array.from({ length: count }, (_, index) => `T${index}`)]
  const defined = owners.map((owner, index) => ({ name: 'run', kind: 'method', owner, line: index + 1 }))
  const listed = defined.map(({ line, ...rest }) => rest)
  expect(scoreListings(cpp(), defined, listed).findings).toEqual([])
})

test('a tool that lists two overloads claims the form of both, whichever stands first', () => {
  const overload = (name, line, tags) => ({ name, kind: 'method', owner: 'A', line, tags })
  const defined = [overload('f', 1, ['static']), overload('f', 2), overload('g', 3), overload('g', 4, ['static'])]
  const missed = (listed) => scoreListings(cpp(), defined, listed).findings.map(({ what, line }) => `${what} ${line}`)
  expect(missed(defined.slice(0, 3))).toEqual(['missing overload 4'])
  expect(missed(defined.slice(1, 3))).toEqual([])
  const [all, less] = [defined.slice(0, 2), defined.slice(1, 2)].map((listed) =>
    scoreListings(cpp(), defined.slice(0, 2), listed),
  )
  expect(all.claimed['recall.overload']).toContain(less.unclaimed[0].form)
})

const field = (name, line, more) => ({ name, kind: 'field', also: 'field', owner: 'A', line, ...more })

test.for([
  ['a constant of a type', field('MAX', 2, { tags: ['constant'] }), { kind: 'field' }, []],
  ['a type in a function', { name: 'T', kind: 'class', owner: 'run', local: true, line: 2 }, {}, []],
  ['a field as a variable of its type', field('x', 2), { kind: 'variable' }, ['recall.field: missing field A.y']],
  ['a field', field('x', 2), {}, ['recall.field: missing field A.y']],
  ['a constant in a function', { ...variable('K', 2), owner: 'run', local: true }, {}, []],
  [
    'a function in a function',
    { ...run, name: 'g', owner: 'run', local: true, line: 2 },
    {},
    ['recall.nested: missing nested function h'],
  ],
])('a side is measured only for a tool that plainly claims it: %s', ([, definition, change, expected]) => {
  const defined = [run, definition, field('y', 3), { ...run, name: 'h', owner: 'run', local: true, line: 4 }]
  expect(faults(scoreListings(python(), defined, [run, { ...definition, ...change }]))).toEqual(expected)
})

test('a variable that is listed twice claims no overloads', () => {
  const twice = [variable('A', 3), variable('A', 4)]
  const defined = [run, { ...run, line: 2 }, ...twice, variable('A', 5)]
  expect(faults(scoreListings(python(), defined, [run, ...twice]))).toEqual(['recall.overload: missing repeated variable A'])
})

test('an overload is not charged where its name is missed', () => {
  const twice = (name, line) => [line, line + 1].map((each) => ({ ...run, name, line: each }))
  const defined = [...twice('f', 1), ...twice('g', 3), ...twice('h', 5)]
  expect(faults(scoreListings(cpp(), defined, defined.slice(0, 3)))).toEqual([
    'recall.function: missing function h',
    'recall.overload: missing overload g',
  ])
})

test('last lines are asked only of the forms for which the tool gives some', () => {
  const defined = ['function', 'function', 'type'].map((kind, index) => ({
    name: `n${index}`,
    kind,
    line: 9 * index + 1,
    endLine: 9 * index + 3,
  }))
  const listed = defined.map((each, index) => (index === 0 ? each : { ...each, endLine: undefined }))
  expect(faults(scoreListings(cpp(), defined, listed))).toEqual(['spans: wrong end of function n1'])
})

test('the fields of a struct claim none of a variant, nor does a plain variable claim a conditional one', () => {
  const holders = [
    { name: 'A', kind: 'struct', line: 1, endLine: 3 },
    { name: 'V', kind: 'enum-member', also: 'enum-member', line: 5, endLine: 6 },
  ]
  const defined = [
    ...holders,
    field('x', 2),
    field('y', 3),
    field('z', 6, { owner: 'V' }),
    variable('K', 7),
    { ...variable('L', 8), conditional: true },
  ]
  expect(faults(scoreListings(cpp(), defined, [defined[0], defined[2], defined[5]]))).toEqual(['recall.field: missing field A.y'])
})

import { expect, test } from 'vitest'
import { conformance, parseFiles } from '../../../../test/support/conformance.js'
import { scala } from './reference.js'

conformance('Scala', scala(), {
  fixture: 'scala/every_kind.scala',
  marked: 'scala/marked.scala',
  expected: [
    '3 trait Shape',
    '4 type Shape > Unit',
    '5 method Shape > area',
    '7 method Shape > größe',
    '10 function Shape.größe > helper (local)',
    '14 class Box',
    '15 method Box > this',
    '16 method Box > +',
    '17 method Box > compare (local)',
    '18 object Box > Inner',
    '19 method Box.Inner > with space',
    '20 enum Colour',
    '22 method Colour > code',
    '23 type Id',
    '24 given byId',
    '25 method byId > compare',
    '27 method unnamed (local)',
    '29 function double',
    '30 function triple',
    '32 function triple > times (local)',
    '34 function main',
    '35 object tools',
    '35 method tools > util',
  ],
  tags: {
    Shape: ['generic', 'sealed'],
    größe: ['decorated', 'multi-line signature', 'not public'],
    area: ['signature'],
    '+': ['operator'],
    double: ['extension'],
    compare: ['in an anonymous class'],
  },
  broken: 'class A { def f( }\n',
  version: /^4\./,
  missing: { peer: 'scalameta-parsers' },
  more: {
    'blocks.scala': {
      source: 'class A(size: Int) {\n  test { val inBlock = 1 }\n  def f = { val inner = 1 }\n}\n',
      expected: ['1 class A', '3 method A > f'],
      debatable: ['1 field A > size', '2 variable A > inBlock (local)'],
    },

    'procedure_syntax.scala': {
      source: 'object Old {\n  def run() { val enum = 1 }\n  def given = macro impl\n}\n',
      expected: ['1 object Old', '2 method Old > run', '3 method Old > given'],
    },
    'indented_body.scala': {
      source: 'object A {\n  def outer =\n    println(1)\n    def inner = 2\n    inner\n}\n',
      expected: ['1 object A', '2 method A > outer', '4 function A.outer > inner (local)'],
    },
  },
})

test('a definition with an end marker has no one last line', async () => {
  const { results } = await parseFiles(scala(), { 'a.scala': 'object A:\n  def f =\n    1\n  // The end.\nend A\n' })
  expect(results.get('a.scala').map(({ name, endLine }) => [name, endLine])).toEqual([
    ['A', undefined],
    ['f', 3],
  ])
})

import { expect, test } from 'vitest'
import { conformance, outline, parseFiles } from '../../../../test/support/conformance.js'
import { gdscript } from './reference.js'

conformance('GDScript', gdscript(), {
  fixture: 'gdscript/every_kind.gd',
  marked: 'gdscript/marked.gd',
  expected: [
    '2 class Player',
    '5 signal Player > hit',
    '6 enum Player > State',
    '8 constant Player > SPEED',
    '10 variable Player > größe',
    '13 function Player > make',
    '17 function Player > _ready',
    '19 class Player > Item',
    '20 variable Player.Item > price',
    '21 class Player.Item > Part',
    '22 function Player.Item.Part > weigh',
  ],
  tags: { make: ['static'], _ready: [] },
  broken: 'func broken(:\n',
  version: /^0\.6\./,
  missing: { peer: '@gdscript-analyzer/core' },
  more: {
    'no_class_name.gd': {
      source: 'extends Node\n# class_name\nclass Inner:\n\tpass\nfunc run():\n\tpass\n',
      expected: ['3 class Inner', '5 function run'],
    },
    'godot3.gd': { source: 'onready var node = 1\n', expected: 'rejected' },
  },
})

test('a file that overflows the native parser costs only itself', async () => {
  const deep = `var a = ${'('.repeat(50_000)}1${')'.repeat(50_000)}`
  const { results } = await parseFiles(gdscript(), { 'a.gd': deep, 'b.gd': 'var b' })
  expect(results.get('a.gd')).toHaveProperty('error')
  expect(outline(results.get('b.gd'))).toEqual(['1 variable b'])
})

import { expect, test } from 'vitest'
import { conformance } from '../../../test/support/conformance.js'
import { folderWith, testContext } from '../../../test/support/context.js'
import { typescript } from './reference.js'

conformance('TypeScript', typescript(), {
  fixture: 'typescript/every_kind.ts',
  marked: 'typescript/marked.ts',
  expected: [
    '2 interface Shape',
    '3 method Shape > area',
    '6 type Id',
    '7 enum Colour',
    '8 module Geo',
    '9 function Geo > größe',
    '11 class Box',
    '12 method Box > constructor',
    '14 method Box > load',
    '17 method Box > size',
    '18 method Box > #hide',
    '19 method Box > [Symbol.iterator]',
    '21 function pick',
    '22 function pick',
    '23 function pick > inner (local)',
    '26 function wrapped',
    '27 class Made',
    '27 method Made > run',
    '30 function sometimes',
  ],
  tags: {
    load: ['async', 'decorated', 'multi-line signature', 'static'],
    Box: ['abstract', 'generic'],
    '#hide': ['not public', 'value'],
    area: ['signature'],
    wrapped: ['not exported', 'value'],
  },
  more: {
    'ambient.d.ts': {
      source: "declare module 'vue' {\n  interface App {}\n}\ndeclare module Old {}",
      expected: ['2 interface vue > App', '4 module Old'],
      debatable: ['1 module vue'],
    },
    'debatable_values.ts': {
      source: [
        "const { join } = require('path'), fs = require('fs').promises, late = await import('late')",
        'for (const each of all) { let inBlock }',
        'type Point = { x: number }',
        'exports.limit = 1',
        'function Old() { this.size = 0; other.size = 1; const local = { key: 1 } }',
        'run(() => { var inCallback })',
        'export default Old',
      ].join('\n'),
      expected: ['3 type Point', '5 function Old'],
      debatable: [
        '1 variable join',
        '1 variable fs',
        '1 variable late',
        '2 variable each',
        '2 variable inBlock',
        '3 field Point > x',
        '4 field limit',
        '5 field Old > size (local)',
        '5 variable Old > local (local)',
        '6 variable inCallback (local)',
        '7 variable default',
      ],
    },
    'debatable.ts': {
      source: [
        'const api = { get() {}, put: async () => {}, size: 1, imported }',
        'run(function named() {})',
        'exports.f = exports.g = function () {}',
        "A.prototype['m'] = function () {}",
        'export default class { constructor() {} render() {} }',
        'interface Events { onOpen?: (() => void) | null; count: number; new (): Events }',
        'type Store = { load(): void }',
        'const Row = React.memo(forwardRef(() => null)), Cell = memo(PlainCell)',
        'class Form { save = debounce(() => {}) }',
        'const same = function same() {}, outer = function inner() {}',
        'const names = rows.map((row) => row.name), total = sum(Rows)',
      ].join('\n'),
      expected: ['6 interface Events', '7 type Store', '9 class Form', '10 function same', '10 function outer'],
      debatable: [
        '1 method api > get',
        '1 method api > put',
        '1 field size',
        '1 field imported',
        '2 function named',
        '3 function f',
        '3 function g',
        '4 method A > m',
        '5 class default',
        '5 method constructor',
        '5 method render',
        '6 method Events > onOpen',
        '6 method Events > new',
        '7 method Store > load',
        '8 function Row',
        '8 function Cell',
        '9 method Form > save',
        '10 function outer > inner',
        '10 function same > same',
      ],
    },
  },
  broken: 'export function broken( {\n',
  version: /^6\./,
  missing: { peer: 'typescript6' },
})

test('a user of TypeScript 7 is told what to install', async () => {
  const root = folderWith({ 'node_modules/typescript/package.json': '{"version":"7.1.2"}' })
  await expect(typescript().load(testContext({ root }))).rejects.toThrow(
    /typescript 7\.1\.2 .*npm install -D @typescript\/typescript6/,
  )
})

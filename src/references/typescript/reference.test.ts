import { expect, test } from 'vitest'
import { conformance } from '../../../test/support/conformance.js'
import { folderWith, testContext } from '../../../test/support/context.js'
import { typescript } from './reference.js'

conformance('TypeScript', typescript(), {
  fixture: 'typescript/every_kind.ts',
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

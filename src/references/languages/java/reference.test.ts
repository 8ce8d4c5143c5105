import { conformance } from '../../../../test/support/conformance.js'
import { java } from './reference.js'

conformance('Java', java(), {
  fixture: 'java/EveryKind.java',
  marked: 'java/Marked.java',
  expected: [
    '6 class EveryKind',
    '8 method EveryKind > run (local)',
    '11 method EveryKind > EveryKind',
    '15 method EveryKind > Größe',
    '17 class EveryKind.Größe > Helper (local)',
    '17 method EveryKind.Größe.Helper > help (local)',
    '21 method EveryKind > area',
    '23 interface EveryKind > Shape',
    '24 method EveryKind.Shape > sides',
    '27 class EveryKind > Point',
    '28 method EveryKind.Point > Point',
    '32 enum Colour',
    '33 method Colour > code (local)',
    '35 method Colour > code',
    '38 interface Marked',
    '39 method Marked > value',
  ],
  tags: {
    EveryKind: ['abstract', 'decorated', 'generic'],
    run: ['in anonymous class'],
    Größe: ['decorated', 'generic', 'multi-line signature', 'static'],
    area: ['abstract', 'not public', 'protected', 'signature'],
    sides: ['signature'],
    Marked: ['annotation', 'not public'],
  },
  topLevel: ['EveryKind', 'EveryKind', 'Größe', 'area', 'Colour', 'code', 'Marked', 'value'],
  broken: 'class Broken { void fine() {} void broken( { }\n',
  version: /^\d\d/,
  missing: java({ command: 'no-such-java' }),
  more: {
    'Blocks.java': {
      source: 'class A {\n  static { int inBlock = 1; }\n  void f() { int inner = 1; }\n}\n',
      expected: ['1 class A', '3 method A > f'],
      debatable: ['2 variable A > inBlock (local)', '3 variable A.f > inner (local)'],
    },

    'Latin1.java': { source: Buffer.from('// caf\xe9\nclass Latin1 {}\n', 'latin1'), expected: ['2 class Latin1'] },
    'Wide.java': { source: Buffer.from('\uFEFFclass Wide {}\n', 'utf16le'), expected: ['1 class Wide'] },
    'Long.java': { source: `class Long { int n = ${Array(20_000).fill('x').join('+')}; }\n`, expected: ['1 class Long'] },
    'module-info.java': { source: 'module kinds { requires java.sql; }\n', expected: [] },
  },
})

import { conformance } from '../../../../test/support/conformance.js'
import { objc } from './reference.js'

conformance('Objective-C', objc({ flags: ['-fblocks'] }), {
  fixture: 'objc/every_kind.m',
  marked: 'objc/marked.m',
  expected: [
    '3 struct Point',
    '3 type Point',
    '4 union Bits',
    '5 enum Colour',
    '7 protocol Shape',
    '8 method Shape > area',
    '11 class Größe',
    '13 method Größe > boxWithWidth:height:',
    '19 method Größe > hidden',
    '22 class Größe',
    '24 method Größe > area',
    '27 category Größe > Drawing',
    '28 method Größe > draw',
    '32 category Größe > Drawing',
    '33 method Größe > draw',
    '36 function helper',
  ],
  tags: { 'boxWithWidth:height:': ['multi-line signature', 'signature', 'static'], draw: ['in category', 'signature'] },
  topLevel:
    'Point Point Bits Colour Shape area Größe boxWithWidth:height: hidden Größe area Drawing draw Drawing draw helper'.split(' '),
  broken: '@interface Broken\n- (void)fine;\n- (void;\n@end\n',
  version: /^\d+\.\d+\.\d+$/,
  missing: objc({ command: 'no-such-clang' }),
  more: {
    'forward.m': { source: '@class A, B;\n@protocol C;\n', expected: [], debatable: ['1 class A', '1 class B', '2 protocol C'] },

    'mixed.mm': { source: 'class Bridge { void cross() {} };\n', expected: ['1 class Bridge', '1 method Bridge > cross'] },
    'no-foundation.m': { source: 'typedef NS_ENUM(int, Mode) { On };\n', expected: 'rejected' },
  },
})

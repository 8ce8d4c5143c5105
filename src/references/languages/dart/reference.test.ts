import { expect, test } from 'vitest'
import { conformance } from '../../../../test/support/conformance.js'
import { dartDefinitions } from './definitions.js'
import { dart } from './reference.js'

conformance('Dart', dart(), {
  fixture: 'dart/every_kind.dart',
  marked: 'dart/marked.dart',
  expected: [
    '3 class Shape',
    '5 method Shape > Shape',
    '6 method Shape > square',
    '7 method Shape > area',
    '10 method Shape > load',
    '13 function Shape.load > helper (local)',
    '15 method Shape > size',
    '16 method Shape > size',
    '17 method Shape > ==',
    '18 method Shape > _hide',
    '20 mixin Walks',
    '20 method Walks > walk',
    '21 class Both',
    '22 enum Colour',
    '22 method Colour > code',
    '23 extension Twice',
    '23 method Twice > twice',
    '24 method shout',
    '25 extension Id',
    '25 method Id > valid',
    '26 type Callback',
    '27 function total',
    '29 function main',
  ],
  tags: {
    Shape: ['abstract', 'generic'],
    load: ['multi-line signature', 'static'],
    square: ['constructor'],
    size: ['accessor'],
    '==': ['operator'],
    _hide: ['not public'],
  },
  asciiOnly: 'Dart identifiers are ASCII',
  broken: 'class A { void f( }\n',
  version: /^3\./,
  missing: dart({ command: 'no-such-dart' }),
  more: {
    'part_of_absent_library.dart': { source: "part of 'absent.dart';\nvoid piece() {}\n", expected: ['2 function piece'] },
    'ignored_error.dart': { source: '// ignore_for_file: expected_token\nint a = 1\nvoid f() {}\n', expected: 'rejected' },
  },
})

test('the line of a function that the outline leaves out is unread', () => {
  const source =
    'void main() {\n  run(() {\n    if (a) {}\n    // void gone() {}\n    bool inner(int Function() f) => true;\n  });\n}\n'
  const at = { offset: 0, codeOffset: 0, codeLength: source.length - 1 }
  const main = { ...at, element: { kind: 'FUNCTION', name: 'main', flags: 0, location: { offset: 5, startLine: 1 } } }
  const outline = { ...at, element: { kind: 'COMPILATION_UNIT', name: '<unit>', flags: 0 }, children: [main] }
  expect(dartDefinitions(outline, source)).toMatchObject({ definitions: [{ name: 'main' }], unread: [[5, 5]] })
})

import { conformance } from '../../../../test/support/conformance.js'
import { php } from './reference.js'

conformance('PHP', php(), {
  fixture: 'php/every_kind.php',
  marked: 'php/marked.php',
  expected: [
    '5 interface Shape',
    '5 method Shape > area',
    '7 trait Named',
    '7 method Named > list',
    '11 class Größe',
    '15 method Größe > __construct',
    '18 function Größe.__construct > inner (local)',
    '19 method Größe.__construct > run (local)',
    '22 method Größe > area',
    '25 enum Colour',
    '28 function polyfill',
    '31 class Fallback',
    '31 method Fallback > go',
    '37 function last',
  ],
  tags: {
    area: ['signature'],
    list: ['protected', 'returns a reference', 'static'],
    Größe: ['decorated', 'final'],
    __construct: ['constructor', 'multi-line signature'],
    run: ['in anonymous class'],
    last: [],
  },
  topLevel: ['Shape', 'area', 'Named', 'list', 'Größe', '__construct', 'area', 'Colour', 'last'],
  broken: '<?php function fine() {} function broken() { $a = ; }\n',
  version: /^\d+\.\d+\.\d+/,
  missing: php({ command: 'no-such-php' }),
  more: {
    'script.php': {
      source: '<?php\nforeach ($all as $each) {}\nrun(function () { $inClosure = 1; });\nfunction f() { $inner = 1; }\n',
      expected: ['4 function f'],
      debatable: ['2 variable each', '3 variable inClosure (local)'],
    },

    'namespaces.php': {
      source: '<?php\nnamespace A\\B { function one() {} }\nnamespace { function two() {} }\n',
      expected: ['2 function A.B > one', '3 function two'],
    },
    'short-tag.php': { source: '<? function short() {}\n', expected: ['1 function short'] },
    'never-run.php': { source: '<?php exit(1); function after() {}\n', expected: ['1 function after'] },
    'two-modifiers.php': { source: '<?php class A { public public function f() {} }\n', expected: 'rejected' },
  },
})

import { conformance } from '../../../../test/support/conformance.js'
import { c } from './reference.js'

conformance('C', c(), {
  fixture: 'c/every_kind.c',
  marked: 'c/marked.c',
  expected: [
    '4 struct Point',
    '4 type Point',
    '5 type Größe',
    '6 union Bits',
    '7 enum Colour',
    '10 function declared',
    '13 function area',
    '15 struct area > Scratch (local)',
    '20 function get_size',
    '25 function active',
    '28 function factory',
  ],
  tags: {
    declared: ['prototype', 'signature'],
    area: ['multi-line signature', 'static'],
    get_size: ['macro-made', 'pasted'],
    active: [],
    Größe: ['struct'],
  },
  topLevel: ['Point', 'Point', 'Größe', 'Bits', 'Colour', 'declared', 'area', 'get_size', 'factory'],
  broken: 'void fine(void) {}\nvoid broken( {\n',
  version: /^\d+\.\d+\.\d+$/,
  missing: c({ command: 'no-such-clang' }),
  more: {
    'missing-header.c': { source: '#include "absent.h"\nvoid fine(void) {}\n', expected: 'rejected' },
    'unknown-macro.c': { source: 'int CALLCONV hidden(void) { return 0; }\n', expected: 'rejected' },
    'own.h': { source: '#pragma once\nstatic inline void in_header(void) {}\n', expected: ['2 function in_header'] },
    'includes.c': { source: '#include "own.h"\nvoid in_source(void) {}\n', expected: ['2 function in_source'] },
  },
})

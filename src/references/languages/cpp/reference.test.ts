import { conformance } from '../../../../test/support/conformance.js'
import { cpp } from './reference.js'

conformance('C++', cpp({ flags: ['-std=c++20'] }), {
  fixture: 'cpp/every_kind.cpp',
  marked: 'cpp/marked.cpp',
  expected: [
    '3 concept farm.tools > Small',
    '4 enum farm.tools > Colour',
    '5 union farm.tools > Bits',
    '6 type farm.tools > Pointer',
    '10 class farm.tools > Größe',
    '12 method farm.tools.Größe > Größe',
    '13 method farm.tools.Größe > ~Größe',
    '14 method farm.tools.Größe > operator Pointer<T>',
    '15 method farm.tools.Größe > operator==',
    '16 function farm.tools > swap',
    '20 struct farm.tools.Größe > Part',
    '20 method farm.tools.Größe.Part > fit',
    '21 method farm.tools.Größe > load',
    '26 method farm.tools.Größe > ~Größe',
    '30 function farm.tools > hidden',
    '31 struct farm.tools.hidden > Scratch (local)',
    '31 method farm.tools.hidden.Scratch > use (local)',
    '36 function exported',
  ],
  tags: {
    Größe: ['generic'],
    '~Größe': ['destructor', 'prototype', 'signature'],
    fit: ['prototype', 'signature', 'virtual'],
    load: ['generic', 'multi-line signature', 'not public', 'prototype', 'signature', 'static'],
  },
  topLevel: [
    ...'Small Colour Bits Pointer Größe Größe ~Größe operator== swap load ~Größe hidden exported'.split(' '),
    'operator Pointer<T>',
  ],
  broken: 'void fine() {}\nclass Broken { void f( };\n',
  version: /^\d+\.\d+\.\d+$/,
  missing: cpp({ command: 'no-such-clang' }),
  more: {
    'unknown-class.cpp': { source: 'void Unknown::method() {}\n', expected: 'rejected' },
    'library.hpp': { source: '#include <cstddef>\nstd::size_t count();\n', expected: ['2 function count'] },
    'typedef.cc': { source: 'typedef struct { void run(); } Job;\n', expected: ['1 type Job', '1 method Job > run'] },
  },
})

import { expect, test } from 'vitest'
import { outline, parseFiles } from '../../../../test/support/conformance.js'
import { orSkip } from '../../../../test/support/context.js'
import { lazy } from '../../toolchain.js'
import { cpp } from '../cpp/reference.js'

const either = (macro, name) => `#ifdef ${macro}\nvoid ${name}_with();\n#else\nvoid ${name}_without();\n#endif\n`

// Each folder is one unit, in which the headers come in this order.
const parsing = lazy(() =>
  parseFiles(cpp(), {
    'macros/a.h': '#pragma once\n#define FEATURE\n#define renamed other\n#undef __cplusplus\n',
    'macros/b.h': either('FEATURE', 'b'),
    'macros/c.h': 'void renamed();\n',
    'macros/d.h': either('__cplusplus', 'd'),
    'macros/e.h': '#define MAKE(name) void name();\nMAKE(made)\nvoid written();\n',
    'late/a.h': '#include "config.h"\n',
    'late/b.h': `#define WANTED\n#include "config.h"\n${either('GRANTED', 'b')}`,
    'late/config.h': '#pragma once\n#ifdef WANTED\n#define GRANTED\n#endif\n',
    'guards/all.h': '#include "api.h"\n#include "parser.h"\n',
    'guards/api.h': '#ifndef API_H\n#define API_H\n#endif\n',
    'guards/parser.h': `#pragma once\n${either('API_H', 'parser')}`,
    'chosen/all.h': '#define WIDE 1\n#include "part.h"\n',
    'chosen/part.h': `#pragma once\n${either('WIDE', 'part')}`,
    'tags/a.h': 'struct Job {};\n',
    'tags/b.h': 'struct Job *next();\n',
    'tags/c.h': '#include "d.h"\nstruct Task *last();\n',
    'tags/d.h': '#pragma once\nstruct Task {};\n',
    'nested/a.h': 'namespace outer {\n#include "b.h"\n}\n',
    'nested/b.h': '#pragma once\nvoid inner();\n',
    'clash/a.h': 'struct Twin { void a(); };\n',
    'clash/b.h': 'struct Twin { void b(); };\n',
    'clash/c.h': 'void broken() { return 1 +; }\n',
    'clash/d.h': '#include <absent.h>\n',
    'clash/e.h': '#include "d.h"\n',
    'clash/f.h': 'void sound();\n',
    'pool/pool.h': 'void post(Policy policy);\n',
    'pool.cc': 'enum Policy { block };\n#include "pool/pool.h"\n',
    'members/members.h': 'Policy policy();\n',
    'members.cc': 'struct Job {\nenum Policy {};\n#include "members/members.h"\n};\n',
    'many.h': Array.from({ length: 200 }, (_, index) => `#define M${index} ${index}\n`).join(''),
    'used/a.h': '#pragma once\nstruct Slice {\nSlice(const Slice&) = default;\n};\n',
    'used/b.h': '#include "a.h"\ninline Slice copy(const Slice& slice) { return slice; }\n',
    'asks.cc': '#ifndef COMPILED\n#error Please define COMPILED.\n#endif\n',
  }),
)
const resultOf = async (skip, path) => (await orSkip(skip, parsing())).results.get(path)

test.for([
  ["a neighbour's #define chooses no branch", 'macros/b.h', ['4 function b_without']],
  ["a neighbour's #define renames nothing", 'macros/c.h', ['1 function renamed']],
  ["a neighbour's #undef chooses no branch", 'macros/d.h', ['2 function d_with']],
  ['a shared header is not read too early for its macros', 'late/b.h', ['4 function b_with']],
  ["another header's guard chooses no branch", 'guards/parser.h', ['5 function parser_without']],
  ["an includer's #define chooses no branch", 'chosen/part.h', ['5 function part_without']],
  ["a header is not lost in another's namespace", 'nested/b.h', ['2 function inner']],
  ['headers that clash are both read', 'clash/b.h', ['1 method Twin > b', '1 struct Twin']],
  ["a neighbour's error is not its own", 'clash/f.h', ['1 function sound']],
  ['a header that does not parse alone is read through its includer', 'pool/pool.h', ['1 function post']],
])('%s', async ([, path, expected], { skip }) => {
  expect(outline(await resultOf(skip, path))).toEqual(expected)
})

test('what a macro makes is told from what is written, in a header that is not the main file', async ({ skip }) => {
  const functions = (await resultOf(skip, 'macros/e.h')).filter(({ kind }) => kind === 'function')
  expect(functions.map(({ tags }) => tags.includes('macro-made'))).toEqual([true, false])
})

test('`= default` has no body, though a neighbour uses it', async ({ skip }) => {
  expect((await resultOf(skip, 'used/a.h')).find(({ line }) => line === 3).tags).toContain('signature')
})

test('the first word of a struct declares it, though a neighbour defines it', async ({ skip }) => {
  const declared = async (path) => outline(await resultOf(skip, path), true)
  expect([await declared('tags/b.h'), await declared('tags/c.h')]).toEqual([['1 struct Job'], []])
})

test('no macro is static', async ({ skip }) => {
  expect((await resultOf(skip, 'many.h')).flatMap(({ tags }) => tags)).toEqual([])
})

test.for([
  ['clash/c.h', /^line 1: expected expression/],
  ['clash/d.h', /^line 1: 'absent\.h' file not found/],
  ['clash/e.h', /^line 1 of d\.h: 'absent\.h' file not found/],
  ['members/members.h', /^line 1: unknown type name 'Policy'/],
  ['asks.cc', /^line 2: #error Please define COMPILED\..*`flags`/],
])('%s is rejected for its own error', async ([path, error], { skip }) => {
  expect((await resultOf(skip, path)).error).toMatch(error)
})

import { expect, test } from 'vitest'
import { parseFiles } from '../../../../test/support/conformance.js'
import { orSkip } from '../../../../test/support/context.js'
import { figures, scoreListings, scoreOn } from '../../../../test/support/toy.js'
import { cpp, csharp, elixir, go, java, javascript, kotlin, php, python, ruby, rust, typescript } from '../../../references.js'
import { perRepo } from '../../../tools/per-repo/population.js'

// The listings are those that ctags, the tags queries, ast-grep and codegraph give for such code.

/** "kind owner|name@line-endLine". The owner and the last line may be left out. */
function listing(text) {
  const [, kind, owner, name, line, endLine] = /^(\S+) (?:(.*)\|)?(.+)@(\d+)(?:-(\d+))?$/s.exec(text)
  return { kind, owner, name, line: Number(line), endLine: endLine && Number(endLine) }
}

function charges(reference, parsed, source, listed, rules = {}) {
  const { definitions = parsed, unread } = parsed
  const { findings } = scoreListings(reference, definitions, listed.map(listing), { rules, source, unread })
  return findings.map(({ what, name, outcome = what }) => `${outcome}: ${name}`)
}

/** Each case is a title, a source, its listings, and what they are still charged with. One parser reads them all. */
function habits(reference, extension, cases, rules) {
  let parsing: ReturnType<typeof parseFiles>
  test.for(cases)(`${reference.language}: %s`, async ([title, source, listed, expected = []], { skip }) => {
    parsing ??= parseFiles(reference, Object.fromEntries(cases.map(([, text], index) => [`${index}.${extension}`, text])))
    const { results } = await orSkip(skip, parsing)
    const parsed = results.get(`${cases.findIndex(([each]) => each === title)}.${extension}`)
    expect(charges(reference, parsed, source, listed, rules)).toEqual(expected)
  })
}

habits(cpp(), 'cpp', [
  [
    "a constructor's prototype claims those of constructors, and no method's",
    'struct A {\nA();\nvoid f();\n};\nstruct B {\nB();\n};\nA::A() {}\nvoid A::f() {}\nB::B() {}',
    ['struct A@1', 'struct B@5', 'method A|A@2', 'method A|A@8', 'method A|f@9', 'method B|B@10'],
    ['missed: B.B'],
  ],
  [
    'a deleted overload claims deleted ones, and no plain prototype',
    'struct A {\nvoid f(int);\nvoid f(long) = delete;\nvoid f(char);\nvoid g() {}\nvoid g(int) = delete;\n};\nvoid A::f(int) {}',
    ['struct A@1', 'method A|f@3', 'method A|f@8', 'method A|g@5'],
    ['missed: A.g'],
  ],
  ['the twin in an inactive branch', '#if 0\nvoid f() {\n}\n#else\nvoid f() {}\n#endif', ['function f@2-3']],
  ['a typedef in an inactive branch', '#if 0\ntypedef int (*f)(\nint);\n#else\ntypedef int f;\n#endif', ['type f@2-9']],
  [
    'spaces in an operator',
    'template <class, int> struct P;\nstruct A {\nvoid operator()();\noperator const P<int, 1>*();\nint operator[](int);\n};',
    ['struct A@2', 'method A|operator() @3', 'method A|operator const P<int,1> *@4', 'method A|[]@5'],
  ],
  [
    'an operator that lost its star',
    'struct A { operator char*(); };',
    ['struct A@1', 'method A|operator char@1'],
    ['near-miss name: A.operator char*'],
  ],
  ...['<anonymous>', 'n::<anonymous>', 'n::__anon1f', '(anonymous)', '(unnamed struct at a.cpp:1:1)'].map((owner) => [
    `the owner ${owner}`,
    'namespace n { struct A {\nvoid f();\nvoid g();\n}; }',
    ['struct A@1', 'method A|f@2', `method ${owner}|g@3`],
    ['no owner: A.g'],
  ]),
  ['a wrong owner with a name', 'struct A {\nvoid f();\n};', ['struct A@1', 'method anonymous|f@2'], ['wrong owner: A.f']],
  [
    'friends that are only named',
    'struct A {\nfriend struct B;\nfriend void f(A);\n};',
    ['struct A@1', 'struct B@2', 'method A|f@3', 'struct C@4'],
    ['invented struct: C'],
  ],
  ['a friend with a body', 'struct A {\nfriend void f(A) {}\n};', ['struct A@1', 'method A|f@2']],
  [
    'an instantiation and a deduction guide',
    'template <class T> struct A { A(T); void f() {} };\ntemplate void A<int>::f();\nA(char) -> A<int>;',
    ['struct A@1', 'method A|A@1', 'method A|f@1', 'function f@2', 'function A@3'],
  ],
  [
    'brackets in template arguments',
    'template <bool> struct A;\ntemplate <> struct A<(sizeof(int) < 1)> {};',
    ['struct A<(sizeof(int) < 1)>@2'],
  ],
  ['a struct under the name of its typedef', 'typedef struct s {\nint x;\n} T;', ['struct T@1-3']],
  ['a typedef with no word of its struct', 'typedef struct s {\nint x;\n} T;', ['type T@3'], ['missed: s']],
  ['a union and a typedef of one name', 'typedef union U {\nint x;\n} U;', ['type U@3']],
  ['a typedef of a struct that is only declared', 'typedef struct S S;', ['struct S@1']],
  ['a typedef of a struct that is declared again', 'struct S;\ntypedef struct S S;', ['struct S@1', 'struct S@2']],
  [
    'a declarator for a name',
    '#define CALL\ntypedef void (CALL *A)(int);\ntypedef char B[2];\ntypedef int *C;',
    ['type (CALL *A)@2', 'type B[2]@3', 'type *C@4'],
  ],
  ['a pointer to a member', 'struct A;\ntypedef int (A::*F)();', ['type (A::*F)@2']],
  ['a return type in the name', 'long f();', ['function long f@1']],
  ['a forward declaration before the typedef', 'struct S;\ntypedef struct S {\n} S;', ['struct S@1-1', 'struct S@2-3']],
  [
    'a listing at a namesake of another kind',
    'enum class t {\n};\nnamespace n { using t = int; }',
    ['type t@1-2'],
    ['missed: t'],
  ],
  ...[
    ['is not missed by a tool that expands none', [], []],
    ['is missed once the tool lists another', ['function get_a@2'], ['missed: get_b']],
    ['is not claimed by one whose name is written', ['function c@5'], []],
  ].map(([title, listed, expected]) => [
    `what a macro generates ${title}`,
    '#define GET(n) int get_##n();\nGET(a)\nGET(b)\n#define MAKE(n) int n();\nMAKE(c)',
    listed,
    expected,
  ]),
  [
    'members under the name of their typedef',
    'typedef enum e {\nA,\nB\n} T;\ntypedef int U;',
    ['enum T@1', 'type U@5', 'enumerator T|A@2', 'enumerator U|B@3'],
    ['wrong owner: e.B'],
  ],
  [
    'the constructor of a class that a macro renames',
    '#define N Real\nstruct N {\nN();\n~N();\n};',
    ['struct N@2', 'method N|N@3'],
    ['missed: Real.~Real'],
  ],
  ...[
    ['variable a@3', []],
    ['constant a@3', []],
    ['variable A|a@3', ['missed: A.b']],
    ['field a@3', ['no owner: A.a', 'missed: A.b']],
  ].map(([listed, expected]) => [
    `fields, where one is listed as ${listed}`,
    'struct A {\nvoid f();\nint a;\nint b;\n};',
    ['struct A@1', 'method A|f@2', listed],
    expected,
  ]),
  ['variables with a star or a value, and no bare name', 'int* a;\nint b = 2;\nint c;', ['variable a@1'], ['missed: b']],
  ['a bare name, and not another', 'int a;\nint b;', ['variable a@1'], ['missed: b']],
  ['a declaration that a macro only wraps', '#define OLD(d) d\nOLD(int f(int));', [], ['missed: f']],
  [
    'enum members that a macro lists',
    '#define X(n) n,\nenum E {\nA,\nB,\nX(C)\n};',
    ['enum E@2', 'enumerator E|A@3'],
    ['missed: E.B'],
  ],
  [
    'overloads from one macro',
    '#define PIN(T) T(T&); T(T&&);\nstruct A {\nPIN(A)\n};',
    ['struct A@2', ...Array(3).fill('method A|A@3')],
    ['duplicate method: A.A'],
  ],
  [
    'names that a macro renames',
    '#define NS lib\n#define open lib_open\n#define shut lib_shut\nnamespace NS { struct A {\nvoid open();\nvoid shut();\n}; }',
    ['struct NS|A@4', 'method NS::A|open@5'],
    ['missed: A.lib_shut'],
  ],
  [
    'the use of a macro as a function',
    '#define TEST(n) void t_##n()\nTEST(a) {}',
    ['function TEST@2'],
    ['invented function: TEST'],
  ],
  [
    'a conversion to an alias',
    'using N = int;\nstruct A { operator N(); };',
    ['type N@1', 'struct A@2', 'method A|operator int@2'],
  ],
  [
    'the end of a statement with two names',
    'int a,\nb; // ;\nint c,\nd;\nint e;',
    ['variable a@1-2', 'variable b@2', 'variable c@3-5', 'variable d@4', 'variable e@5'],
    ['wrong end of variable: c'],
  ],
  [
    'a macro that goes on into a blank line',
    '#define A 1 \\\n\n#define B 2\n\nint c;',
    ['macro A@1-2', 'macro B@3-4'],
    ['wrong end of macro: B'],
  ],
  [
    'locals, and a word that is only used',
    'struct P { int x; };\nint f(int a) {\nauto [b] = P();\nint c = a;\nreturn c;\n}',
    ['struct P@1', 'function f@2', 'variable a@2', 'variable b@3', 'variable c@4', 'variable a@4'],
    ['invented variable: a'],
  ],
])

habits(cpp({ flags: ['-std=c++20'] }), 'cpp', [
  [
    'a concept as an interface',
    'template <class> concept A = true;\ntemplate <class> concept B = true;',
    ['interface A@1', 'function B@2'],
    ['wrong kind: B'],
  ],
])

test("cpp: a template's parameters are not those of the function types that it names", async ({ skip }) => {
  const source = 'template <class> struct R;\nstruct A { template <class T> R<void(int)> f(T a, void (*b)(int c)); };'
  const definitions = (await orSkip(skip, parseFiles(cpp(), { 'a.cpp': source }))).results.get('a.cpp')
  expect(definitions.find(({ name }) => name === 'f').parameters).toEqual(['a', 'b'])
})

test('cpp: a friend has no access, and a twin in an inactive branch has its own signature', async ({ skip }) => {
  const source = 'class A {\nfriend void f(A) {}\n#if 0\nvoid g(int a);\n#else\nvoid g(int b);\n#endif\n};'
  const { definitions, unread } = (await orSkip(skip, parseFiles(cpp(), { 'a.cpp': source }))).results.get('a.cpp')
  const faults = (line) => {
    const g = { name: 'g', owner: 'A', line, parameters: '(int a)', visibility: 'public' }
    const listed = [{ name: 'A', line: 1 }, { name: 'f', line: 2, parameters: '(A)' }, g]
    return scoreListings(cpp(), definitions, listed, { source, unread }).findings.map(({ metric, name }) => `${metric} ${name}`)
  }
  expect([faults(4), faults(6)]).toEqual([[], ['parameters A.g', 'visibility A.g']])
})

habits(java(), 'java', [
  [
    'nested methods, and none in an initializer',
    'class A {\nstatic { new T() { void a() {} }; }\nT t = new T() {\nvoid b() {}\nvoid c() {}\n}; }',
    ['class A@1', 'method A|b@4'],
    ['missed: A.c'],
  ],
  [
    'locals, and a word that is only used',
    'class A {\nint f(int a) {\nF g = b -> 1;\nreturn a;\n} }',
    ['class A@1', 'method A|f@2', 'variable a@2', 'variable g@3', 'variable b@3', 'variable a@4'],
    ['invented field: a'],
  ],
  [
    'the end of a statement with two names',
    'class A {\nint a,\nb;\nint c;\nint d;\n}',
    ['class A@1', 'field A|a@2-3', 'field A|b@3', 'field A|c@4-5', 'field A|d@5'],
    ['wrong end of field: A.c'],
  ],
])

habits(kotlin(), 'kt', [
  [
    "a class's properties, and none of its companion",
    'class A {\nval a = 1\ncompanion object {\nval b = 2\n}\n}',
    ['class A@1', 'field A|a@2'],
  ],
  [
    "one of a companion's two properties",
    'class A {\ncompanion object {\nval a = 1\nval b = 2\n}\n}',
    ['class A@1', 'field A|a@3'],
    ['missed: A.b'],
  ],
  ['an enum class as an enum', 'enum class A\nclass B', ['enum A@1', 'enum B@2'], ['wrong kind: B']],
  [
    'a named companion',
    'class A {\ncompanion object F { fun a() {} }\nobject O { fun b() {} }\n}',
    ['class A@1', 'object A|F@2', 'method p.A|a@2', 'object A|O@3', 'method p.A|b@3'],
    ['wrong owner: O.b'],
  ],
  [
    'a property with or without its accessors',
    'val a: Int\nget() = 1\nval b: Int\nget() = 1\nval c: Int\nget() {\nreturn 1 }',
    ['variable a@1-1', 'variable b@3-4', 'variable c@5-6'],
    ['wrong end of variable: c'],
  ],
  [
    'locals, and a word that is only used',
    'fun f(a: Int) {\nval (b) = a\nfor (c in b) {\nval d = c\n} }',
    ['function f@1', 'variable a@1', 'variable b@2', 'variable c@3', 'variable d@4', 'variable c@4'],
    ['invented variable: c'],
  ],
])

habits(csharp(), 'cs', [
  [
    'fields, and no indexer',
    'class A {\nint a;\nint b;\nint this[int i] => i;\n}',
    ['class A@1', 'field A|a@2'],
    ['missed: A.b'],
  ],
  [
    'locals, and a word that is only used',
    'class A {\nvoid F(int a) {\nforeach (var b in G(out var c)) {\nvar d = b;\n} } }',
    ['class A@1', 'method A|F@2', 'variable a@2', 'variable b@3', 'variable c@3', 'variable d@4', 'variable b@4'],
    ['invented field: b'],
  ],
  ['a function among top-level statements', 'void F() {}\nvoid G() {}', ['method F@1', 'class G@2'], ['wrong kind: G']],
  [
    'the end of a statement with two names',
    'class A {\nint a,\nb;\nint c;\nint d;\n}',
    ['class A@1', 'field A|a@2-3', 'field A|b@3', 'field A|c@4-5', 'field A|d@5'],
    ['wrong end of field: A.c'],
  ],
])

habits(rust(), 'rs', [
  [
    'fields that stand deeper than any that is listed',
    'struct A { a: u8, b: u8 }\nmod m { struct B { c: u8 } }',
    ['struct A@1', 'field A|a@1', 'module m@2', 'struct m|B@2'],
    ['missed: A.b'],
  ],
  [
    'locals, and a word that is only used',
    'fn f(a: u8) {\nlet (b, S { c }) = a;\nlet mut d = b;\n}',
    ['function f@1', 'variable a@1', 'variable b@2', 'variable c@2', 'variable d@3', 'variable b@3'],
    ['invented variable: b'],
  ],
])

habits(
  javascript(),
  'js',
  [
    [
      'a constructor that is also a class',
      'function Store() {}\nStore.prototype.get = function () {}',
      ['function Store@1', 'class Store@2', 'method Store|get@2'],
    ],
    [
      'a nested function expression claims those, and no arrow',
      'function f() {\nconst a = function () {}\nconst b = () => {}\nconst c = function () {}\n}',
      ['function f@1', 'function f|a@2'],
      ['missed: c'],
    ],
    ['a plain function as a class', 'function run() { this.a = 1 }', ['class run@1'], ['wrong kind: run']],
    ['a constant that is also a key', 'const f = () => 1\nexport default { f }', ['constant f@1']],
    ['a function under its own name', 'A.prototype.run =\n  function start() {}', ['function start@2']],
    [
      'a function under its only name',
      'class B { m() {} }\nA.prototype.run = function run() {}',
      ['class B@1', 'method B|m@1', 'function run@2'],
    ],
    ['another function in the same line', 'a.f = function () {}; go(function g() {})', ['function g@1'], ['missed: f']],
    ['both names of a function', 'var f = function f() {}', ['function f@1', 'function f@1']],
    [
      'two functions of one own name',
      'A.prototype.f = function f() {}\nA.prototype.g = function f() {}',
      ['function f@1', 'function f@1', 'function f@2'],
    ],
    ['a wrapped function as its constant', 'const f = once(() => 1)', ['constant f@1']],
    ['a function where its variable is declared', 'let f\n\nf = () => {\n}', ['function f@1-1']],
    ['a function at a variable of another name', 'let g\nlet f\nf = () => 1', ['function f@1-3'], ['misplaced function: f']],
    ['a prototype that is a function', 'A.prototype = function () {}', []],
    ['a third name', 'var f = function f() {}', Array(3).fill('function f@1'), ['duplicate function: f']],
    ['a class that is added to', 'Array.prototype.a = Array.prototype.b = last', ['class Array@1', 'method Array|a@1']],
    [
      'a function with properties as a class',
      'function f() {}\nf.cache = 1\nf.clear = () => {}',
      ['class f@1-3', 'constructor f|constructor@1', 'class f@2', 'function f|clear@3'],
    ],
    ['an object with properties as a function', 'const o = {}\no.a = 1', ['function o@2'], ['invented function: o']],
    [
      'types in comments',
      '/**\n * @typedef {{ a: 1 }} A\n * @param B\n */\n/** @callback C */',
      ['variable A@2', 'variable B@3', 'variable C@5'],
      ['invented variable: B'],
    ],
    [
      'a defined property',
      "Object.defineProperty(o, 'a', {})\nset(o, 'b')",
      ['variable a@1', 'variable b@2'],
      ['invented variable: b'],
    ],
    [
      'locals, each only where it is bound',
      'function f(p) {\n  const { a } = g(p)\n  return { k: a }\n}',
      ['function f@1', 'variable f|p@1', 'constant f|a@2', 'property f|k@3', 'variable f|g@2', 'variable f|a@3'],
      ['invented variable: g', 'invented variable: a'],
    ],
    ...[['a'], ['b'], ['c'], ['a', 'b', 'c']].map((names) => [
      `a chain under ${names}`,
      'var a = x.b =\n  y.c = function () {}',
      names.map((name) => `function ${name}@${name === 'c' ? 2 : 1}-2`),
    ]),
    ['a chain under no name of its own', 'x.b = y.c = function () {}', ['function y@1'], ['missed: c', 'invented function: y']],
    ['a chain that ends in the module', 'var a = module.exports = function () {}', [], ['missed: a']],
    [
      'a variable, and the function that it is given later',
      'function f() {\n  let g\n  run(() => {\n    g = () => {}\n  })\n}',
      ['function f@1', 'variable f|g@2', 'function <function>|g@4'],
    ],
    ['a wrapped function under both names', 'const f = once(\n  function f() {})', ['constant f@1', 'function f|f@2']],
    ['what a call makes of a function, at that function', 'const F = connect(\n)(() => 1)', ['function F@2']],
    [
      'keys as they are written',
      "run({ '': 1, '\\n': 2, ['a']() {} })",
      ["property ''@1", "property '\\n'@1", 'method a@1', 'property n@1'],
      ['invented field: n'],
    ],
    [
      'a spread',
      'run({ a, ...b })',
      ['property a@1', 'property b@1', 'property <unknown>@9@1'],
      ['invented field: <unknown>@9', 'invented field: b'],
    ],
    [
      'a local or a parameter that has a prototype',
      "run((P) => {\n  var C = g()\n  C.prototype.a = P.prototype.a = 1\n  P.b = 2\n  Object.defineProperty(C.prototype, 'c', {})\n  var D = g()\n})",
      ['class C@2', 'method C|constructor@2', 'class P@4', 'class C@5', 'class D@6'],
      ['invented class: D'],
    ],
    [
      'what a function returns at once',
      'var A = (function () {\n  function B() {}\n  return B\n})()\nvar n = (function () { return 1 })()',
      ['function A@1', 'function n@5'],
      ['invented function: n'],
    ],
    [
      'a function as a variable that ends at its name',
      'a.f = () => {\n\n}\na.g = () => {\n\n}',
      ['variable f@1-1', 'variable g@4-5'],
      ['wrong end of function: g'],
    ],
    ['a computed key', 'o[key] = () => {}', ['function [key]@1', 'function key@1'], ['invented function: key']],
    ['what holds a class that is added to', 'a.b.C.prototype.d = 1', ['class b@1', 'class d@1'], ['invented class: d']],
    ['a class that is only used', 'Array.prototype.push.call(a, 1)', ['class Array@1'], ['invented class: Array']],
    ['a constant that is one of two functions', 'const f = a ? () => 1 : () => 2', ['constant f@1']],
    ['an object that is assigned', 'function f(o) {\n  o = { a: 1 }\n}', ['function f@1', 'class f|o@2']],
    ['what a file exports', "export * from './a.js'\nexport { b }", ["module './a.js'@1", 'module exports@2']],
    ['a semicolon in the next line', 'const f = () => {\n}\n\n;[f].map(g)', ['function f@1-4']],
    ['a last line in the next statement', 'const f = () => {\n}\ng();', ['function f@1-3'], ['wrong end of function: f']],
  ],
  { also: ['assigned'] },
)

habits(typescript(), 'ts', [
  ['a component as its constant', 'const A = memo(() => 1)', ['constant A@1']],
  [
    'components that wrap a named function',
    'const A = memo(function Inner() {})\nconst B = memo(function B() {})\nconst C = memo(() => 1)',
    ['constant A@1', 'function Inner@1', 'constant B@2', 'constant C@3'],
    ['missed: B'],
  ],
  ['an imported type as an alias', "import { type A } from 'a'", ['type A@1'], ['invented type: A']],
  [
    'exports, and no other assigned function',
    'exports.a = () => 1\nexports.b = () => 1\no.c = () => 1',
    ['function a@1'],
    ['missed: b'],
  ],
  [
    'the members of exported objects only',
    'export const o = { a() {}, b() {} }\nconst p = { c() {} }',
    ['method o|a@1'],
    ['missed: o.b'],
  ],
  [
    'assigned functions that have their own names',
    'o.a = function a() {}\no.b = function b() {}\no.c = function () {}',
    ['function a@1'],
    ['missed: b'],
  ],
  [
    'nested declarations, and no nested arrows',
    'function f() {\n  function a() {}\n  function b() {}\n  const c = () => 1\n}',
    ['function f@1', 'function a@2'],
    ['missed: b'],
  ],
])

habits(php(), 'php', [
  [
    'a closure as a function',
    '<?php\n$a = function () {};\n$b = 1;\nfunction f() {\n  $c = static fn () => 1;\n}',
    ['function a@2', 'function b@3', 'function f@4', 'function c@5'],
    ['invented function: b'],
  ],
  ['a constant in a namespace', '<?php\ndefine("A\\\\B", 1);\ndefine("C", 1);', ['constant A\\B@2'], ['missed: C']],
])

for (const embedded of [true, false]) {
  habits(ruby({ embedded }), 'rb', [
    [`constants that are set one by one (${embedded})`, 'A = 1\nB = 2\n$c = 3\nD, E = 4, 5', ['constant A@1'], ['missed: B']],
  ])
  habits(
    ruby({ embedded }),
    'rb',
    [
      [
        `a def in a block (${embedded})`,
        'module M\n  def a; end\n  on do\n    def b; end\n  end\nend',
        ['module M@1', 'method M|a@2', 'method b@4'],
      ],
      [
        `a class in a block (${embedded})`,
        'on do\n  class A\n    def a; end\n  end\nend',
        ['class A@2', 'method B|a@3'],
        ['wrong owner: A.a'],
      ],
      [
        `the methods of another object (${embedded})`,
        'module M\n  def Log.a; end\n  class << Log\n    def b; end\n  end\n  def self.c; end\nend',
        ['module M@1', 'method Log|a@2', 'class Log@3', 'method Log|b@4', 'method Log|c@6'],
        ['wrong owner: M.c'],
      ],
      [
        `a constant that holds a class (${embedded})`,
        'module M\n  A = Struct.new(:x) do\n  end\n  B ||= ::Class.new Error\n  C = Module.new\n  D = Hash.new\n  E = Data.define\n  F = Class.()\nend',
        ['module M@1-9', 'class M|A@2-3', 'class M|B@4', 'module M|C@5', 'class M|D@6', 'class M|E@7', 'field M|F@8'],
        ['wrong kind: M.D'],
      ],
      [
        `a key of a constant as a constant of the class (${embedded})`,
        'class A\n  B = {\n    C => 1\n  }\nend',
        ['class A@1', 'field A|B@2', 'field A|C@3', 'field B|C@3'],
        ['invented field: A.C'],
      ],
      [
        `a variable with no sigil (${embedded})`,
        'class A\n  @@all = []\n  @size = 0\nend',
        ['class A@1', 'field A|all@2', 'field A|size@3'],
      ],
      [
        `the module around, which could own it too (${embedded})`,
        'module M\n  module N\n    def a; end\n  end\n  def b; end\nend',
        ['module M@1', 'module N@2', 'function M|a@3', 'function M|b@5'],
        ['wrong owner: N.a'],
      ],
    ],
    { also: ['field'] },
  )
}

habits(ruby({ embedded: true }), 'rb', [
  [
    'a constant that holds a class, where constants are not counted',
    'Failure = Class.new(StandardError)\nSIZES = Hash.new',
    ['class Failure@1', 'class SIZES@2'],
    ['invented class: SIZES'],
  ],
])

habits(rust(), 'rs', [
  [
    'items among the tokens of an attribute or an expression',
    '#[a({\n  struct A;\n})]\nfn f() {\n  let x = quote! {\n    struct B;\n  };\n  g!(C);\n}',
    ['function f@4', 'struct A@2', 'struct B@6', 'struct C@8'],
    ['invented struct: C'],
  ],
])

habits(go(), 'go', [
  [
    'the methods of an interface with no name',
    'package a\nvar v interface{ Close() }',
    ['method v|Close@2', 'method v|Open@2'],
    ['invented method: v.Open'],
  ],
])

habits(python(), 'py', [
  ['plain assignments only', 'a = b = 1\nc, d = 1, 2\ne = 3', ['variable a@1'], ['missed: e']],
  ['half of a destructuring', 'c, d = 1, 2', ['variable c@1'], ['missed: d']],
  ['some of the assignments to one name', 'a = 1\na = 2\na = 3\nb = 4', ['variable a@1', 'variable a@2'], ['missed: b']],
  ['no assignment under an if', 'if x:\n  a = 1\n  b = 1\na = 2', ['variable a@4']],
  ['a lambda that is an attribute', 'a = lambda: 1\nb = lambda: 1\no.c = lambda: 1', ['function a@1'], ['missed: b']],
  [
    'a word that a function only uses',
    'def f():\n  a = 1\n  return b',
    ['function f@1', 'variable f|a@2', 'variable f|b@3'],
    ['invented variable: b'],
  ],
  [
    'the names in __slots__',
    'class A:\n  __slots__ = ("x",)\n  names = ("y",)',
    ['class A@1', 'variable A|__slots__@2', 'variable A|x@2', 'variable A|names@3', 'variable A|y@3'],
    ['invented variable: y'],
  ],
  [
    'a name that is bound again after its class',
    'class A: pass\nA = wrap(A)\nB = 1\nC = 2',
    ['class A@1', 'variable B@3'],
    ['missed: C'],
  ],
  [
    'a local that is defined in two branches',
    'def f():\n  if x:\n    def g(): pass\n  else:\n    def g(): pass\n  def h(): pass\n  def k(): pass',
    ['function f@1', 'function f|g@3', 'function f|k@7'],
    ['missed: h'],
  ],
])

habits(elixir(), 'ex', [
  ...['Size', 'Size.Map', 'Size, for: Map'].map((name) => [
    `an implementation as the class ${name}`,
    'defimpl Size, for: Map do\n  def size(map), do: 1\nend',
    [`class ${name}@1`, `function ${name}|size@2`],
  ]),
])

test.for([
  ['a delegate as a method', csharp(), '', [{ name: 'Parser', kind: 'delegate', line: 1 }], ['method Parser@1']],
  ['a record as a struct', csharp(), '', [{ name: 'R', kind: 'class', line: 1, tags: ['record'] }], ['struct R@1']],
  [
    'a conversion with its modifier',
    csharp(),
    '',
    [{ name: 'operator int', kind: 'method', owner: 'A', line: 1 }],
    ['method A|implicit operator int(A a)@1'],
  ],
  [
    'an #if around an attribute',
    csharp(),
    '#if NET\n[Obsolete]\n#endif\nvoid M() {}',
    [{ name: 'M', kind: 'method', owner: 'A', headerLine: 2, line: 4 }],
    ['method A|M@1'],
  ],
  ['a group of one type', go(), 'type (\n  A int\n)', [{ name: 'A', kind: 'type', line: 2, endLine: 2 }], ['type A@1-3']],
  [
    'a method of a slice, which has no name',
    rust(),
    '',
    [
      { name: 'a', kind: 'method', owner: 'A', line: 1 },
      { name: 'b', kind: 'method', owner: '[u8]', anyOwner: true, line: 2 },
    ],
    ['method A|a@1', 'function b@2'],
  ],
])('%s costs nothing', ([, reference, source, defined, listed]) => {
  expect(charges(reference, defined, source, listed)).toEqual([])
})

test('an index need not hold an empty file', async () => {
  const tool = perRepo(() => ({ 'a.toy': [{ name: 'A', kind: 'class' }] }))
  const score = await scoreOn({ 'a.toy': 'class A', 'empty.toy': '\n', 'imports.toy': 'import a' }, tool)
  expect(figures(score).files).toBe('2/3')
})

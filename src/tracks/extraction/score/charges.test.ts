import { expect, test } from 'vitest'
import { figures, scoreListings } from '../../../../test/support/toy.js'
import { cpp, elixir, go, java, lua, php, python, rust, typescript } from '../../../references.js'

/** `kind Owner.name@line`, with `;` between them. `-` is no kind, and a word after the name is a flag such as `local`. */
function parse(text) {
  return text.split('; ').map((each) => {
    const [, kind, owner, name, line, flag] = /^(\S+) (?:(\S+)\.)?([^\s@.]+)(?:@(\d+))?(?: (\w+))?$/.exec(each)
    return { name, kind: kind === '-' ? undefined : kind, owner, line: line && Number(line), ...(flag && { [flag]: true }) }
  })
}

function faults(reference, defined, listed, options) {
  const { findings } = scoreListings(reference, parse(defined), parse(listed), options)
  return findings.map(({ what, name, outcome }) => `${what} ${name}${outcome ? ` (${outcome})` : ''}`)
}

const NAME = { rules: { match: 'name' } }
const PAIRED = { rules: { count: 'paired' } }

test.for([
  ['a synonym in any case', rust, 'type Id@1', 'Type_Alias Id@1', []],
  ['an annotation', java, 'interface Tag@1; method Tag.Tag@2', 'annotation Tag@1; constructor Tag.Tag@2', []],
  ['a type for a struct', go, 'struct Point@1; interface Shape@2', 'type Point@1; type Shape@2', []],
  ['a class where there are none', rust, 'enum Side@1', 'class Side@1', []],
  ['a class for a struct in C++', cpp, 'struct Point@1', 'class Point@1', []],
  ['no kind', python, 'class A@1; method A.m@2', '- A@1; - A.m@2', []],
  ['a function of a class', python, 'method A.m@2', 'function A.m@2', []],
  ['a method where all are functions', lua, 'function M.count@1', 'method M.count@1', []],
  ['a function that stands where a method does', cpp, 'method A.m@2', 'function m@2', []],
  ['one that does not', cpp, 'method A.m@2', 'function m', ['missing method A.m (wrong kind)']],
  ['a macro as a function in Elixir', elixir, 'macro M.m@2', 'function M.m@2', []],
  ['type parameters', rust, 'type Id@1', 'typeParameter Id@1; typeParameter T@2', [], { source: '\nfn f<T>() {}' }],
  ['what has no name', java, 'class A@1', 'class A@1; class <anonymous>@2; class <anonymous>@2', []],
  ['an owner that has no name', rust, 'method [u8].len@2 anyOwner', 'method u8.len@2', [], { source: 'impl [u8] {' }],
  [
    'a word that is not above it',
    rust,
    'method [u8].len@2 anyOwner',
    'method u16.len@2',
    ['missing method [u8].len (wrong owner)'],
    { source: 'impl [u8] {' },
  ],
  ['an alias as a variable, where it stands', typescript, 'type Id@1', 'variable Id@1', []],
  ['a component', typescript, 'function Panel@1', 'component Panel@1', []],
  ['a blank name', go, 'function f@1', 'function f@1; function _@2', []],
  [
    'an import of the same name',
    python,
    'function run@5',
    'import run@1',
    ['missing function run (missed)'],
    { source: 'import run' },
  ],
  ['an import of what the file nowhere names', python, 'class A@1', 'class A@1; import run@1', ['invented import run']],
  [
    'a namespace that only a macro names',
    cpp,
    'function lib.f@2',
    'namespace lib@1; namespace ghost@1; function f@2',
    ['invented namespace ghost'],
  ],
  ['an import where the function stands', python, 'function run@5', 'import run@5', ['missing function run (wrong kind)']],
  ['a class as a function', python, 'class A@1', 'function A@1', ['missing class A (wrong kind)']],
  ['a class for an enum where there are both', typescript, 'enum E@1', 'class E@1', ['missing enum E (wrong kind)']],
  ['an alias for a struct', go, 'struct P@1', 'type_alias P@1', ['missing struct P (wrong kind)']],
  ['a trait as an interface', php, 'trait T@1', 'interface T@1', []],
  ['an interface as a trait', php, 'interface T@1', 'trait T@1', ['missing interface T (wrong kind)']],
  [
    'a list of kinds',
    php,
    'enum T@1; interface I@2',
    'interface T@1; interface I@2',
    [],
    { kinds: { interface: ['interface', 'enum'] } },
  ],
  ['a kind of another word', python, 'function f@1', 'defn f@1', [], { kinds: { defn: 'function' } }],
  ['a type where none are counted', elixir, 'module M@1', 'module M@1; type t@2', [], { source: '\n@type t :: any' }],
  ['an invention under a synonym', rust, 'struct A@1', 'struct A@1; class B@2', ['invented struct B']],
  ['an invention with no kind', python, 'class A@1', '- A@1; - b@5', ['invented function b']],
  ['no owner, by line', rust, 'method A.len@2; method B.len@6', 'method len@6', ['missing method A.len (missed)']],
  ['no owner, on another line', rust, 'method A.len@2', 'method len@9', ['missing method A.len (wrong owner)']],
  ['one owner dropped', rust, 'method A.a@2; method A.b@3', 'method A.a@2; method b@3', ['unowned method A.b (no owner)']],
  [
    'a wrong owner on the right line',
    rust,
    'method Take.fmt@2',
    'method Display.fmt@2',
    ['missing method Take.fmt (wrong owner)'],
  ],
  [
    'a local definition under another owner',
    java,
    'method Job.task.run@3 local',
    'method Job.run@3',
    [],
    { source: 'class Job {' },
  ],
  ['a second kind', python, 'class A@1', 'class A@1; function A@1', ['invented function A']],
  ['a second owner', python, 'method A.m@2', 'method A.m@2; method B.m@2', ['invented method B.m']],
  ['a second owner, by name', python, 'method A.m@2', 'method A.m@2; method B.m@2', ['invented method m'], NAME],
  ['a repeat', python, 'class A@1', 'class A@1; class A@1; class A@1', ['duplicate class A', 'duplicate class A']],
  [
    'a repeat that could be read as another kind',
    python,
    'type A@1; class A@2',
    'type A@3; type A@3',
    ['missing class A (missed)', 'misplaced type A', 'duplicate type A'],
  ],
  ['two definitions on one line', typescript, 'method A.m@1; method B.m@1', 'method m@1; method m@1', []],
  ['a repeated invention', python, 'class A@1', 'class A@1; class B; class B', ['invented class B', 'duplicate class B']],
  ['a repeat of what is debatable', python, 'function f@1 debatable', 'function f@1; function f@1', []],
  ['one listing for two overloads', java, 'method A.m@2; method A.m@3', 'method A.m@2', []],
  ['the same, paired', java, 'method A.m@2; method A.m@3', 'method A.m@3', ['missing method A.m (missed)'], PAIRED],
  ['two listings with no lines, paired', java, 'method A.m@2; method A.m@3', 'method A.m; method A.m', [], PAIRED],
  [
    'one line twice, paired',
    java,
    'method A.m@2; method A.m@3',
    'method A.m@2; method A.m@2',
    ['missing method A.m (missed)', 'duplicate method A.m'],
    PAIRED,
  ],
  [
    'a listing in code that is passed over',
    cpp,
    'function a@1',
    'function a@1; function win@3',
    [],
    { unread: [[2, 4]], source: '\n\nint win();' },
  ],
  [
    'one that is not there either',
    cpp,
    'function a@1',
    'function a@1; function win@3',
    ['invented function win'],
    { unread: [[2, 4]] },
  ],
  ['one just after it', cpp, 'function a@1', 'function a@1; function win@5', ['invented function win'], { unread: [[2, 4]] }],
  [
    'one with no line, whose name is there',
    cpp,
    'function a@1',
    'function a; function win; function wi',
    ['invented function wi'],
    { unread: [[2, 2]], source: 'int a();\nint win();' },
  ],
  ['a forward declaration', cpp, 'struct S@1 debatable; struct S@2', 'struct S@1; struct S@2', []],
  ['that alone', cpp, 'struct S@1 debatable; struct S@2', 'struct S@1', ['missing struct S (missed)']],
  [
    'a line that only has the name',
    cpp,
    'struct S@1',
    'struct S@1; struct S@2',
    ['invented struct S'],
    { source: 'struct S {};\nS s;' },
  ],
])('%s', ([, reference, defined, listed, expected, options]) => {
  expect(faults(reference(), defined, listed, options)).toEqual(expected)
})

test('a name that matches as it is given is not respelled', () => {
  const defined = [
    { name: 'print.cart', kind: 'function', line: 1 },
    { name: 'cart', kind: 'function', line: 2 },
  ]
  const { findings } = scoreListings(lua(), defined, [{ name: 'print.cart', kind: 'function' }])
  expect(findings).toMatchObject([{ what: 'missing function', name: 'cart' }])
})

test.for([
  ['constructor function', { kind: 'function' }, { kind: 'class' }],
  ['getter', { kind: 'method', owner: 'A' }, { kind: 'property', owner: 'A' }],
  ['extension', { kind: 'function' }, { kind: 'method', owner: 'Byte' }],
  ['extension', { kind: 'method', owner: 'Buffer' }, { kind: 'method', owner: 'Byte' }],
])('the tag %s lets %j be listed as %j', ([tag, definition, listing]) => {
  const misses = (tags) =>
    scoreListings(typescript(), [{ name: 'x', line: 1, ...definition, tags }], [{ name: 'x', line: 1, ...listing }], {
      source: 'Byte.x',
    }).findings
  expect([misses([tag]).length, misses([]).length]).toEqual([0, 1])
})

test.for([
  ['Impl', []],
  ['Flow', []],
  ['Context', ['wrong owner']],
  ['Scope', ['wrong owner']],
])('an extension in a class belongs to that class or to its receiver, and to no other word above it: %s', ([owner, expected]) => {
  const source = 'interface Context\nclass Impl : Context, Scope {\n  fun Flow.test() {}\n}'
  const types = [
    { name: 'Context', kind: 'interface', line: 1, endLine: 1 },
    { name: 'Impl', kind: 'class', line: 2, endLine: 4 },
  ]
  const test = { name: 'test', kind: 'method', owner: 'Impl', line: 3, endLine: 3, tags: ['extension'] }
  const { findings } = scoreListings(typescript(), [...types, test], [...types, { ...test, owner }], { source })
  expect(findings.map(({ outcome }) => outcome)).toEqual(expected)
})

test.for([1, 3])('one struct at line %i finds both halves of `typedef struct Point { … } Point`', (line) => {
  const struct = { name: 'Point', kind: 'struct', line: 1 }
  const typedef = { name: 'Point', kind: 'type', headerLine: 1, line: 3, tags: ['struct'] }
  expect(scoreListings(cpp(), [struct, typedef], [{ ...struct, line }]).findings).toEqual([])
  expect(scoreListings(cpp(), [typedef], [{ ...struct, line }]).findings).toEqual([])
})

test('991 repeats of one name leave a precision of 10% where it is', () => {
  const inventions = Array.from({ length: 9 }, (_, index) => ({ name: `ghost${index}`, kind: 'function' }))
  const listed = [...inventions, ...Array(991).fill({ name: 'f', kind: 'function' })]
  const score = scoreListings(python(), parse('function f@1'), listed, { rules: { count: 'each' } })
  expect(figures(score)).toMatchObject({ 'precision.function': '1/10', duplicates: 990 })
})

test('a member that a tool starts to find, with no owner or on a wrong line, names the miss that it replaces', () => {
  const { findings } = scoreListings(python(), parse('method A.a@2; method A.b@3'), parse('method A.a@9; method b@3'))
  expect(findings.map(({ what, insteadOf }) => [what, insteadOf])).toEqual([
    ['unowned method', 'missing method'],
    ['misplaced method', 'missing method'],
  ])
})

test.for([
  ['as they are', (each) => each, '200/200'],
  ['with no lines', (each) => ({ ...each, line: undefined }), '200/200'],
  ['with no owners, at their decorators', (each) => ({ ...each, owner: undefined, line: each.headerLine }), '200/200'],
  ['with no owners, in their bodies', (each) => ({ ...each, owner: undefined, line: each.line + 1 }), '0/200'],
])('200 methods of one name, listed %s', ([, change, recall]) => {
  const method = (_, index) => ({
    name: 'run',
    kind: 'method',
    owner: `A${index}`,
    headerLine: 3 * index + 1,
    line: 3 * index + 2,
  })
  const defined = Array.from({ length: 200 }, method)
  expect(figures(scoreListings(python(), defined, defined.map(change)))['recall.method']).toBe(recall)
})

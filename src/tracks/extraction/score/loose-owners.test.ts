import { expect, test } from 'vitest'
import { parseFiles } from '../../../../test/support/conformance.js'
import { orSkip } from '../../../../test/support/context.js'
import { scoreListings } from '../../../../test/support/toy.js'
import { lua, python, ruby, rust, typescript } from '../../../references.js'

/** What a tool is charged with about the one name that it lists. */
async function charges(reference, path, source, listings, rules = {}) {
  const { results } = await parseFiles(reference, { [path]: source })
  const { findings } = scoreListings(reference, results.get(path), listings, { rules, source })
  return findings.filter(({ name }) => name.split('.').at(-1) === listings[0].name).map(({ what, outcome }) => outcome ?? what)
}

test.for([
  ['module.exports = class B { m() {} }', 'module.exports', []],
  ['module.exports = class B { m() {} }', 'B', []],
  ['exports.A = class B { m() {} }', 'A', []],
  ['const A = class B { m() {} }', 'A', []],
  ['const A = class B { m() {} }', 'B', []],
  ['const A = (exports.C = class B { m() {} })', 'C', []],
  ['const all = { A: class B { m() {} } }', 'A', []],
  ['exports.A = class B { m() {} }', 'exports', ['wrong owner']],
  ['exports.A = class B { m() {} }\nclass A { m() {} }', 'A', ['missed']],
])('%s, with m listed under %s', async ([source, owner, expected]) => {
  expect(await charges(typescript(), 'a.ts', source, [{ name: 'm', kind: 'method', owner }])).toEqual(expected)
})

test.for([
  ['const f = () => 1', { kind: 'constant', line: 1 }, []],
  ['let f = function () {}', { kind: 'variable' }, []],
  ['const f = class {}', { kind: 'constant', line: 1 }, []],
  ['class A { f = () => 1 }', { kind: 'property', owner: 'A', line: 1 }, []],
  ['class A { f = () => 1 }', { kind: 'field', owner: 'B', line: 1 }, ['wrong owner']],
  ['exports.f = () => 1', { kind: 'property', line: 1 }, []],
  ['const f = memo(() => 1)', { kind: 'constant', line: 1 }, ['missed']],
  ['function f() {}', { kind: 'constant', line: 1 }, ['wrong kind']],
  ['class A { f() {} }', { kind: 'field', owner: 'A', line: 1 }, ['wrong kind']],
  ['const f = () => 1\nfunction g() { const f = 2 }', { kind: 'constant', line: 2 }, ['missed']],
])('%s, listed as %j', async ([source, listing, expected]) => {
  expect(await charges(typescript(), 'a.ts', source, [{ name: 'f', ...listing }], { also: ['assigned'] })).toEqual(expected)
})

test.for(['const K = class Inner', 'const Inner = class K'])(
  'a whole chain of owners comes before a part of it: %s',
  async (other) => {
    const source = `Foo.Inner = class { m() {} }\n${other} { m() {} }`
    const listed = ['Foo.Inner', 'K'].map((owner) => ({ name: 'm', kind: 'method', owner }))
    expect(await charges(typescript(), 'a.ts', source, listed)).toEqual([])
  },
)

test('a variable that holds a function finds it in other languages too', async () => {
  const listed = [{ name: 'f', kind: 'variable', line: 1 }]
  expect(await charges(lua(), 'a.lua', 'local f = function() end', listed)).toEqual([])
  expect(await charges(python(), 'a.py', 'f = lambda: 1', listed, { also: ['assigned'] })).toEqual([])
})

test.for([
  [{ kind: 'function', owner: 'support', line: 4 }, ['no owner']],
  [{ kind: 'function', owner: 'support', line: 1 }, ['wrong owner']],
  [{ kind: 'function', owner: 'other', line: 4 }, ['wrong owner']],
])('a method inside a mod, listed as %j', async ([listing, expected], { skip }) => {
  const source = 'mod support {\n  impl<S> Source for Box<S> {\n    fn get() {}\n    fn visit() {}\n  }\n}\n'
  const listed = [
    { name: 'visit', ...listing },
    { name: 'get', kind: 'method', owner: 'Box', line: 3 },
  ]
  expect(await orSkip(skip, charges(rust(), 'a.rs', source, listed))).toEqual(expected)
})

test('a function of an outer class is not the method of an inner one', async () => {
  const listed = [{ name: 'm', kind: 'function', owner: 'A', line: 3 }]
  const source = 'class A:\n  class B:\n    def m(self): pass\n'
  expect(await charges(python(), 'a.py', source, listed)).toEqual(['wrong owner'])
})

test.for([true, false])('a string that Ruby evaluates is passed over (embedded: %s)', async (embedded, { skip }) => {
  const source = [
    "A.class_eval <<-'end;', __FILE__",
    '  def a',
    '  end',
    'end;',
    'module_eval(<<~RUBY)',
    '  def b',
    '    #{name}',
    '  end',
    'RUBY',
    'puts <<~TEXT',
    '  def c; end',
    'TEXT',
    'class_eval "def d; end"',
    'class_eval()',
    'class_eval(&block)',
  ].join('\n')
  const { results } = await orSkip(skip, parseFiles(ruby({ embedded }), { 'a.rb': source }))
  expect(results.get('a.rb').unread).toEqual([
    [2, 3],
    [6, 8],
    [13, 13],
  ])
})

test.for([
  ['function a() {\n  function f() {}\n}', 2, []],
  ['function a() {}\nuse(a, () => {\n  function f() {}\n})', 3, []],
  ['function a() {}\nuse(() => {\n  function f() {}\n})', 3, ['wrong owner']],
])('what has ended owns nothing more, unless it is named again: %j', async ([source, line, expected]) => {
  const listed = [{ name: 'f', kind: 'function', owner: 'a', line }]
  expect(await charges(typescript(), 'a.ts', `function outer() { ${source}\n}`, listed, { scope: 'all' })).toEqual(expected)
})

test.for([
  ['exports = module.exports = internals.Cart = class', ['missing assigned function Cart.remove']],
  ['module.exports = class', ['missing assigned function remove']],
  ['export default class', ['missing assigned function remove']],
  ['const make = () => class', []],
])('%s { … }: a tool that lists one method is held to the others, but not to the constructor', async ([start, expected]) => {
  const source = `${start} {\n  constructor() {}\n  add() {}\n  remove() {}\n}`
  const { results } = await parseFiles(typescript(), { 'a.ts': source })
  const listed = [{ name: 'add', kind: 'method', owner: '<class>', line: 3 }]
  const { findings } = scoreListings(typescript(), results.get('a.ts'), listed, { source })
  expect(findings.filter(({ metric }) => metric === 'recall.assigned').map(({ what, name }) => `${what} ${name}`)).toEqual(
    expected,
  )
})

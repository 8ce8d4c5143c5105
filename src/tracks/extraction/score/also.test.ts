import { describe, expect, test } from 'vitest'
import { figures, scoreListings, scoreOn, toy } from '../../../../test/support/toy.js'
import { cpp, javascript, php, python, ruby } from '../../../references.js'
import { perFile } from '../../../tools/per-file/population.js'

const DEFINED = [
  { name: 'LIMIT', kind: 'variable', also: 'variable', line: 1, endLine: 3 },
  { name: 'Cart', kind: 'class', line: 4, endLine: 9 },
  { name: 'size', kind: 'field', also: 'field', owner: 'Cart', line: 5, endLine: 5 },
  { name: 'add', kind: 'method', owner: 'Cart', line: 6, endLine: 8 },
  { name: 'use', kind: 'method', also: 'assigned', debatable: true, owner: 'app', line: 10, endLine: 10 },
  { name: 'fs', kind: 'variable', debatable: true, line: 11, endLine: 11 },
]
const COUNTED = DEFINED.filter(({ also, debatable }) => !also && !debatable)
const ALL = { rules: { also: ['variable', 'field', 'assigned'] } }

const SOURCE = `const LIMIT = {
  max: 1,
}
class Cart {
  size = 0
  add(item) {
    if (item) { const total = this.push(item), add = 1 }
  } // old
}
exports.app.use = () => {}
const fs = require('fs')`

const score = (listed, options) =>
  scoreListings({ ...javascript(), listsLocals: false }, DEFINED, [...COUNTED, ...listed], { source: SOURCE, ...options })
const faults = (...given) => score(...given).findings.map(({ what, name }) => `${what} ${name}`)

test('without it nothing more is counted, and a note says what that leaves out', () => {
  const { metrics, notes } = score([])
  expect(metrics).toEqual(scoreListings(javascript(), COUNTED, COUNTED).metrics)
  expect(notes).toEqual([
    {
      text: "Not counted: 1 variable, 1 field, 1 assigned function. To count them, set `rules: { also: ['variable', 'field', 'assigned'] }`.",
    },
  ])
})

test('with it, each sort has its metrics', () => {
  expect(figures(score([], ALL))).toMatchObject({
    'recall.variable': '0/1',
    'recall.field': '0/1',
    'recall.method': '1/2',
  })
  expect(score([], ALL).notes).toEqual([])
})

test('other words find them, and an assigned function is either kind under any owner', () => {
  const listed = [
    { name: 'LIMIT', kind: 'constant', line: 1, endLine: 3 },
    { name: 'size', kind: 'property', owner: 'Cart', line: 5 },
    { name: 'use', kind: 'function', owner: 'exports', line: 10 },
  ]
  expect(faults(listed, ALL)).toEqual([])
  expect(faults(listed)).toEqual([])
})

test.for([
  ['a local variable', { name: 'total', kind: 'variable', line: 7 }, []],
  ['one that is named as its function', { name: 'add', kind: 'variable', line: 7 }, []],
  ['one with no line', { name: 'total', kind: 'variable', owner: 'add' }, []],
  ['a key of a literal', { name: 'max', kind: 'property', owner: 'LIMIT', line: 2 }, []],
  ['a debatable variable', { name: 'fs', kind: 'constant', line: 11 }, []],
  ['a local variable that is not there', { name: 'ghost', kind: 'variable', line: 7 }, ['invented variable ghost']],
  ['a call as a variable', { name: 'push', kind: 'variable', line: 7 }, ['invented variable push']],
  ['a local variable as a field', { name: 'total', kind: 'field', owner: 'Cart', line: 7 }, ['invented field Cart.total']],
  ['a debatable variable in another place', { name: 'fs', kind: 'constant', line: 9 }, ['invented variable fs']],
  ['a variable that is nowhere', { name: 'ghost', kind: 'constant', line: 12 }, ['invented variable ghost']],
  ['a field that is nowhere', { name: 'ghost', kind: 'constant', owner: 'Cart', line: 9 }, ['invented field Cart.ghost']],
  ['a call with no kind', { name: 'push', line: 7 }, ['invented function push']],
  ['a function inside a function', { name: 'if', kind: 'function', line: 7 }, ['invented function if']],
])('%s', ([, listing, expected]) => {
  expect(faults([listing], ALL).filter((fault) => !fault.startsWith('missing'))).toEqual(expected)
})

test.for([
  [
    { kind: 'field', owner: 'point' },
    { kind: 'member', owner: 'point' },
  ],
  [
    { kind: 'enum-member', owner: 'side' },
    { kind: 'enum', owner: 'side' },
  ],
  [
    { kind: 'enum-member', owner: 'List' },
    { kind: 'enumerator', owner: 'List::__anon1f' },
  ],
  [
    { kind: 'enum-member', anyOwner: true },
    { kind: 'enumerator', owner: 'leveldb' },
  ],
])('in C++, %j is found by %j', ([definition, listing]) => {
  const x = { name: 'x', line: 2 }
  const rules = { also: [definition.kind] }
  const { findings } = scoreListings(cpp(), [{ ...x, ...definition, also: definition.kind }], [{ ...x, ...listing }], {
    rules,
    source: 'namespace leveldb {',
  })
  expect(findings).toEqual([])
})

test('a variable that is not counted is still no function', () => {
  expect(score([{ name: 'LIMIT', kind: 'function', line: 1 }]).findings).toMatchObject([
    { what: 'invented function', detail: 'that line has the variable LIMIT' },
  ])
})

test('a sort that the language lacks is said to add nothing', () => {
  const { notes } = scoreListings(python(), COUNTED, COUNTED, { rules: { also: ['macro'] } })
  expect(notes).toEqual([{ text: "`also: ['macro']` adds nothing: the reference for python lists none." }])
})

test('the rules of a measurement have the key only where it is set', async () => {
  const rulesWith = async (also) => {
    const options = { reference: toy({ also: ['field', 'variable'] }), rules: { also } }
    return (
      await scoreOn(
        { 'a.toy': 'class A' },
        perFile(() => []),
        options,
      )
    ).rules
  }
  expect(await rulesWith([])).toStrictEqual({ scope: 'non-local', match: 'owner', count: 'once' })
  expect(await rulesWith(['variable', 'field'])).toMatchObject({ also: 'field, variable' })
})

test.for([
  [php, 'enum', 'interface', "kinds: { interface: ['interface', 'enum'] }"],
  [javascript, 'function', 'constant', "kinds: { constant: ['variable', 'field', 'function'] }"],
])('misses that share a word are given the option that mends them: %#', ([language, kind, word, option]) => {
  const defined = ['a', 'b', 'c'].map((name) => ({ name, kind }))
  const listed = defined.map(({ name }) => ({ name, kind: word }))
  expect(scoreListings(language(), defined, listed).notes).toEqual([
    {
      text: `3 ${kind}s are listed as ${word}. If that is the tool's word for them, add \`${option}\` to the population.`,
      warning: true,
    },
  ])
  const pasted = new Function(`return { ${option} }`)()
  expect(scoreListings(language(), defined, listed, pasted)).toMatchObject({ findings: [], notes: [] })
})

test('a file that a tool says it cannot read is not held, and the reason is given', async () => {
  const tool = { type: 'perFile', extract: async () => new Map([['a.toy', { unread: 'It reads no .toy files' }]]) }
  const result = await scoreOn({ 'a.toy': 'class A' }, tool)
  expect(figures(result)).toEqual({ files: '0/1', duplicates: 0, errors: 0 })
  expect(result.notes).toEqual([{ text: 'It reads no .toy files, so 1 file is not held.', warning: true }])
  expect(result.findings.map(({ what }) => what)).toEqual(['missing file', 'missing class'])
})

test('a named function on a prototype is found by either of its names, and may be listed by both', async () => {
  const files = { 'a.js': 'Counter.prototype.increment = function increment() {}\n' }
  const [inner, outer] = [{ kind: 'function' }, { kind: 'method', owner: 'Counter' }]
  for (const listings of [[inner], [outer], [inner, outer]]) {
    const tool = perFile(() => listings.map((listing) => ({ name: 'increment', line: 1, ...listing })))
    const result = await scoreOn(files, tool, { reference: javascript(), rules: { also: ['assigned'] } })
    expect(figures(result)).toMatchObject({ 'recall.method': '1/1', duplicates: 0 })
  }
})

describe('a method whose name an uncounted attribute also has', () => {
  const defined = [
    { name: 'total', kind: 'method', also: 'assigned', debatable: true, owner: 'Cart', line: 2, endLine: 2 },
    { name: 'total', kind: 'method', owner: 'Cart', line: 4, endLine: 6 },
    { name: 'add', kind: 'method', owner: 'Cart', line: 7, endLine: 8 },
  ]
  const scoreOf = (listing, match) => {
    const listed = [defined[2], { name: 'total', kind: 'method', ...listing }]
    return scoreListings(ruby(), defined, listed, { rules: { match } })
  }

  test.for([
    [{ owner: 'Cart' }, 'owner', '2/2', '2/2'],
    [{ owner: 'Cart', line: 2 }, 'owner', '1/2', '1/1'],
    [{ line: 2 }, 'owner', '1/2', '1/1'],
    [{ line: 4 }, 'owner', '2/2', '1/2'],
    [{}, 'owner', '1/2', '1/1'],
    [{ owner: 'Shop' }, 'owner', '1/2', '1/1'],
    [{ owner: 'Shop', line: 4 }, 'owner', '1/2', '1/1'],
    [{ owner: 'Cart' }, 'name', '2/2', '2/2'],
    [{ owner: 'Shop' }, 'name', '2/2', '1/2'],
    [{}, 'name', '2/2', '1/2'],
  ])('still needs its owner: %j, matched by %s', ([listing, match, recall, owner]) => {
    expect(figures(scoreOf(listing, match))).toMatchObject({ 'recall.method': recall, 'owner.method': owner })
  })

  test('is charged once for a wrong owner', () => {
    const { findings } = scoreOf({ owner: 'Shop', line: 4 }, 'owner')
    expect(findings).toMatchObject([{ what: 'missing method', name: 'Cart.total', outcome: 'wrong owner' }])
  })
})

test.for([
  [{ scope: 'non-local' }, '1/2', '1/1'],
  [{ scope: 'all', match: 'name', count: 'each' }, '3/3', '2/3'],
])('a method of a nameless class lends no owner to its namesake: %j', ([rules, recall, owner]) => {
  const add = { name: 'add', kind: 'method', owner: 'Cart', line: 2, endLine: 6 }
  const inBlock = { name: 'total', kind: 'method', owner: 'Cart', anyOwner: true, local: true, line: 4, endLine: 4 }
  const real = { name: 'total', kind: 'method', owner: 'Cart', line: 7, endLine: 8 }
  const listed = [add, { name: 'total', kind: 'method', owner: 'Shop', line: 4 }]
  const scored = scoreListings(ruby(), [add, inBlock, real], listed, { rules, source: 'class Cart\ndef add\nShop.class_eval do' })
  expect(figures(scored)).toMatchObject({ 'recall.method': recall, 'owner.method': owner })
})

import { describe, expect, test } from 'vitest'
import { sourceOf, trueEdges, verdictOn } from '../../../../test/support/graph-conformance.js'
import { arrangeTruth } from '../truth/truth.js'
import { judgeSource } from './source.js'

function know(files, text = {}) {
  const graphs = Object.entries(files).map(([file, graph]) => ({
    file,
    declarations: [],
    calls: [],
    uses: [],
    imports: [],
    ...graph,
  }))
  return { truth: arrangeTruth(graphs, sourceOf({ ...Object.fromEntries(graphs.map(({ file }) => [file, ''])), ...text })) }
}

const fn = (id, name, line, more = {}) => ({ id, kind: 'function', name, line, endLine: line + 2, ...more })
const call = (caller, to, name, line, more = {}) => ({ caller, to, name, line, shape: 'plain', ...more })
const judgeCalls = (known, ...calls) => judgeSource({ calls }, known.truth)
const ref = (name, line) => ({ file: 'a.cc', name, line })

describe('overloads and prototypes', () => {
  const known = know({
    'a.h': { declarations: [fn('save1', 'save', 1, { endLine: 1 }), fn('save2', 'save', 2, { endLine: 2 })] },
    'a.cc': {
      declarations: [fn('save1', 'save', 1), fn('save2', 'save', 5), fn('run', 'run', 10)],
      calls: [call('save1', 'save2', 'save', 2), call('run', 'save1', 'save', 11), call('run', 'save2', 'save', 12)],
    },
  })

  test('are one callee, whichever a tool points at', () => {
    expect(trueEdges(known).calls).toEqual(['a.cc#run -> a.cc#save plain 11', 'a.cc#save -> a.cc#save plain 2'])
    expect(verdictOn(known, 'calls', 'a.cc#run -> a.h#ns::save(int)')).toBe('matched')
    const both = [1, 5].map((line) => ({ from: ref('run', 10), to: ref('save', line) }))
    expect(judgeCalls(known, ...both).calls.matched).toBe(1)
  })

  test('a call of another overload is a local call, and a false self-edge only if both ends are at one of them', () => {
    const judged = (from, to) => judgeCalls(known, { from: ref('save', from), to: ref('save', to) })
    for (const { calls, loops } of [judged(1, 5), judged()])
      expect([[...calls.found][0].sort, loops.all]).toEqual(['local-calls', []])
    expect(judged(1, 1).loops.contradicted).toMatchObject([{ detail: 'it calls another overload, not itself', line: 2 }])
  })
})

test('the constructors of two generic types of one name are not overloads', () => {
  const type = (id, line) => [
    fn(id, 'Box', line, { kind: 'type' }),
    fn(`${id}()`, 'Box', line + 1, { kind: 'constructor', of: id, endLine: line + 1 }),
  ]
  const known = know({
    'a.cc': { declarations: [...type('one', 1), ...type('two', 5), fn('run', 'run', 9)], calls: [call('run', 'two', 'Box', 10)] },
  })
  expect([2, 6].map((line) => judgeCalls(known, { from: ref('run'), to: ref('Box', line) }).calls.matched)).toEqual([0, 1])
})

describe('refs', () => {
  const known = know(
    {
      'a.cc': {
        declarations: [
          fn('A', 'load', 10, { owner: 'A', headerLine: 9 }),
          fn('B', 'load', 20, { owner: 'B' }),
          fn('help', 'help', 30),
          fn('spare', 'spare', 40),
        ],
        calls: [
          call('A', 'help', 'help', 11),
          call('B', 'help', 'help', 21),
          call('A', 'B', 'load', 12),
          call('help', 'dynamic', 'hook', 31),
        ],
      },
    },
    { 'a.cc': '\nint (*hook)(), (*spare)();' },
  )
  const found = (from, to = ref('help')) => [...judgeCalls(known, { from, to }).calls.found].map((each) => each.from.label)

  test.for([
    ['the name', 20],
    ['a line counted from 0', 19],
    ['a line of the body', 22],
    ['a doc comment', 15],
  ])('a namesake is told by %s', ([, line]) => {
    expect(found(ref('load', line))).toEqual(['B.load'])
  })

  test('a callback with no name stands for the function around it', () => {
    expect(found(ref('<lambda>', 21))).toEqual(['B.load'])
  })

  test('an edge that may mean two calls finds one', () => {
    expect(found(ref('load'))).toHaveLength(1)
  })

  test('with no lines, an edge from a name to itself finds the call from one namesake to the other', () => {
    const { calls, loops } = judgeCalls(known, { from: ref('load'), to: ref('load') })
    expect([calls.matched, loops.contradicted]).toEqual([1, []])
  })

  test('a ref far from any function of its name may be a field, and is not contradicted', () => {
    expect(judgeCalls(known, { from: ref('help', 30), to: ref('spare', 40) }).calls.contradicted).toHaveLength(1)
    expect(judgeCalls(known, { from: ref('help', 30), to: ref('spare', 2) }).calls).toMatchObject({
      contradicted: [],
      unjudged: [{}],
    })
  })

  test('a callee that is no function is neutral where the caller calls a value of that name', () => {
    expect(verdictOn(known, 'calls', 'a.cc#help -> a.cc#hook')).toBe('neutral')
    expect(verdictOn(known, 'calls', 'a.cc#help -> a.cc#ghost')).toBe('contradicted')
    expect(verdictOn(known, 'calls', 'a.cc#spare -> a.cc#hook')).toBe('contradicted')
  })

  test('a caller that the file does not define is contradicted, even at a line of one that it does', () => {
    const { calls } = judgeCalls(known, { from: ref('banana', 21), to: ref('help') })
    expect(calls).toMatchObject({ matched: 0, contradicted: [{ detail: 'a.cc defines no banana' }] })
  })

  test.for([
    ['gone.cc#help -> a.cc#help', 'contradicted'],
    ['a.cc#load -> gone.cc#help', 'contradicted'],
    ['a.cc#load -> /usr/include/stdio.h#puts', 'neutral'],
    ['a.cc#load -> <builtin>#len', 'neutral'],
  ])('with an end in a file that the source does not have, %s is %s', ([edge, verdict]) => {
    expect(verdictOn(known, 'calls', edge)).toBe(verdict)
  })

  test('a wrong edge that is listed twice counts once', () => {
    const edge = { from: ref('help'), to: ref('spare') }
    expect(judgeCalls(known, edge, edge).calls.contradicted).toHaveLength(1)
  })
})

test('a name in code that the compiler passes over is unjudged, for the function that holds it', () => {
  const known = know(
    { 'a.c': { declarations: [fn('run', 'run', 1), fn('win', 'win', 5), fn('other', 'other', 9)], unread: [[2, 2]] } },
    { 'a.c': 'void run() {\n  win();\n}' },
  )
  expect(verdictOn(known, 'calls', 'a.c#run -> a.c#win')).toBe('unjudged')
  expect(verdictOn(known, 'calls', 'a.c#run -> a.c#other')).toBe('contradicted')
  expect(verdictOn(known, 'calls', 'a.c#other -> a.c#win')).toBe('contradicted')
})

test('a function that is defined in code that the compiler passes over is no invention, at either end', () => {
  const known = know(
    { 'a.cc': { declarations: [fn('run', 'run', 1)], unread: [[5, 7]] } },
    { 'a.cc': 'void run() {\n\n}\n#if OLD\nvoid old() {\n  next();\n}\n#endif' },
  )
  const verdicts = (from, to) => {
    const { contradicted, unjudged } = judgeCalls(known, { from, to }).calls
    return [contradicted.length, unjudged.length]
  }
  expect([verdicts(ref('old', 5), ref('run')), verdicts(ref('run'), ref('old', 5))]).toEqual([
    [0, 1],
    [0, 1],
  ])
  expect(verdicts(ref('older', 5), ref('run'))).toEqual([1, 0])
})

test('a local variable that the caller goes on to use is neutral, and a word in a string is not', () => {
  const text = 'void run() {\n  auto task = make("ghost");\n\n  post(task);\n}'
  const known = know({ 'a.cc': { declarations: [fn('run', 'run', 1, { endLine: 5 })] } }, { 'a.cc': text })
  const { calls } = judgeCalls(known, ...['task', 'ghost'].map((name) => ({ from: ref('run'), to: ref(name, 2) })))
  expect(calls).toMatchObject({ neutral: [{ name: 'run -> task' }], contradicted: [{ name: 'run -> ghost' }] })
})

describe('calls outside any function', () => {
  const other = (id, line) => ({ id, kind: 'other', name: id, line, endLine: line })
  const known = know({
    'a.cc': {
      declarations: [fn('f', 'f', 1), fn('g', 'g', 4), other('x', 8), other('y', 9)],
      calls: [
        call(undefined, 'f', 'f', 8),
        call(undefined, 'f', 'f', 9),
        call(undefined, 'g', 'g', 9),
        call(undefined, 'g', 'g', 10),
      ],
    },
  })
  const found = (from, to) => [...judgeCalls(known, { from, to: ref(to) }).calls.found].map((each) => each.from.label)

  test.for([undefined, '', '<module>', '<top-level>', 'a.cc', 'a'])(
    'a ref named %j is the file, which finds them all',
    (name) => {
      expect(found(ref(name, 1), 'f')).toEqual(['x', 'y'])
    },
  )

  test('a variable finds those of its own text, and the file then those that nothing holds', () => {
    expect([found(ref('x'), 'f'), found(ref('x'), 'g'), found(ref(), 'g')]).toEqual([['x'], [], ['<top-level>']])
  })

  test('a file that makes a call itself finds that of its variable by a second edge', () => {
    const edge = { from: ref(), to: ref('g') }
    expect(judgeCalls(known, edge, edge, edge).calls).toMatchObject({ matched: 2, repeats: 1 })
  })

  test('an edge to a file is shown with its path', () => {
    expect(judgeCalls(known, { from: ref('f'), to: ref('a.cc') }).calls.contradicted).toMatchObject([{ name: 'f -> a.cc' }])
  })
})

test('a local function is neutral, but finds a call through the interface that it implements', () => {
  const declarations = [
    fn('I.m', 'm', 1, { owner: 'I', abstract: true }),
    fn('make', 'make', 4),
    fn('1.m', 'm', 5, { owner: 'Local', within: 'make', overrides: ['I.m'] }),
    fn('run', 'run', 9),
  ]
  const known = know({ 'a.cc': { declarations, calls: [call('run', 'I.m', 'm', 10)] } })
  expect(verdictOn(known, 'calls', 'a.cc#run -> a.cc#Local::m')).toBe('matched')
  expect(verdictOn(known, 'calls', 'a.cc#make -> a.cc#Local::m')).toBe('neutral')
})

describe('imports', () => {
  const known = know({
    'main.go': {
      packages: ['main'],
      imports: [
        { name: 'm/store', line: 3, to: { package: 'store' } },
        { name: 'fmt', line: 4, to: 'outside' },
      ],
    },
    'flags.go': { packages: ['main'] },
    'store/a.go': { packages: ['store'] },
    'store/b.go': { packages: ['store'] },
    'log/log.go': { packages: ['log'] },
  })

  test.for([
    ['store/a.go', 'matched'],
    ['store/b.go', 'matched'],
    ['store', 'matched'],
    ['flags.go', 'neutral'],
    ['log/log.go', 'contradicted'],
    ['gone.go', 'contradicted'],
    ['fmt', 'neutral'],
  ])('of a package: an edge to %s is %s', ([to, verdict]) => {
    expect(verdictOn(known, 'imports', `main.go -> ${to}`)).toBe(verdict)
  })

  test('an edge to a file that is called into with no import counts on neither side', () => {
    const called = know({ 'a.ts': { calls: [call(undefined, 'f', 'f', 1)] }, 'b.ts': { declarations: [fn('f', 'f', 1)] } })
    expect(['a.ts -> b.ts', 'b.ts -> a.ts'].map((edge) => verdictOn(called, 'imports', edge))).toEqual([
      'neutral',
      'contradicted',
    ])
  })

  test('one that a tool follows to the defining file counts on neither side', () => {
    const { truth } = know({
      'a.ts': { imports: [{ name: './index', line: 1, to: { file: 'index.ts' }, also: ['b.ts'] }] },
      'index.ts': {},
      'b.ts': {},
    })
    const judged = (...targets) => judgeSource({ imports: targets.map((to) => ({ from: 'a.ts', to })) }, truth).imports
    expect(judged()).toMatchObject({ all: [{ name: 'index.ts' }], matched: 0 })
    expect(judged('b.ts')).toMatchObject({ all: [], matched: 0, contradicted: [] })
    expect(judged('b.ts', 'index.ts')).toMatchObject({ all: [{ name: 'index.ts' }], matched: 1 })
  })
})

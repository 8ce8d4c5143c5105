import { describe, expect, test } from 'vitest'
import { trueEdges, verdictOn } from '../../../../test/support/graph-conformance.js'
import { identifier } from './identify.js'
import { judgeSource } from './judge-source.js'
import { arrangeTruth } from './truth.js'

function know(files, text = {}, language = 'cpp') {
  const graphs = Object.entries(files).map(([file, graph]) => ({
    file,
    declarations: [],
    calls: [],
    uses: [],
    imports: [],
    ...graph,
  }))
  const truth = arrangeTruth(graphs, (file) => text[file]?.split('\n') ?? [])
  return { truth, identifier: identifier(truth.entities, language) }
}

const fn = (id, name, line, more = {}) => ({ id, kind: 'function', name, line, endLine: line + 2, ...more })
const call = (caller, to, name, line, more = {}) => ({ caller, to, name, line, shape: 'plain', ...more })
const judgeCalls = (known, ...calls) => judgeSource({ calls }, known.truth, known.identifier)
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
    expect(trueEdges(known).calls).toEqual(['a.cc#run -> a.cc#save plain 11'])
    expect(verdictOn(known, 'calls', 'a.cc#run -> a.h#ns::save(int)')).toBe('matched')
    const both = [1, 5].map((line) => ({ from: ref('run', 10), to: ref('save', line) }))
    expect(judgeCalls(known, ...both).calls.matched).toBe(1)
  })

  test('a call of another overload is neither recursion nor a false self-edge', () => {
    expect(verdictOn(known, 'calls', 'a.cc#save -> a.cc#save')).toBe('neutral')
  })
})

describe('refs', () => {
  const known = know({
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
  })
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
    expect(verdictOn(known, 'calls', 'a.cc#help -> a.cc#ghost')).toBe('unjudged')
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
    'main.go': { packages: ['main'], imports: [{ name: 'm/store', line: 3, to: { package: 'store' } }] },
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
  ])('of a package: an edge to %s is %s', ([to, verdict]) => {
    expect(verdictOn(known, 'imports', `main.go -> ${to}`)).toBe(verdict)
  })

  test('one that a tool follows to the defining file counts on neither side', () => {
    const { truth, identifier } = know({
      'a.ts': { imports: [{ name: './index', line: 1, to: { file: 'index.ts' }, also: ['b.ts'] }] },
      'index.ts': {},
      'b.ts': {},
    })
    const judged = (...targets) =>
      judgeSource({ imports: targets.map((to) => ({ from: 'a.ts', to })) }, truth, identifier).imports
    expect(judged()).toMatchObject({ all: [{ name: 'index.ts' }], matched: 0 })
    expect(judged('b.ts')).toMatchObject({ all: [], matched: 0, contradicted: [] })
    expect(judged('b.ts', 'index.ts')).toMatchObject({ all: [{ name: 'index.ts' }], matched: 1 })
  })
})

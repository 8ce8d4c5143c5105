import { expect, test } from 'vitest'
import { figures, parseToy, scoreListings, scoreOn } from '../../../../test/support/toy.js'
import { cpp, elixir, java, python } from '../../../references.js'
import { perFile } from '../../../tools/per-file/population.js'
import { perRepo } from '../../../tools/per-repo/population.js'

const JAVA = `class A {
  int x; /* of x */
  /**
   Runs.
   */
  @Deprecated
  public void
  run() {
  }

  // And again.
  void run(int n) {
  }
}`
const RUN = { name: 'run', kind: 'method', owner: 'A' }
const OVERLOADS = [
  { ...RUN, headerLine: 6, line: 8, endLine: 9 },
  { ...RUN, line: 12, endLine: 13 },
]

test.for([
  ['the name', 8, 9, '1/1', '1/1'],
  ['an annotation', 6, 9, '1/1', '1/1'],
  ['the doc comment', 3, 9, '1/1', '1/1'],
  ['the second overload, from its comment', 11, 13, '1/1', '1/1'],
  ['all overloads', 6, 13, '1/1', '1/1'],
  ['a comment that follows other code', 2, 9, '0/1', '1/1'],
  ['a blank line', 10, 13, '0/1', '1/1'],
  ['the body', 9, 9, '0/1', '1/1'],
  ['the signature alone', 8, 8, '1/1', '0/1'],
  ['a blank line after the brace', 8, 10, '1/1', '0/1'],
  ['the end of an earlier overload', 12, 9, '1/1', '0/1'],
])('a listing at %s', ([, line, endLine, lines, spans]) => {
  expect(figures(scoreListings(java(), OVERLOADS, [{ ...RUN, line, endLine }], { source: JAVA }))).toMatchObject({ lines, spans })
})

test.for([
  [2, '1/1'],
  [4, '1/1'],
  [5, '0/1'],
  [1, '0/1'],
])('a Python body that is said to end at %i', ([endLine, spans]) => {
  const f = { name: 'f', kind: 'function', line: 1 }
  const source = 'def f():\n    pass\n\n    # later\nx = 1'
  expect(figures(scoreListings(python(), [{ ...f, endLine: 2 }], [{ ...f, endLine }], { source })).spans).toBe(spans)
})

test.for([
  [2, '1/1'],
  [1, '0/1'],
])("Elixir's @doc is a doc comment: line %i", ([line, lines]) => {
  const f = { name: 'f', kind: 'function', owner: 'M' }
  const source = 'defmodule M do\n  @doc """\n  Does it.\n  """\n  def f, do: 1\nend'
  expect(figures(scoreListings(elixir(), [{ ...f, line: 5 }], [{ ...f, line }], { source })).lines).toBe(lines)
})

test("a function's own line below its constant, and a comment that runs on from the last line, are allowed", () => {
  const f = { name: 'f', kind: 'function' }
  const source = 'const f:\n  Fn =\n  () => 1 /* one\n  more */\nf()'
  const at = (line, endLine) =>
    figures(scoreListings(cpp(), [{ ...f, line: 1, otherLines: [3], endLine: 3 }], [{ ...f, line, endLine }], { source }))
  expect([at(3, 4), at(2, 5)]).toMatchObject([
    { lines: '1/1', spans: '1/1' },
    { lines: '0/1', spans: '0/1' },
  ])
})

test('last lines of what is not counted do not make a tool one that gives them', () => {
  const f = { name: 'f', kind: 'function', line: 1 }
  const { metrics } = scoreListings(cpp(), [{ ...f, endLine: 5 }], [f, { name: 'EOF', kind: 'heredoc', line: 2, endLine: 4 }])
  expect(metrics.spans).toEqual({ absent: 'the tool gives no last lines' })
})

test('a finding says where it is listed and where it is', () => {
  const { findings } = scoreListings(java(), OVERLOADS.slice(0, 1), [{ ...RUN, line: 9, endLine: 14 }], { source: JAVA })
  expect(findings).toMatchObject([
    { metric: 'lines', what: 'misplaced method', name: 'A.run', line: 8, detail: 'listed at 9-14, is at 6-9' },
    { metric: 'spans', what: 'wrong end of method' },
  ])
})

test('a last line may be left out only where it is the first', () => {
  const defined = [1, 2, 4].map((line) => ({ name: `f${line}`, kind: 'function', line, endLine: line === 1 ? 1 : line + 1 }))
  const listed = defined.map((each) => ({ ...each, endLine: each.line === 4 ? 5 : undefined }))
  expect(scoreListings(cpp(), defined, listed).findings).toMatchObject([
    { name: 'f2', detail: 'listed at 2 with no last line, is at 2-3' },
  ])
})

test('what either side does not give is absent, with the reason', () => {
  const f = { name: 'f', kind: 'function' }
  const placed = { ...f, line: 1, endLine: 2 }
  expect(scoreListings(python(), [placed], [f]).metrics).toMatchObject({
    lines: { absent: 'the tool gives no lines' },
    spans: { absent: 'the tool gives no last lines' },
  })
  expect(scoreListings(python(), [f], [placed]).metrics).toMatchObject({
    lines: { absent: 'the reference gives no lines' },
    spans: { absent: 'the reference gives no last lines' },
  })
})

test.for([
  [-1, -1, undefined, 'Its lines are one too low. If it counts from 0, add `lineBase: 0` to the population.'],
  [0, 0, 0, 'Its lines are one too high. If it counts from 1, remove `lineBase: 0` from the population.'],
  [0, 1, undefined, expect.stringMatching(/^Its last lines are one too high/)],
  [-1, -1, 0, undefined],
])('lines off by %i and last lines by %i, with lineBase %s', ([start, end, lineBase, note]) => {
  const defined = [1, 5, 9].map((line) => ({ name: `f${line}`, kind: 'function', line, endLine: line + 2 }))
  const listed = defined.map((each) => ({ ...each, line: each.line + start, endLine: each.endLine + end }))
  const score = scoreListings(cpp(), defined, listed, { lineBase })
  expect(score.notes[0]?.text).toEqual(note)
  expect(figures(score).spans).toBe(note ? '0/3' : '3/3')
})

test.for([
  ['perFile', (list, options) => perFile(({ source }) => list(source), options)],
  ['perRepo', (list, options) => perRepo(() => ({ 'a.toy': list('class A\nmethod A.m') }), options)],
])('%s takes lineBase and kinds', async ([, population]) => {
  const list = (source) => parseToy(source).map(({ name, line }) => ({ name, kind: 'thing', line: line - 1 }))
  const tool = population(list, { lineBase: 0, kinds: { thing: ['class', 'method'] } })
  expect(figures(await scoreOn({ 'a.toy': 'class A\nmethod A.m' }, tool))).toMatchObject({ 'recall.method': '1/1', lines: '2/2' })
})

test('code that the reference passes over may hold a later end, but excuses no end in the middle of the body', () => {
  const run = { name: 'run', kind: 'function', line: 1, endLine: 6 }
  const spans = (endLine) =>
    figures(
      scoreListings(cpp(), [run], [{ ...run, endLine }], {
        unread: [
          [3, 4],
          [7, 9],
        ],
      }),
    ).spans
  expect([4, 8].map(spans)).toEqual(['0/1', '1/1'])
})

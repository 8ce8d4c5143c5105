import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { scoreOf, testContext } from '../../../test/support/context.js'
import { dir } from '../../corpus/dir.js'
import { generated } from '../../corpus/generated/source.js'
import { findingKey } from '../../model/finding.js'
import { measurementSchema } from '../../model/schemas/measurement.js'
import { perRepo } from '../../tools/per-repo/population.js'
import { GENERATED_FAMILIES } from './metrics.js'
import { graphTrack } from './track.js'

const corpus = generated({ languages: ['python', 'java', 'cpp'], tier: 'small' })
const truth = await corpus.codebase(testContext())

const ref = ({ file, name, line }) => ({ file, name, line })
const edge = ({ from, to }) => ({ from: ref(from), to: ref(to) })
const replay = ({ definitions, calls }, change = ref) => ({
  definitions: definitions.filter(({ role }) => role === 'callable').map(change),
  calls: calls.map(({ from, to }) => ({ from: change(from), to: change(to) })),
})
const score = (run, source = corpus) => scoreOf(graphTrack({ corpus: source, populations: { tool: perRepo(run) } }))
const call = (trap, language = 'python', also = () => true) =>
  truth.calls.find((each) => each.trap === trap && each.from.language === language && also(each))

const perfect = await score(() => replay(truth))
const moved = ({ metrics }) =>
  Object.keys(metrics).filter((id) => JSON.stringify(metrics[id]) !== JSON.stringify(perfect.metrics[id]))
const adding = ({ definitions = [], calls = [] }) => {
  const answer = replay(truth)
  return score(() => ({
    definitions: [...answer.definitions, ...definitions.map(ref)],
    calls: [...answer.calls, ...calls.map(edge)],
  }))
}

const delegation = call('same-name delegation', 'python', ({ from, to }) => from.file === to.file)

test('a tool that replays the truth scores 100% in all 19 languages', async () => {
  const all = generated()
  const track = graphTrack({ corpus: all, populations: { tool: perRepo(async () => replay(await all.codebase(testContext()))) } })
  const result = await scoreOf(track)
  const { metrics, findings } = measurementSchema.parse({ suite: 's', population: 'tool', track: 'graph', ...result })
  expect(Object.keys(metrics)).toEqual(track.populations[0].metrics)
  const ratios = Object.values(metrics).filter((metric) => 'of' in metric)
  // Six in each language, and `local-calls` in the 14 that have nested functions or overloads.
  expect(ratios).toHaveLength(19 * 6 + 14)
  expect(ratios.filter(({ count, of }) => count !== of)).toEqual([])
  expect(Object.values(metrics).filter((metric) => !('of' in metric) && metric.count > 0)).toEqual([])
  expect(findings).toEqual([])
  expect(result).toMatchObject({ profile: 'fast', reference: { name: 'generator' } })
})

test('empty arrays score zero, with one finding of its own key for each miss', async () => {
  const { metrics, findings } = await score(() => ({ definitions: [], calls: [] }))
  for (const id of ['definitions.java', 'parsed.java', 'calls.java', 'recursion.java']) {
    expect(metrics[id]).toEqual({ count: 0, of: perfect.metrics[id].of })
    expect(findings.filter(({ metric }) => metric === id)).toHaveLength(metrics[id].of)
  }
  expect(metrics['call-precision.java']).toEqual({ absent: 'none listed that can be judged' })
  expect(new Set(findings.map(findingKey)).size).toBe(findings.length)
})

test('what a tool leaves out, or does not claim, is absent with the reason', async () => {
  const { definitions, calls } = replay(truth)
  const { metrics, findings } = await score(() => ({ definitions }))
  expect(metrics['calls.java']).toEqual({ absent: 'the tool lists no calls' })
  expect(metrics['false-self-edges.java']).toEqual({ absent: 'the tool lists no calls' })
  expect(findings).toEqual([])
  const some = await score(() => ({ definitions, calls, languages: { calls: ['python', 'cpp'] } }))
  expect(moved(some)).toEqual(GENERATED_FAMILIES.map((family) => `${family}.java`))
  expect(some.metrics['calls.java']).toEqual({ absent: 'the tool claims no calls in this language' })
  expect(moved(await score(() => ({ definitions, calls, languages: ['python', 'cpp'] })))).toHaveLength(
    GENERATED_FAMILIES.length + 3,
  )
})

test('a throw is one error, and everything stays in the denominator', async () => {
  const { metrics, findings } = await score(() => Promise.reject(new Error('out of memory')))
  expect(metrics.errors).toEqual({ count: 1, better: 'lower' })
  expect(metrics['calls.cpp']).toEqual({ count: 0, of: perfect.metrics['calls.cpp'].of })
  expect(metrics['false-self-edges.cpp']).toEqual({ absent: 'the tool failed' })
  expect(findings[0]).toMatchObject({ metric: 'errors', detail: 'out of memory' })
})

describe('a planted defect moves exactly its own metric', () => {
  const plain = call('across files')
  const ghost = truth.ghosts.find(({ file }) => file.startsWith('python/'))

  test.for([
    [
      'a self-edge on a delegating method',
      { calls: [{ from: delegation.from, to: delegation.from }] },
      'false-self-edges.python',
    ],
    [
      'a self-edge on an overload',
      { calls: [{ from: call('overload', 'java').from, to: call('overload', 'java').from }] },
      'false-self-edges.java',
    ],
    ['a reversed call', { calls: [{ from: plain.to, to: plain.from }] }, 'call-precision.python'],
    ['the same wrong call twice', { calls: Array(2).fill({ from: plain.to, to: plain.from }) }, 'call-precision.python'],
    [
      'a call to the wrong method of a name',
      { calls: [{ from: call('same name in one file').from, to: delegation.to }] },
      'call-precision.python',
    ],
    [
      'a call from a function that only a string defines',
      {
        calls: [
          {
            from: {
              ...ghost,
              line:
                truth.files
                  .get(ghost.file)
                  .split('\n')
                  .findLastIndex((text) => text.includes(ghost.name)) + 1,
            },
            to: call('beside decoys').to,
          },
        ],
      },
      'call-precision.python',
    ],
    ['a definition from a comment', { definitions: [ghost] }, 'definition-precision.python'],
  ])('%s', async ([, extra, id]) => {
    const result = await adding(extra)
    expect(moved(result)).toEqual([id])
    expect(result.findings).toMatchObject([{ metric: id }])
  })

  test.for([
    ['a lost call', 'calls', plain, ['calls.python', 'call-precision.python']],
    ['a lost recursion', 'calls', call('recursion'), ['recursion.python']],
    ['one of two methods of a name', 'definitions', delegation.to, ['definitions.python', 'definition-precision.python']],
  ])('%s', async ([, list, lost, ids]) => {
    const result = await score(() => replay({ ...truth, [list]: truth[list].filter((each) => each !== lost) }))
    expect(moved(result)).toEqual(ids)
    // Precision is of fewer items, and still whole.
    for (const id of ids.slice(1)) expect(result.metrics[id].count).toBe(result.metrics[id].of)
    expect(result.findings).toMatchObject([{ metric: ids[0], tags: [lost.trap], line: lost.line }])
  })

  test('a file of which nothing is listed is not parsed', async () => {
    const definitions = truth.definitions.filter(({ file }) => file !== plain.to.file)
    const { metrics, findings } = await score(() => replay({ ...truth, definitions }))
    expect(metrics['parsed.python'].of - metrics['parsed.python'].count).toBe(1)
    expect(findings).toContainEqual(expect.objectContaining({ what: 'unparsed file', file: plain.to.file }))
  })
})

test('debatable items and repeats count on neither side', async () => {
  const nested = call('nested function', 'python', ({ to }) => !to.parent)
  const type = delegation.to.parent
  const declared = truth.definitions.find((each) => each.declared)
  const result = await adding({
    definitions: [
      type,
      { ...type, name: '__init__' },
      { ...declared, ...declared.declared },
      nested.to,
      { file: 'lib/os.py', name: 'getcwd' },
    ],
    calls: [
      { from: nested.from.parent.parent, to: nested.to },
      { from: nested.from, to: { file: '<builtin>', name: 'len' } },
      nested,
    ],
  })
  expect(moved(result)).toEqual(['neutral.python'])
  expect(result.tables.at(-1).rows).toEqual([
    ['an end is outside the selected files', 1, expect.stringContaining('-> len in <builtin>')],
  ])
})

test.for(['', '.__init__'])('a construction is held once one is listed, and a false one is charged: Class%s', async (ending) => {
  const { from, to } = delegation
  const construction = (type) => ({ from, to: { ...type, name: type.name + ending } })
  expect(perfect.metrics['constructions.python']).toEqual({ absent: 'the tool lists no construction' })
  const { metrics, findings } = await adding({ calls: [construction(to.parent), construction(from.parent)] })
  expect(metrics['constructions.python'].count).toBe(1)
  expect(findings.filter(({ metric }) => metric === 'constructions.python')[0].text).toMatch(/^item0 = .*\(\)$/)
  expect(findings.filter(({ what }) => what === 'contradicted call')).toMatchObject([
    { name: `${from.label} -> ${from.parent.name}` },
  ])
})

test('filler counts on neither side', async () => {
  const medium = generated({ languages: ['go'], tier: 'medium' })
  const { definitions } = await medium.codebase(testContext())
  const { metrics } = await score(() => ({ definitions: definitions.filter(({ role }) => role === 'filler').map(ref) }), medium)
  expect(metrics).toMatchObject({ 'definitions.go': { count: 0 }, 'definition-precision.go': { absent: 'none listed' } })
})

test('a call may point at a prototype, but a prototype is no definition', async () => {
  const { metrics } = await score(() => replay(truth, (each) => ref({ ...each, ...each.declared })))
  expect(metrics['definitions.cpp'].count).toBe(2)
  const calls = truth.calls.map(({ from, to }) => edge({ from, to: { ...to, ...to.declared } }))
  expect(moved(await score(() => ({ ...replay(truth), calls })))).toEqual([])
})

test.for([
  ['lines from 0', () => (each) => ({ ...ref(each), line: each.line - 1 })],
  ['absolute paths', (root) => (each) => ({ ...ref(each), file: join(root, each.file) })],
  ['backslashes', () => (each) => ({ ...ref(each), file: `.\\${each.file.replaceAll('/', '\\')}` })],
  ['decomposed accents', () => (each) => ({ ...ref(each), name: each.name.normalize('NFD') })],
  ['qualified names', () => (each) => ({ ...ref(each), name: `app::${each.parent?.name ?? 'top'}#${each.name}(int)` })],
])('a spelling costs nothing: %s', async ([, spell]) => {
  expect(moved(await score(({ root }) => replay(truth, spell(root))))).toEqual([])
})

test('with no lines, matches are reported as ambiguous, and a delegation within a file is found and no false loop', async () => {
  const result = await score(() => replay(truth, ({ file, name }) => ({ file, name })))
  expect(result.metrics.ambiguous.count).toBeGreaterThan(0)
  expect(result.findings.filter(({ file }) => file.startsWith('python/'))).toEqual([])
  expect(moved(result)).toEqual(['ambiguous'])
})

test('an owner tells methods apart as a line does', async () => {
  const owned = (each) => ({ file: each.file, name: each.parent ? `${each.parent.name}.${each.name}` : each.name })
  expect(moved(await score(() => replay(truth, owned))).filter((id) => id.endsWith('.python'))).toEqual([])
})

test.for([
  [undefined, /got nothing; expected \{ definitions, calls \}/],
  [{}, /expected `definitions`, `calls` or both/],
  [{ definitions: [], edges: [] }, /unknown key: "edges"/],
  [{ calls: [{ from: 'a', to: 'b' }] }, /calls\[0\]\.from is "a"; expected \{ file, name, line\? \}/],
  [{ calls: [], languages: ['ts'] }, /languages\[0\] is "ts"; expected one of/],
  [{ definitions: [{ file: 'small/a.py', name: 'a' }] }, /none of its paths is in the corpus. It gave "small\/a.py"/],
])('a mistaken answer is refused: %j', async ([answer, message]) => {
  await expect(score(() => answer)).rejects.toThrow(message)
})

test('it takes only a generated corpus', () => {
  expect(() => graphTrack({ corpus: dir('src'), populations: { tool: perRepo(() => ({})) } })).toThrow(/expected generated\(\)/)
})

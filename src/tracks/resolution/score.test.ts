import { describe, expect, test } from 'vitest'
import { define, definition, figures, place, reference, resolveWith, tableOf, use } from '../../../test/support/scip.js'
import { findingKey } from '../../model/finding.js'
import { measurementSchema } from '../../model/schemas/measurement.js'
import { METRIC_IDS } from './metrics.js'

const files = {
  'lib.ts': 'run\nrun\nstop\nJob\nconstructor\nhidden\n',
  'other.ts': 'run\n',
  'use.ts': 'run\nrun\nstop\nJob\nhidden\nmap\ni\nlib\ni\n',
}
const [RUN, OVERLOAD, STOP, JOB, CONSTRUCTOR, OTHER_RUN] = [1, 2, 3, 4, 5]
  .map((line) => `lib.ts:${line}:0`)
  .concat('other.ts:1:0')
const LIB = {
  relativePath: 'lib.ts',
  occurrences: [
    define('lib/', 0, 0, 0),
    define('lib/run().', 0, 0, 3),
    define('lib/run().', 1, 0, 3),
    define('lib/stop().', 2, 0, 4),
    define('lib/Job#', 3, 0, 3),
    define('lib/Job#`<constructor>`().', 4, 0, 11),
    define('lib/hidden.', 5, 0, 6),
  ],
}
const OTHER = { relativePath: 'other.ts', occurrences: [define('other/run().', 0, 0, 3)] }
const USE = {
  relativePath: 'use.ts',
  occurrences: [
    use('lib/run().', 0, 0, 3),
    use('lib/run().', 1, 0, 3),
    use('lib/stop().', 2, 0, 4),
    use('lib/Job#`<constructor>`().', 3, 0, 3),
    use('lib/hidden.', 4, 0, 6),
    use('Array#map().', 5, 0, 3),
    { symbol: 'local 0(e)', range: [6, 0, 1] },
    use('lib/', 7, 0, 3),
    { symbol: 'local 0(e)', range: [8, 0, 1], symbolRoles: 1 },
  ],
}
const DEFINITIONS = [
  definition(RUN, 'run'),
  definition(OVERLOAD, 'run'),
  definition(STOP, 'stop'),
  definition(JOB, 'Job', { kind: 'class' }),
  definition(CONSTRUCTOR, 'constructor', { owner: 'Job' }),
  definition(OTHER_RUN, 'run'),
]
const at = (line, ...candidates) => reference(`use.ts:${line}:0`, ...candidates)
const score = (records, options) =>
  resolveWith({ files, index: [USE, LIB, OTHER], given: [...DEFINITIONS, ...records], ...options })
const scored = (site, score, provenance) => place(site, { score, provenance })
const compat = 'pi-codeindex'

test('the funnel, the metrics and the answers that are not compared', async () => {
  const result = await score([
    { ...at(1, scored(RUN, 0.9, 'scoped')), role: 'call' },
    at(2, scored(OTHER_RUN, 0.5), scored(OVERLOAD, 0.5)),
    at(4, scored(JOB, 1)),
    at(5, STOP),
    at(6, RUN),
    at(7, RUN),
    at(99, RUN),
  ])
  expect(figures(result)).toEqual({
    'in-project': 6,
    representable: '4/6',
    comparable: '3/6',
    'candidate-recall': '2/3',
    'top-rank-recall': '2/3',
    'top-1': '1/3',
    'unique-top-precision': '1/2',
    'high-score-precision': '1/2',
    resolved: '1/6',
    definitions: '5/7',
    'bound-external': 1,
    'bound-local': 1,
    unindexed: 0,
    errors: 0,
  })
  expect(Object.keys(result.metrics)).toEqual(METRIC_IDS)
  expect(tableOf(result, 'Coverage')).toMatchObject({ 'all references': 8, local: 1, external: 1, 'mapped locations': 4 })
  expect(Object.values(tableOf(result, 'Answers that are not compared'))).toEqual([1, 1, 1, 1])
  expect(tableOf(result, 'Candidate sets')).toEqual({ 'comparable locations': ['1.33', 2] })
  expect(tableOf(result, 'Top-1 by role').call).toEqual([
    { count: 1, of: 3 },
    { count: 1, of: 1 },
  ])
  expect(tableOf(result, 'Top-1 by provenance').scoped[1]).toEqual({ count: 1, of: 1 })
  expect(tableOf(result, 'Top-1 by score')['0.9 or more'][1]).toEqual({ count: 1, of: 2 })
  expect(tableOf(result, 'Sample disagreements').tie).toEqual(['use.ts:2', 'run at lib.ts:1', 'run at other.ts:1', 'run'])
  measurementSchema.parse({ suite: 's', population: 'mine', track: 'resolution', ...result })
})

describe.each([undefined, compat])('ranking, with compat %s', (compat) => {
  const meta = { type: 'meta', provenanceRank: { guess: 1, typed: 2 } }
  test.each([
    ['a tie', [at(3, scored(RUN, 1), scored(STOP, 1))], 'tie', [0, 1]],
    ['a lower score', [at(3, scored(STOP, 0.4), scored(RUN, 0.5))], 'below top', [0, 1]],
    ['a lower provenance', [at(3, scored(STOP, 1, 'guess'), scored(RUN, 1, 'typed')), meta], 'below top', [0, 1]],
    ['a namesake', [at(1, OTHER_RUN)], 'same name', [1, 1]],
    ['another name', [at(1, STOP)], 'other name', [1, 1]],
    ['the class', [at(4, JOB)], 'class against constructor', [1, 1]],
    ['the class tied with its constructor', [at(4, JOB, CONSTRUCTOR)], 'class against constructor', [0, 1]],
  ])('%s', async (_, records, expected, counts) => {
    const result = await score(records, { compat })
    const classes = Object.entries(tableOf(result, 'Errors by class')).filter(([, cells]) => cells.some(Boolean))
    expect(classes).toEqual([[expected, counts]])
    expect(figures(result)['top-rank-recall']).toBe(/tie/.test(_) ? '1/1' : '0/1')
  })

  test('a miss is classed by all candidates, and a top-1 error by the first', async () => {
    const classes = tableOf(await score([at(1, scored(STOP, 1), scored(OTHER_RUN, 0.5))], { compat }), 'Errors by class')
    expect(classes).toMatchObject({ 'same name': [1, 0], 'other name': [0, 1] })
  })

  test('provenance orders equal scores only', async () => {
    const records = [
      at(2, scored(STOP, 1, 'guess'), scored(OVERLOAD, 1, 'typed')),
      at(3, scored(RUN, 0.9, 'typed'), scored(STOP, 1, 'guess')),
    ]
    expect(figures(await score([...records, meta], { compat }))).toMatchObject({ 'top-1': '2/2', 'unique-top-precision': '2/2' })
    expect(figures(await score(records, { compat }))).toMatchObject({ 'top-1': '1/2', 'unique-top-precision': '1/1' })
  })

  test('rows for one target count once, at their best, across records', async () => {
    const result = await score([at(3, scored(STOP, 0.1), scored(RUN, 0.5)), at(3, scored(STOP, 1), scored(STOP, 1))], { compat })
    expect(figures(result)).toMatchObject({ 'unique-top-precision': '1/1', 'high-score-precision': '1/1' })
    expect(tableOf(result, 'Candidate sets')['comparable locations']).toEqual(['2.00', 2])
  })
})

describe('the default rules against compat', () => {
  const both = async (records, options) => [
    figures(await score(records, options)),
    figures(await score(records, { ...options, compat })),
  ]

  test('any overload counts, or only the last', async () => {
    expect(await both([at(1, RUN), at(2, OVERLOAD)])).toMatchObject([{ 'top-1': '2/2' }, { 'top-1': '1/2' }])
  })

  test('a repeated document is merged, or counted again', async () => {
    const again = { relativePath: './x/../use.ts', occurrences: USE.occurrences.toReversed() }
    expect(await both([at(3, STOP)], { index: [USE, LIB, again, OTHER] })).toMatchObject([
      { 'in-project': 6, resolved: '1/6' },
      { 'in-project': 12, resolved: '1/6' },
    ])
  })

  test('a forward definition is a right answer, or a reference', async () => {
    const forward = { relativePath: 'other.ts', occurrences: [{ ...use('lib/run().', 0, 0, 3), symbolRoles: 64 }] }
    expect(await both([at(1, OTHER_RUN)], { index: [USE, LIB, forward] })).toMatchObject([
      { 'in-project': 6, 'top-1': '1/1' },
      { 'in-project': 7, 'top-1': '0/1' },
    ])
  })

  test('a module can be resolved, or not', async () => {
    const records = [definition(RUN, 'lib', { kind: 'module' }), at(8, RUN)]
    expect(await both(records)).toMatchObject([{ resolved: '1/6' }, { resolved: '0/6' }])
    expect(figures(await score([at(8, RUN)])).resolved).toBe('0/6')
  })

  test('what is defined outside the corpus is external, or in-project', async () => {
    const generated = { relativePath: 'gone.ts', occurrences: [define('Array#map().', 0, 0, 3), use('lib/stop().', 1, 0, 4)] }
    expect(await both([], { index: [USE, LIB, OTHER, generated] })).toMatchObject([{ 'in-project': 6 }, { 'in-project': 8 }])
  })

  test('a file that the tool never mentions is mapped, or only after a file record', async () => {
    const mapped = async (records, options) => tableOf(await score(records, options), 'Coverage')['mapped locations']
    const held = [{ type: 'file', path: 'use.ts' }]
    expect([await mapped([]), await mapped([], { compat }), await mapped(held, { compat })]).toEqual([4, 0, 4])
  })

  test('an unusable range is counted, and is no location', async () => {
    const ranges = [[], [0, 1, 1], [0, 2, 1], [0, 1, 40], [40, 0, 1]]
    const index = [{ ...USE, occurrences: [...USE.occurrences, ...ranges.map((range) => use('lib/stop().', ...range))] }, LIB]
    expect(await both([], { index })).toMatchObject(Array(2).fill({ 'in-project': 11, resolved: '0/6' }))
  })
})

test('any symbol at a location is right', async () => {
  const index = [{ ...USE, occurrences: [...USE.occurrences, use('other/run().', 0, 0, 3)] }, LIB, OTHER]
  expect(figures(await score([at(1, OTHER_RUN)], { index }))).toMatchObject({ 'in-project': 7, resolved: '1/6' })
})

test('abstaining raises top-1 and never resolved', async () => {
  expect(figures(await score([at(1, RUN), at(3, RUN)]))).toMatchObject({ 'top-1': '1/2', resolved: '1/6' })
  expect(figures(await score([at(1, RUN), at(3)]))).toMatchObject({ 'top-1': '1/1', resolved: '1/6' })
  expect(figures(await score([]))).toMatchObject({ 'top-1': 'nothing is comparable', comparable: '0/6', resolved: '0/6' })
})

test('the threshold is a rule, and a tool without scores has no high ones', async () => {
  const result = await score([at(1, scored(RUN, 0.6)), at(3, RUN)], { threshold: 0.6 })
  expect([figures(result)['high-score-precision'], result.rules.threshold]).toEqual(['1/1', 0.6])
  expect(figures(await score([at(1, RUN)]))['high-score-precision']).toBe('no score reaches the threshold')
})

test('findings count each file and target, and a better answer brings no new one', async () => {
  const counts = async (records) => new Map((await score(records)).findings.map((each) => [findingKey(each), each.count]))
  const silent = await counts([])
  expect([...silent.values()]).toEqual([2, 1, 1, 1, 1])
  expect(await counts([at(1, STOP), at(2, OTHER_RUN, RUN), at(5, STOP)])).toEqual(silent)
  expect(await counts([at(1, RUN)])).toEqual(new Map([...silent.keys()].map((key) => [key, 1])))
  expect((await score([at(2, STOP)])).findings[0]).toMatchObject({
    name: 'lib/run().',
    count: 2,
    line: 2,
    text: 'run',
    outcome: 'other name',
    detail: 'bound to stop at lib.ts:3',
  })
})

test('an answer that leaves the indexed files is not bound in the project', async () => {
  const result = await score([at(6, 'node_modules/lib.d.ts:1:0')])
  expect([figures(result)['bound-external'], tableOf(result, 'Answers that are not compared').external]).toEqual([0, 1])
})

import { describe, expect, test, vi } from 'vitest'
import { folderWith, testContext } from '../../../test/support/context.js'
import { figures, parseToy, scoreOn, toy, trackOn } from '../../../test/support/toy.js'
import { dir } from '../../corpus/dir.js'
import { perFile } from '../../tools/per-file/population.js'
import { perRepo } from '../../tools/per-repo/population.js'

const perfect = perFile(({ source }) => parseToy(source))
const listing = (...definitions) => perFile(() => definitions)

describe('a corpus worked by hand', () => {
  const files = {
    'a.toy': 'class A\nmethod A.run\nmethod A.stop async\nmethod A.wait\nmethod A._hidden\nfunction A.run.inner local',
    'b.toy': 'class B\nmethod B.go',
    'broken.toy': 'class Lost\n!',
  }
  const index = perRepo(() => ({
    'a.toy': [
      ...parseToy('class A\nclass Ghost\nmethod A.run\nmethod Ghost.wait\nfunction inner'),
      { name: 'X', kind: 'constant' },
    ],
    'broken.toy': parseToy('class Lost'),
  }))
  const options = { rules: { match: 'name' }, skip: { private: ({ name }) => name.startsWith('_'), unused: () => false } }

  test('has every metric that the track announced', async () => {
    const { metrics } = await scoreOn(files, index, options)
    expect(metrics).toEqual({
      files: { count: 1, of: 2 },
      'recall.class': { count: 1, of: 1 },
      'recall.function': { absent: 'none in the corpus' },
      'recall.method': { count: 2, of: 3 },
      'recall-all.class': { count: 1, of: 2 },
      'recall-all.function': { absent: 'none in the corpus' },
      'recall-all.method': { count: 2, of: 4 },
      'owner.method': { count: 1, of: 3 },
      'precision.class': { count: 1, of: 2 },
      'precision.function': { absent: 'none listed' },
      'precision.method': { count: 2, of: 2 },
      duplicates: { count: 0, better: 'lower' },
      'recall.nested': { absent: 'the tool lists no nested definitions', side: true },
      'recall.overload': { absent: 'the tool lists no overloads', side: true },
      'recall-all.nested': { absent: 'the tool lists no nested definitions', side: true },
      'recall-all.overload': { absent: 'the tool lists no overloads', side: true },
      'precision.other': { count: 0, of: 1, side: true },
      kinds: { count: 4, of: 4 },
      lines: { count: 2, of: 4 },
      spans: { absent: 'the reference gives no last lines' },
      parameters: { absent: 'the reference gives no parameters' },
      visibility: { absent: 'the reference gives no visibility' },
      errors: { count: 0, better: 'lower' },
    })
    expect(trackOn(files, index, options).populations[0].metrics).toEqual(Object.keys(metrics))
  })

  test('lists what was missed, skipped, rejected and unknown', async () => {
    const { findings, skipped, rejected, tables } = await scoreOn(files, index, options)
    expect(findings.map(({ file, what, name }) => `${file} ${what} ${name}`.trim()).sort()).toEqual([
      'a.toy invented class Ghost',
      'a.toy invented constant X',
      'a.toy misplaced function inner',
      'a.toy misplaced method A.run',
      'a.toy missing method A.stop',
      'a.toy unowned method A.stop',
      'a.toy unowned method A.wait',
      'b.toy missing class B',
      'b.toy missing file',
      'b.toy missing method B.go',
    ])
    expect(findings.find(({ metric }) => metric === 'recall.method')).toMatchObject({
      line: 3,
      text: 'method A.stop async',
      tags: ['async'],
    })
    expect(skipped).toMatchObject({ private: { count: 1, kinds: { method: 1 } }, unused: { count: 0 } })
    expect(rejected).toEqual([{ source: 'corpus', file: 'broken.toy', reason: 'syntax error', message: 'unexpected !' }])
    // Found, wrong owner, wrong kind, near miss, missed, not held, tool error, skipped, out of scope, all.
    expect(tables.map(({ rows }) => rows)).toEqual([
      [
        ['class', 1, 0, 0, 0, 0, 1, 0, 0, 0, 2],
        ['function', 0, 0, 0, 0, 0, 0, 0, 0, 1, 1],
        ['method', 2, 0, 0, 0, 1, 1, 0, 1, 0, 5],
      ],
      [['constant', 1]],
    ])
  })
})

test('sources with the same paths stay apart, each with its own figure', async () => {
  const corpus = ['A', 'B'].map((name) => dir(folderWith({ 'a.toy': `class ${name}` }), { name }))
  const score = await scoreOn({}, listing({ name: 'A', kind: 'class' }), { corpus })
  expect([score, ...score.corpus.sources].map((each) => figures(each)['recall.class'])).toEqual(['1/2', '1/1', '0/1'])
})

test('a tool that lists nothing scores zero, and one without owners has no owner metric', async () => {
  const files = { 'a.toy': 'method A.run' }
  expect((await scoreOn(files, listing())).metrics['recall.method']).toEqual({ count: 0, of: 1 })
  const { metrics } = await scoreOn(files, listing({ name: 'run', kind: 'method' }), { rules: { match: 'name' } })
  expect(metrics).toMatchObject({ 'recall.method': { count: 1, of: 1 }, 'owner.method': { absent: 'the tool gives no owners' } })
})

test('an index that holds nothing scores zero over all files', async () => {
  const score = await scoreOn(
    { 'a.toy': 'class A' },
    perRepo(() => ({})),
  )
  expect(figures(score)).toEqual({ files: '0/1', 'recall-all.class': '0/1', duplicates: 0, errors: 0 })
})

test('all populations share one parse, which is closed once', async () => {
  const [parse, close] = [vi.fn(({ source }) => parseToy(source)), vi.fn()]
  const reference = toy({ load: async () => ({ name: 'toy', version: '1', tier: 'own', parse, close }) })
  const track = trackOn({ 'a.toy': 'class A' }, perfect, { reference, populations: { one: perfect, two: perfect } })
  const session = await track.open(testContext())
  await Promise.all([session.measure('one'), session.measure('two')])
  await session.close()
  expect([parse.mock.calls.length, close.mock.calls.length]).toEqual([1, 1])
})

test.for([
  ['a corpus that selects no file', { 'a.txt': '' }, perfect, {}, /selects no file/],
  [
    'a reference that parses none',
    { 'a.toy': '!' },
    perfect,
    {},
    /toy 1.0 parses none of the 1 files.*a.toy \(syntax error: unexpected !\)/,
  ],
  ['files that define nothing', { 'a.toy': '' }, perfect, {}, /its 1 files define nothing/],
  ['rules that leave nothing', { 'a.toy': 'class A' }, perfect, { skip: { all: () => true } }, /leave out all 1 definitions/],
  [
    'kinds that match nothing',
    { 'a.toy': 'class A' },
    listing({ name: 'A', kind: 'Klasse' }),
    {},
    /gives "Klasse"; map them to class, function, method/,
  ],
  ['no owners', { 'a.toy': 'method A.run' }, listing({ name: 'run', kind: 'method' }), {}, /use `match: 'name'`/],
  [
    'a skip rule that throws',
    { 'a.toy': 'class A' },
    perfect,
    { skip: { tests: ({ owner }) => owner.length } },
    /skip rule tests threw on class A in a.toy/,
  ],
  [
    'an async skip rule',
    { 'a.toy': 'class A' },
    perfect,
    { skip: { later: async () => false } },
    /skip rule later returned a promise/,
  ],
])('never passes on %s', async ([, files, tool, options, message]) => {
  await expect(scoreOn(files, tool, options)).rejects.toMatchObject({
    name: 'RecallError',
    message: expect.stringMatching(message),
  })
})

test.for([
  [{ rules: { scope: 'toplevel' } }, /rules.scope is "toplevel"; expected one of "non-local"/],
  [{ rule: {} }, /unknown key: "rule"/],
  [{ reference: toy }, /reference is a function; expected a reference, such as python\(\)/],
  [{ corpus: 'src' }, /expected dir\(\), npm\(\), git\(\)/],
  [{ corpus: [dir('a/src'), dir('b/src')] }, /two sources have the same name/],
  [{ populations: {} }, /at least one population/],
  [{ populations: { mine: () => [] } }, /populations.mine is a function; expected perFile\(\)/],
])('refuses bad options at once: %#', ([options, message]) => {
  expect(() => trackOn({}, perfect, options)).toThrow(message)
})

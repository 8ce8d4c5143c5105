import { expect, test } from 'vitest'
import { testContext } from '../../../../test/support/context.js'
import { parseToy, trackOn } from '../../../../test/support/toy.js'
import { perFile } from '../../../tools/per-file/population.js'

const FILES = {
  'src/a.toy': 'class A\n  method A.any? async\n  method A._own',
  'src/b.toy': 'class B',
  'lib/c.toy': 'class C',
  'bad.toy': '!',
}
const LISTED = { 'src/a.toy': 'class A\nmethod A.any\nclass Ghost\nclass A', 'src/b.toy': '\nclass B' }

async function explain(file, population = 'tool') {
  const listed = (text) => parseToy(text).map((each) => (each.line === 4 ? { ...each, line: 1 } : each))
  const tool = perFile(({ path }) => (LISTED[path] ? listed(LISTED[path]) : Promise.reject(new Error('no'))))
  const session = await trackOn(FILES, tool, { skip: { private: ({ name }) => name.startsWith('_') } }).open(testContext())
  return session.explain(population, file).finally(() => session.close())
}

test('a named file has every definition with its line and outcome', async () => {
  const [{ definitions }] = await explain('src/a.toy')
  expect(definitions).toMatchObject([
    { name: 'A', outcome: 'found', line: 1, text: 'class A' },
    { name: 'A.any?', outcome: 'near-miss name', text: 'method A.any? async', detail: 'listed as method A.any', tags: ['async'] },
    { name: 'A._own', outcome: 'skipped', detail: 'by the rule private' },
    { name: 'Ghost', outcome: 'invented', line: 3 },
    { name: 'A', outcome: 'duplicate', line: 1 },
  ])
})

test('a definition with the wrong lines shows the listed and the true ones', async () => {
  const [{ definitions }] = await explain('src/b.toy')
  expect(definitions).toMatchObject([{ name: 'B', outcome: 'wrong lines', detail: 'listed at 2, is at 1' }])
})

test('with no file named, only what went wrong is shown', async () => {
  expect(
    (await explain()).map(({ file, error, definitions }) => [file, error, definitions.map(({ outcome }) => outcome)]),
  ).toEqual([
    ['lib/c.toy', 'no', ['tool error']],
    ['src/a.toy', undefined, ['near-miss name', 'invented', 'duplicate']],
    ['src/b.toy', undefined, ['wrong lines']],
  ])
})

test.for([
  ['b.toy', ['src/b.toy']],
  ['.\\src\\b.toy', ['src/b.toy']],
  ['fixtures/corpus/src/b.toy', ['src/b.toy']],
  ['src/', ['src/a.toy', 'src/b.toy']],
])('%s means %j', async ([wanted, files]) => {
  expect((await explain(wanted)).map(({ file }) => file)).toEqual(files)
})

test('a wrong file or population says what there is', async () => {
  await expect(explain('gone.toy')).rejects.toThrow('such as lib/c.toy')
  await expect(explain('bad.toy')).rejects.toThrow('The reference rejected "bad.toy"')
  await expect(explain(undefined, 'other')).rejects.toThrow('There are: tool')
})

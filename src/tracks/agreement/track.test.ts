import { expect, test } from 'vitest'
import { folderWith, testContext } from '../../../test/support/context.js'
import { dir } from '../../corpus/dir.js'
import { measurementSchema } from '../../model/schemas/measurement.js'
import { perRepo } from '../../tools/per-repo/population.js'
import { agreementTrack } from './track.js'

const run = { file: 'app.ts', name: 'run', line: 1 }
const save = (owner, line) => ({ file: 'store.ts', name: 'save', kind: 'method', owner, line })
const FACTS = { definitions: [run, save('A', 2), save('B', 6)], calls: [{ from: run, to: save('B', 6) }], imports: [] }

async function measure(second, first = () => FACTS, options = {}) {
  const corpus = dir(folderWith({ 'app.ts': 'function run() {}\n', 'store.ts': '' }), { name: 'lib' })
  const track = agreementTrack({ corpus, populations: { native: perRepo(first), wasm: perRepo(second, options) } })
  const session = await track.open(testContext())
  const [wasm] = [await session.measure('wasm'), await session.measure('wasm')]
  measurementSchema.parse({ suite: 's', population: 'wasm', track: 'agreement', ...wasm })
  // A test of the first could have no floor, and so would fail in CI.
  expect(track.populations).toMatchObject([{ name: 'wasm', metrics: Object.keys(wasm.metrics) }])
  return { wasm }
}

test('order, repeats, ids, the spelling of paths and the first line number make no difference', async () => {
  let builds = 0
  const respelled = ({ root }) => {
    const spell = (ref) => ({ ...ref, id: Math.random(), file: `${root}/${ref.file}`, line: ref.line - 1 })
    const call = { from: spell(run), to: spell(save('B', 6)) }
    return { definitions: FACTS.definitions.map(spell).reverse(), calls: [call, call], imports: [], inherits: [] }
  }
  const { wasm } = await measure(respelled, () => ++builds && FACTS, { lineBase: 0 })
  expect(wasm.findings).toEqual([])
  expect(wasm.metrics).toMatchObject({
    'agrees.definitions': { count: 3, of: 3 },
    'agrees.calls': { count: 1, of: 1 },
    'agrees.imports': { absent: 'neither has any' },
    'agrees.inherits': { absent: 'native gives no such list' },
  })
  expect(builds).toBe(1)
})

test('another owner or line is a disagreement, and so is a fact that only the second has', async () => {
  const other = { definitions: [run, save('A', 2), save('B', 7)], calls: [{ from: run, to: save('A', 2) }] }
  const { wasm } = await measure(() => ({ ...other, imports: [{ from: 'app.ts', to: 'store.ts' }] }))
  expect(wasm.metrics).toMatchObject({
    'agrees.definitions': { count: 2, of: 4 },
    'agrees.calls': { count: 0, of: 2 },
    'agrees.imports': { count: 0, of: 1 },
  })
  expect(wasm.findings.map(({ what, name, detail }) => [what, name, detail])).toEqual([
    ['extra call', 'run -> A.save in store.ts', 'from line 1 to method at line 2'],
    ['missing call', 'run -> B.save in store.ts', 'from line 1 to method at line 6'],
    ['missing definition', 'B.save', 'method at line 6'],
    ['extra definition', 'B.save', 'method at line 7'],
    ['extra import', 'app.ts -> store.ts', undefined],
  ])
  expect(wasm.answers).not.toEqual((await measure(() => FACTS)).wasm.answers)
})

test('a throw of either is an error, and agrees on nothing', async () => {
  const broken = () => Promise.reject(new Error('no grammar'))
  const [second, first] = [(await measure(broken)).wasm, (await measure(() => FACTS, broken)).wasm]
  for (const { metrics } of [second, first])
    expect(metrics).toMatchObject({ errors: { count: 1 }, 'agrees.calls': { count: 0, of: 1 } })
  expect(first.findings).toMatchObject([{ detail: 'native, which it is compared with, failed: no grammar' }])
})

test('one population, or an answer of the wrong shape, is refused', async () => {
  expect(() => agreementTrack({ corpus: dir('src'), populations: { native: perRepo(() => FACTS) } })).toThrow(
    'native is the only one. Add the engine that should agree with it.',
  )
  await expect(measure(() => [])).rejects.toThrow('The population wasm: got an array; expected { definitions, calls')
})

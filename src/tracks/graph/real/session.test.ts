import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { folderWith, scoreOf, testContext, writeTree } from '../../../../test/support/context.js'
import { dir } from '../../../corpus/dir.js'
import { measurementSchema } from '../../../model/schemas/measurement.js'
import { ruby } from '../../../references/languages/ruby/reference.js'
import { typescript } from '../../../references/languages/typescript/reference.js'
import { temporaryFolder } from '../../../system/process/cleanup.js'
import { perRepo } from '../../../tools/per-repo/population.js'
import { graphTrack } from '../track.js'

const folder = temporaryFolder()
afterAll(folder.remove)
const root = join(folder.path, 'shop')
const tsconfig = '{ "compilerOptions": { "lib": ["es5"] } }'
writeTree(root, {
  'tsconfig.json': tsconfig,
  'cart.ts': `export class Base {}
export class Cart extends Base {
  add() {}
  drop() {}
  forEach() {}
}
export function total(n: number): number { return total(n - 1) }
export function tax() {}
`,
  'main.ts': `import { Cart, tax, total } from './cart'
export function buy(cart: Cart, unknown: any) {
  cart.add()
  cart.drop()
  total(1)
  tax()
  ;[1].forEach(() => unknown.check())
}
export function check() {}
`,
})

const edge = (from, to) => {
  const [a, b] = [from, to].map((end) => ({ file: end.split('#')[0], name: end.split('#')[1] }))
  return { from: a, to: b }
}
const fromBuy = (...names) => names.map((name) => edge('main.ts#buy', `cart.ts#${name}`))
const TRUTH = {
  calls: [...fromBuy('add', 'drop', 'total', 'tax'), edge('cart.ts#total', 'cart.ts#total')],
  imports: [{ from: 'main.ts', to: 'cart.ts' }],
  inherits: [edge('cart.ts#Cart', 'cart.ts#Base')],
}

const context = testContext({ cacheDir: join(folder.path, 'cache') })
const trackOf = (run, corpus = dir(root)) => graphTrack({ reference: typescript(), corpus, populations: { tool: perRepo(run) } })
const score = (run, corpus) => scoreOf(trackOf(run, corpus), 'tool', context)
const figures = ({ metrics }) =>
  Object.fromEntries(
    Object.entries(metrics).map(([id, { count, of, absent }]) => [id.split('.')[0], absent ?? (of ? `${count}/${of}` : count)]),
  )

test('a tool that replays the true edges scores 100%', async () => {
  const result = await score(() => TRUTH)
  measurementSchema.parse({ suite: 's', population: 'tool', track: 'graph', ...result })
  expect(Object.keys(result.metrics)).toEqual(trackOf(() => TRUTH).populations[0].metrics)
  expect(figures(result)).toEqual({
    calls: '4/4',
    constructions: 'the tool lists no construction',
    'top-level-calls': 'the tool lists no top-level call',
    'local-calls': 'the tool lists no local call',
    mentions: 'the tool lists no mention',
    'call-precision': '4/4',
    recursion: '1/1',
    'false-self-edges': 0,
    unjudged: 0,
    neutral: 0,
    imports: '1/1',
    'import-precision': '1/1',
    inherits: '1/1',
    'inherit-precision': '1/1',
    errors: 0,
  })
  expect(result.findings).toEqual([])
  expect(result.notes).toEqual([
    {
      text: expect.stringMatching(/^Of 7 call sites, 5 are bound .* 1 lead outside it, 0 call a value, .* resolve 1 \(14\.3%\)/),
    },
  ])
})

test('an empty answer scores zero, and a throw does too', async () => {
  const zero = { calls: '0/4', recursion: '0/1', imports: '0/1', inherits: '0/1' }
  expect(figures(await score(() => ({ calls: [], imports: [], inherits: [] })))).toMatchObject({ ...zero, errors: 0 })
  const thrown = await score(() => Promise.reject(new Error('boom')))
  expect(figures(thrown)).toMatchObject({ ...zero, errors: 1, unjudged: 'the tool failed' })
})

test('a list that is left out, or not claimed, is absent', async () => {
  expect(figures(await score(() => ({ imports: TRUTH.imports })))).toMatchObject({
    calls: 'the tool lists no calls',
    imports: '1/1',
  })
  const unclaimed = await score(() => ({ ...TRUTH, definitions: [], languages: ['go'] }))
  expect(figures(unclaimed)).toMatchObject({ calls: 'the tool claims no calls in this language' })
  expect(unclaimed.findings).toEqual([])
})

test('findings show the call site, and the shapes that are missed are named', async () => {
  const calls = [...fromBuy('total', 'tax', 'forEach'), edge('cart.ts#tax', 'main.ts#buy'), edge('main.ts#buy', 'main.ts#check')]
  const result = await score(() => ({ calls }))
  expect(figures(result)).toMatchObject({ calls: '2/4', 'call-precision': '2/4', unjudged: 1 })
  expect(result.findings.map(({ what, name, text }) => [what, name, text])).toEqual([
    ['missing call', 'buy -> Cart.add in cart.ts', 'cart.add()'],
    ['missing call', 'buy -> Cart.drop in cart.ts', 'cart.drop()'],
    ['contradicted call', 'tax -> buy in main.ts', 'export function tax() {}'],
    ['contradicted call', 'buy -> Cart.forEach in cart.ts', ';[1].forEach(() => unknown.check())'],
    ['missing recursion', 'total -> total', 'export function total(n: number): number { return total(n - 1) }'],
    ['unjudged call', 'buy -> check', ';[1].forEach(() => unknown.check())'],
  ])
  expect(result.tables[0].rows).toEqual([
    ['plain', '-', { count: 2, of: 2 }, { count: 2, of: 2 }],
    ['on a receiver', '-', { count: 0, of: 2 }, { count: 0, of: 2 }],
  ])
  expect(result.causes).toMatchObject([{ metric: 'calls.typescript', subject: 'call on a receiver', missed: 2, of: 2 }])
})

test('sources are summed, and a path is read however the tool spells it', async () => {
  const run = (repo) => ({ imports: repo.source === 'a' ? [{ from: join(repo.root, 'main.ts'), to: './cart.ts' }] : [] })
  const result = await score(run, [dir(root, { name: 'a' }), dir(root, { name: 'b' })])
  expect(figures(result).imports).toBe('1/2')
  expect(result.corpus.sources.map((source) => figures(source).imports)).toEqual(['1/1', '0/1'])
  expect(result.findings).toMatchObject([{ source: 'b', file: 'main.ts', what: 'missing import' }])
})

test('a mistake in the population is named, and not scored as the tool’s', async () => {
  await expect(score(() => ({ calls: [edge('src/main.ts#buy', 'src/cart.ts#tax')] }))).rejects.toThrow(/none of its paths/)
  await expect(score(() => ({ definitions: [] }))).rejects.toThrow(/at least one of `calls`, `imports` and `inherits`/)
  const { notes } = await score(() => ({ calls: [edge('main.ts#fn_17', 'cart.ts#fn_3')] }))
  expect(notes).toContainEqual({ warning: true, text: expect.stringContaining('such as "fn_17" in main.ts') })
})

test('a corpus with no edge is refused, since it would pass on nothing', async () => {
  const corpus = dir(folderWith({ 'tsconfig.json': tsconfig, 'a.ts': 'export const a = 1' }))
  await expect(score(() => TRUTH, corpus)).rejects.toThrow(/binds no call, import or base/)
})

test('another language is refused with those that work, and real code needs a reference', () => {
  const populations = { tool: perRepo(() => TRUTH) }
  expect(() => graphTrack({ reference: ruby(), corpus: dir(root), populations })).toThrow(
    /the ruby reference cannot bind calls\. These can: typescript\(\), .*python\(\)/,
  )
  expect(() => graphTrack({ corpus: dir(root), populations })).toThrow(/add a `reference`/)
})

import { join } from 'node:path'
import { afterAll, describe, expect, test } from 'vitest'
import { testContext, writeTree } from '../../../test/support/context.js'
import { dir } from '../../corpus/dir.js'
import { ruby } from '../../references/languages/ruby/reference.js'
import { typescript } from '../../references/languages/typescript/reference.js'
import { headlineOf } from '../../report/sections/headline.js'
import { temporaryFolder } from '../../system/process/cleanup.js'
import { perRepo } from '../../tools/per-repo/population.js'
import { judgePair } from '../graph/judge/pair.js'
import { graphReference } from '../graph/reference.js'
import { ACCURACY } from './contract.js'
import { learnReal } from './subjects.js'
import { suspectFinder } from './suspects.js'
import { lookupsTrack } from './track.js'

const folder = temporaryFolder()
afterAll(folder.remove)
const root = join(folder.path, 'shop')
writeTree(root, {
  'tsconfig.json': '{ "compilerOptions": { "lib": ["es5"] } }',
  'src/cart.ts': `export class Cart {
  constructor() { round() }
  save() {}
}
export function round() {}
export function price() { round() }
export function label() { const price = 1; return price }
export function check() {}
`,
  'src/user.ts': `export class User {
  save() {}
}
export function signUp(user: User) { user.save() }
export function countDown(n: number) { countDown(n - 1) }
`,
  'src/main.ts': `import { Cart, label, price } from './cart'
export function buy(cart: Cart) { price(); cart.save() }
export function open() { return new Cart() }
export function show() { [1].map(label) }
export function guess(unknown: any) { unknown.check() }
export function shop() { buy(open()) }
export function main() { shop() }
main()
`,
  'src/index.ts': "export { label } from './cart'\n",
  'test/helpers.ts': 'export function round() {}\n',
})

const ref = (text) => ({ file: `src/${text.split('#')[0]}.ts`, name: text.split('#')[1] })
const idOf = ({ file, name }) => `${file.slice('src/'.length, -'.ts'.length)}#${name}`

// Read off the source above. `main#` is the top level of main.ts.
const CALLERS = {
  'cart#round': ['cart#constructor', 'cart#price'],
  'cart#price': ['main#buy'],
  'cart#save': ['main#buy'],
  'cart#Cart': ['main#open'],
  'cart#constructor': ['main#open'],
  'user#save': ['user#signUp'],
  'main#buy': ['main#shop'],
  'main#open': ['main#shop'],
  'main#shop': ['main#main'],
  'main#main': ['main#'],
}
const DEFINED = [...Object.keys(CALLERS), 'cart#label', 'cart#check', 'user#signUp', 'user#countDown', 'main#show', 'main#guess']
const reaching = (id, depth) => (depth === 0 ? [] : (CALLERS[id] ?? []).flatMap((each) => [each, ...reaching(each, depth - 1)]))
const named = (name) => DEFINED.map(ref).filter((each) => each.name === name)
const sound = {
  locate: named,
  resolve: named,
  path: (from, to) => reaching(idOf(to), 9).includes(idOf(from)),
  callers: (target) => reaching(idOf(target), 1).map(ref),
  impact: (target, depth) => reaching(idOf(target), depth).map(ref),
}

const context = testContext({ cacheDir: join(folder.path, 'cache') })
const corpus = dir(root, { include: 'src' })
let tool = sound
const session = await lookupsTrack({ reference: typescript(), corpus, populations: { tool: perRepo(() => tool) } }).open(context)
const score = (changes) => {
  tool = { ...sound, ...changes }
  return session.measure('tool')
}
const listed = ({ findings }) => findings.map(({ what, name, detail }) => [what, name, detail].filter(Boolean).join(' | '))
/** The sound answer, and for one function or name also these. */
const adding = (lookup, about, ...more) => ({
  [lookup]: (asked, depth) => [...((asked.name ? idOf(asked) : asked) === about ? more : []), ...sound[lookup](asked, depth)],
})

test('a sound tool scores 100%, with constructions and top-level calls among the callers', async () => {
  const { metrics, findings, reference, tables } = await score({})
  expect([findings, reference.name]).toEqual([[], 'typescript'])
  expect(ACCURACY.filter((id) => !metrics[id].of || metrics[id].count !== metrics[id].of)).toEqual([])
  expect(metrics).toMatchObject({
    callers: { of: 10 },
    'callers-complete': { of: 9 },
    resolve: { of: 13 },
    'locate-top-1': { of: 12 },
  })
  expect(tables[1].rows.map((row) => row.slice(0, 3).join())).toEqual([
    '0,unique,6',
    '1,unique,6',
    '1,shared,2',
    '2 to 5,unique,1',
  ])
})

describe('counts on neither side', () => {
  test.for([
    ['a function that only names the callee', adding('callers', 'cart#label', ref('main#show'))],
    ['a file that only imports it', adding('impact', 'cart#label', ref('index#'))],
    ['a function as its own caller, where it is', adding('callers', 'user#countDown', ref('user#countDown'))],
    ['a call that the compiler cannot bind', adding('callers', 'cart#check', ref('main#guess'))],
    ['the same, in impact', adding('impact', 'cart#check', ref('main#guess'))],
    ['the function itself in its impact', adding('impact', 'cart#price', ref('cart#price'))],
    ['a caller in a file that is not selected', adding('callers', 'cart#price', { file: 'test/helpers.ts', name: 'round' })],
    ['a namesake there, even if it comes first', adding('locate', 'round', { file: 'test/helpers.ts', name: 'round' })],
  ])('%s', async ([, changes]) => {
    const [{ metrics, findings }, plain] = [await score(changes), await score({})]
    expect(findings).toEqual([])
    expect(ACCURACY.map((id) => metrics[id])).toEqual(ACCURACY.map((id) => plain.metrics[id]))
  })
})

describe('a planted fault is found, with its cause', () => {
  const saves = ['cart#save', 'user#save']
  const merged = (lookup) => (target, depth) =>
    (target.name === 'save' ? saves.map(ref) : [target]).flatMap((each) => sound[lookup](each, depth))
  const without = (lookup, name) => ({ [lookup]: (...asked) => sound[lookup](...asked).filter((each) => each.name !== name) })
  const NAMESAKE = 'one of the callers of a namesake: it reaches'

  test.for([
    [
      'namesakes merged',
      { callers: merged('callers') },
      [
        `contradicted caller | buy -> User.save in src/user.ts | ${NAMESAKE} Cart.save in src/cart.ts`,
        `contradicted caller | signUp -> Cart.save in src/cart.ts | ${NAMESAKE} User.save in src/user.ts`,
      ],
    ],
    [
      'the first namesake answered for',
      { callers: (target) => sound.callers(target.name === 'save' ? ref(saves[0]) : target) },
      [
        `contradicted caller | buy -> User.save in src/user.ts | ${NAMESAKE} Cart.save in src/cart.ts`,
        'missing caller | signUp -> User.save | it lists the callers of a namesake instead',
      ],
    ],
    [
      'no constructions',
      without('callers', 'open'),
      ['missing caller | open -> Cart in src/cart.ts | no callers, though it has 1'],
    ],
    ['no top-level calls', without('callers', ''), ['missing caller | <top-level> -> main | no callers, though it has 1']],
    ['no constructors', without('callers', 'constructor'), ['missing caller | Cart.constructor -> round']],
    [
      'a function as its own caller, where it is not',
      adding('callers', 'cart#price', ref('cart#price')),
      ['contradicted caller | price -> price | it has no call of that name'],
    ],
    [
      'a file that imports another name',
      adding('callers', 'cart#price', ref('index#')),
      ['contradicted caller | <top-level> -> price in src/cart.ts | it has no call of that name'],
    ],
    [
      'a caller that does not exist',
      adding('callers', 'cart#price', ref('main#sell')),
      ['contradicted caller | sell -> price in src/cart.ts | src/main.ts defines no sell'],
    ],
    [
      'one call too deep',
      adding('impact', 'cart#round', ref('main#main')),
      ['contradicted dependant | main -> round in src/cart.ts | it is more than 3 calls away'],
    ],
    [
      'an unbound call of another name',
      adding('impact', 'cart#price', ref('main#guess')),
      ['contradicted dependant | guess -> price in src/cart.ts | no 3 calls lead from it to price'],
    ],
    [
      'one call too shallow',
      { impact: (target) => sound.impact(target, target.name === 'price' ? 2 : 3) },
      ['missing dependant | main -> price in src/cart.ts | through shop'],
    ],
    [
      'a call taken for a definition',
      adding('resolve', 'price', { ...ref('main#price'), line: 2 }),
      ['unresolved name | price | answered price in src/main.ts'],
    ],
    [
      'another name first, from a file that is not selected',
      adding('locate', 'price', { file: 'test/helpers.ts', name: 'round' }),
      ['not located first | price | answered round in test/helpers.ts first'],
    ],
  ])('%s', async ([, changes, expected]) => {
    expect(listed(await score(changes)).sort()).toEqual(expected)
  })

  test('the overview names the weakest figure', async () => {
    const { metrics } = await score({ callers: merged('callers') })
    expect(headlineOf({ track: 'lookups', metrics })).toEqual([{ name: 'caller-precision', count: 10, of: 12 }])
  })
})

test('no pair is asked as disconnected that an unbound call could join', async () => {
  writeTree(join(folder.path, 'open'), {
    'tsconfig.json': '{ "compilerOptions": { "lib": ["es5"] } }',
    'a.ts': 'export function start(x: any) { step(); x.finish() }\nexport function step() {}\nexport function finish() {}\n',
  })
  const populations = { tool: perRepo(() => ({ path: () => true })) }
  const opened = await lookupsTrack({ reference: typescript(), corpus: dir(join(folder.path, 'open')), populations }).open(
    context,
  )
  expect((await opened.measure('tool')).metrics.path).toEqual({
    absent: 'the compiler settles no connected and disconnected pair',
  })
})

test("the shortcut to a function's possible callees loses none that the judge allows", async () => {
  const [{ truth }] = (await learnReal(graphReference(typescript(), [corpus], 'test'), context)).sources
  const { all } = truth.entities
  const suspectsOf = suspectFinder(truth)
  const allowed = all.flatMap((from) =>
    all.filter((to) => judgePair(from, to, truth).is !== 'contradicted').map((to) => [from, to]),
  )
  expect(allowed.length).toBeGreaterThan(10)
  expect(allowed.filter(([from, to]) => !suspectsOf(from).includes(to))).toEqual([])
})

test('real code needs a reference that binds calls', () => {
  const populations = { tool: perRepo(() => sound) }
  expect(() => lookupsTrack({ corpus, populations })).toThrow('For real code, add a `reference` such as typescript()')
  expect(() => lookupsTrack({ reference: ruby(), corpus, populations })).toThrow(
    'lookups(): the ruby reference cannot bind calls',
  )
})

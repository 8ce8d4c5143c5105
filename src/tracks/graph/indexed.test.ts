import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { folderWith, orSkip, scoreOf, testContext, writeTree } from '../../../test/support/context.js'
import { define, encodeIndex, figures, symbol, use } from '../../../test/support/scip.js'
import { dir } from '../../corpus/dir.js'
import { ruby } from '../../references/languages/ruby/reference.js'
import { scip } from '../../references/scip/scip.js'
import { perRepo } from '../../tools/per-repo/population.js'
import { graphTrack } from './track.js'

function edges(...texts) {
  const refOf = (end) => ({ file: end.split('#')[0], name: end.split('#')[1] })
  return texts.map((text) => text.split(' -> ').map(refOf)).map(([from, to]) => ({ from, to }))
}

const found = ({ findings }) => findings.map(({ metric, name }) => `${metric.replace('.scip', '')} ${name}`).sort()

test("scip-typescript's index judges calls and bases, and says nothing of imports", { timeout: 120_000 }, async () => {
  const root = folderWith({
    'package.json': '{ "name": "shop", "version": "1.0.0" }',
    'tsconfig.json': '{ "compilerOptions": { "lib": ["es5"], "types": [] } }',
    'a.ts': `\uFEFFexport interface Store { save(): void }\r
export class Disk implements Store { constructor() { größe() } save() {} push() {} }\r
export class Fast extends Disk { save() { super.save() } }\r
export class Tape { save() {} }\r
export function größe<T>() {}\r
`,
    'b.ts': `import { Disk, größe, type Store } from './a'
export const keep = (store: Store) => store.save()
export function make() { '🚀'; return new Disk() } größe<number>()
export function passes() { [1].map(größe); [1].push(2) }
export function foreign(thing: any) { function inner() {} inner(); thing.save() }
`,
  })
  const right = edges(
    'a.ts#Disk.constructor -> a.ts#größe',
    'a.ts#Fast.save -> a.ts#Disk.save',
    'b.ts#keep -> a.ts#Store.save',
    'b.ts#make -> a.ts#Disk',
    'b.ts# -> a.ts#größe',
    'b.ts#passes -> a.ts#größe',
    'b.ts#foreign -> b.ts#inner',
  )
  const wrong = edges(
    'b.ts#keep -> a.ts#Tape.save',
    'b.ts#passes -> a.ts#Disk.push',
    'a.ts#Tape.save -> a.ts#größe',
    'b.ts#foreign -> a.ts#Tape.save',
  )
  const inherits = edges('a.ts#Disk -> a.ts#Store', 'a.ts#Fast -> a.ts#Disk', 'a.ts#Fast -> a.ts#Store')
  const populations = {
    right: perRepo(() => ({ calls: right, inherits, imports: [{ from: 'b.ts', to: 'a.ts' }] })),
    faulty: perRepo(() => ({ calls: [...right.slice(1), ...wrong], inherits: edges('a.ts#Tape -> a.ts#Store') })),
  }
  const reference = scip({ run: ['scip-typescript', 'index'] })
  const session = await graphTrack({ reference, corpus: dir(root, { name: 'shop' }), populations }).open(testContext())
  const score = await session.measure('right')
  expect(found(score)).toEqual([])
  expect(figures(score)).toMatchObject({
    'calls.scip': '3/3',
    'constructions.scip': '1/1',
    'top-level-calls.scip': '1/1',
    'inherits.scip': '2/2',
  })
  for (const id of ['imports.scip', 'import-precision.scip', 'mentions.scip']) expect(score.metrics[id]).toHaveProperty('absent')
  expect(score.reference).toMatchObject({ name: 'scip-typescript', note: expect.stringContaining('no call role') })
  expect(found(await session.measure('faulty'))).toEqual([
    'call-precision Tape.save -> größe',
    'call-precision keep -> Tape.save in a.ts',
    'call-precision passes -> Disk.push in a.ts',
    'calls Disk.constructor -> größe',
    'inherit-precision Tape -> Store',
    'inherits Disk -> Store',
    'inherits Fast -> Disk',
    'unjudged foreign -> Tape.save in a.ts',
  ])
})

describe('an index with no extents and no relationships', () => {
  const text =
    'class Cart\n  def total\n    price\n  end\n  def price\n  end\nend\nclass Box\n  def price; end\nend\nCart.new.total\n'
  const occurrences = [
    define('Cart#', 0, 6, 10),
    define('Cart#total().', 1, 6, 11),
    use('Cart#price().', 2, 4, 9),
    define('Cart#price().', 4, 6, 11),
    define('Box#', 7, 6, 9),
    define('Box#price().', 8, 6, 11),
    use('Cart#', 10, 0, 4),
    use('Cart#total().', 10, 9, 14),
  ]
  const scoreWith = (answer, { path = 'a.rb', source = text, symbols = [], more = [] } = {}) => {
    const index = encodeIndex([{ relativePath: path, occurrences: [...occurrences, ...more], symbols }])
    const root = folderWith({ [`repo/${path}`]: source, 'repo/skipped.rb': '', 'index.scip': index })
    const populations = { mine: perRepo(() => answer) }
    return scoreOf(graphTrack({ reference: scip(join(root, 'index.scip')), corpus: dir(join(root, 'repo')), populations }))
  }
  const calls = edges('a.rb#Cart.total -> a.rb#Cart.price', 'a.rb# -> a.rb#Cart', 'a.rb# -> a.rb#Cart.total')

  test("takes each caller from the language's parser, and a Ruby call needs no brackets", async ({ skip }) => {
    const score = await orSkip(skip, scoreWith({ calls, inherits: edges('a.rb#Box -> a.rb#Cart') }))
    expect(found(score)).toEqual([])
    expect(figures(score)).toMatchObject({ 'calls.scip': '1/1', 'constructions.scip': '1/1', 'top-level-calls.scip': '1/1' })
    expect(score.metrics['inherit-precision.scip']).toHaveProperty('absent')
    expect(score.rejected).toMatchObject([{ file: 'skipped.rb', reason: 'not in the index' }])
  })

  test('cannot rule out an override, as one with relationships can', async ({ skip }) => {
    const answer = { calls: [...calls, ...edges('a.rb#Cart.total -> a.rb#Box.price')] }
    expect(found(await orSkip(skip, scoreWith(answer)))).toEqual(['unjudged Cart.total -> Box.price'])
    const symbols = [{ symbol: symbol('Box#'), relationships: [{ symbol: symbol('Object#'), isImplementation: true }] }]
    expect(found(await scoreWith(answer, { symbols }))).toEqual(['call-precision Cart.total -> Box.price'])
  })

  test('has a function that the indexer left out, or took for a reference', async ({ skip }) => {
    const source = `${text}class Cart\n  def total\n    Box.new\n  end\n  def tax; end\nend\n`
    const more = [use('Cart#total().', 12, 6, 11), use('Box#', 13, 4, 7)]
    const answer = { calls: [...calls, ...edges('a.rb#Cart.total -> a.rb#Box', 'a.rb#Cart.total -> a.rb#Cart.tax')] }
    const { findings } = await orSkip(skip, scoreWith(answer, { source, more }))
    expect(findings).toMatchObject([{ name: 'Cart.total -> Cart.tax', detail: 'it has no call of that name' }])
  })

  test('is bound again only when the index, its encoding or the source changes', async ({ skip }) => {
    const indexOf = (some) => encodeIndex([{ relativePath: 'a.rb', occurrences: some }])
    const root = folderWith({ 'repo/a.rb': text, 'index.scip': indexOf(occurrences) })
    const steps = []
    const context = testContext({ cacheDir: folderWith(), progress: (step) => steps.push(step) })
    const run = async (files, options) => {
      writeTree(root, files)
      steps.length = 0
      const reference = scip(join(root, 'index.scip'), options)
      const track = graphTrack({ reference, corpus: dir(join(root, 'repo')), populations: { mine: perRepo(() => ({ calls })) } })
      const { metrics } = await orSkip(skip, scoreOf(track, 'mine', context))
      return { calls: metrics['calls.scip'].of ?? 0, isBound: steps.some((step) => step.includes('is binding')) }
    }
    expect(await run({})).toEqual({ calls: 1, isBound: true })
    expect(await run({})).toEqual({ calls: 1, isBound: false })
    expect(await run({}, { encoding: 'utf-8' })).toEqual({ calls: 1, isBound: true })
    expect(await run({ 'index.scip': indexOf(occurrences.toSpliced(2, 1)) })).toEqual({ calls: 0, isBound: true })
    await expect(run({ 'repo/a.rb': text.replace('class Box', 'class Bag') })).rejects.toThrow(/is stale/)
  })

  test('is refused where no parser can stand in, or the source has changed', async () => {
    await expect(scoreWith({ calls }, { path: 'a.cr' })).rejects.toThrow(
      /does not say where functions end.*a\.cr.*enclosing_range/,
    )
    await expect(scoreWith({ calls }, { source: `\n${text}` })).rejects.toThrow(/is stale/)
  })
})

test('a language with no binder is sent to scip(), and a saved index serves one source', () => {
  const populations = { mine: perRepo(() => ({})) }
  expect(() => graphTrack({ reference: ruby(), corpus: dir('.'), populations })).toThrow("reference: scip('index.scip')")
  expect(() => graphTrack({ reference: scip('index.scip'), corpus: [dir('a'), dir('b')], populations })).toThrow('one source')
})

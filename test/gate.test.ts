import { expect, test } from 'vitest'
import { extractor, handWritten, names, rubyClass, shop, suite } from './support/shop.js'

const strict = { RECALL_REQUIRE_REFERENCE: '1' }
const lastLine = (text) => text.trimEnd().split('\n').at(-1)

async function commitFloors(app, skip) {
  await app.git('init', '--quiet').catch((error) => {
    if (error.code === 'ENOENT') skip('git is not on PATH')
    throw error
  })
  await app.git('add', 'floors')
  await app.git('commit', '--quiet', '-m', 'Record floors')
}

test('one lost definition fails by name though recall rose, until it is accepted', async ({ skip }) => {
  const app = shop()
  await app.vitest(['-u'])
  await commitFloors(app, skip)

  app.write({ 'extract.js': extractor([...names(1, 10), 'm77']) })
  const lost = await app.vitest(['-u'])
  expect(lost.exitCode).toBe(1)
  expect(lost.all).toMatch(/shop > mine > nothing lost\n.*1 method lost:\n {2}shop\.rb:78 {2}Shop\.m77\n/)
  expect(app.read('floors/shop.ledger')).not.toContain('m77')
  expect(app.json('reports/recall.json').regressions.items).toMatchObject([
    { metric: 'recall.method', lost: [{ name: 'Shop.m77' }] },
  ])

  const accepted = await app.cli(['accept', 'shop'])
  expect(accepted.stdout).toMatch(/Took for shop > mine: 1 method lost\n {2}shop\.rb:78 {2}Shop\.m77/)
  expect(app.read('floors/shop.ledger')).toContain('Shop.m77')

  const checked = await app.cli(['check', '--base', 'HEAD'])
  expect(checked.exitCode, checked.all).toBe(0)
  expect(checked.stdout).toMatch(/1 ledger line added: shop > mine, missing method\n {2}corpus:shop\.rb {2}Shop\.m77/)

  // Under a new name, so that this also shows that a renamed suite is followed.
  app.write({
    'floors/store.json': app.read('floors/shop.json').replace('"floor": 93', '"floor": 50'),
    'floors/store.files': app.read('floors/shop.files'),
    'floors/store.ledger': app.read('floors/shop.ledger'),
  })
  for (const file of ['floors/shop.json', 'floors/shop.ledger', 'floors/shop.files']) app.remove(file)
  const lowered = await app.cli(['check', '--base', 'HEAD'])
  expect(lowered.exitCode).toBe(1)
  expect(lowered.stdout).toMatch(/store > mine > recall\.method \(prism \d+\): lowered from 89% to 50%/)
})

test('with ledger: "report", a loss is listed and does not fail', async () => {
  const app = shop({ 'shop.recall.js': suite({ more: "ledger: 'report'" }) })
  await app.vitest(['-u'])
  app.write({ 'extract.js': extractor(names(2, 21)) })
  const { exitCode, stdout } = await app.vitest()
  expect(exitCode).toBe(0)
  expect(stdout).toMatch(/1 regression;[\s\S]*Shop\.m21/)
  expect(stdout).toContain('shop > mine no longer needs 1 ledger line.')
})

test('a new source cannot launder a loss in one that did not change', async ({ skip }) => {
  const app = shop({ 'extra/hard.rb': rubyClass('Hard', 1, 20) })
  await app.vitest(['-u'])
  await commitFloors(app, skip)

  app.write({
    'shop.recall.js': suite({ corpus: "[dir('corpus'), dir('extra')]" }),
    'extract.js': extractor([...names(1, 20), ...names(101, 110)]),
  })
  const both = await app.vitest(['-u'])
  expect(both.exitCode).toBe(1)
  expect(both.all).toContain('the source extra was added to the corpus')
  // 170 of 200 is five points down. The 20 new misses then take 85% to 170/220.
  expect(both.all).toContain('90.0% (180/200) → 77.3% (170/220): -5.0 points from the tool, -7.7 points from the corpus')
  expect(both.all).toMatch(/nothing lost\n.*10 methods lost:\n {2}corpus:shop\.rb:102 {2}Shop\.m101/)

  const refused = await app.cli(['accept', '--reason', 'a harder corpus'])
  expect(refused.exitCode).toBe(1)
  expect(refused.stderr).toContain("the tool's own losses")

  app.write({ 'extract.js': extractor(names(1, 20)) })
  const taken = await app.cli(['accept', '--reason', 'a harder corpus'])
  expect(taken.stdout).toContain('mine > recall.method: 89% → 80%')
  const checked = await app.cli(['check', '--base', 'HEAD'])
  expect(checked.exitCode, checked.all).toBe(0)
  expect(checked.stdout).toContain('lowered from 89% to 80%. Accepted: a harder corpus')
})

test('under requireReference, what has floors and did not run fails, with the reason last', async () => {
  const both = JSON.stringify({
    format: 1,
    sets: [{ reference: 'prism', versions: '*', populations: { mine: { files: 99 }, dropped: { files: 99 } } }],
  })
  const app = shop({ 'floors/shop.json': both, 'floors/old-name.json': handWritten({ files: 99 }) })
  const whole = await app.vitest([], strict)
  expect(whole.exitCode).toBe(1)
  expect(whole.stdout).toContain('floors/old-name.json has floors, but no suite old-name ran')
  expect(lastLine(whole.stdout)).toContain('floors/shop.json has floors for the population dropped')

  const report = app.read('reports/recall.json')
  app.write({ 'extract.js': extractor() })
  const filtered = await app.vitest(['-t', 'files'], strict)
  expect(filtered.exitCode, filtered.all).toBe(0)
  expect(lastLine(filtered.stdout)).toBe('This run is partial, since it is filtered. It leaves reports alone.')
  expect(app.read('reports/recall.json')).toBe(report)

  app.write({ 'shop.recall.js': suite().replace('describe(', 'describe.skip(') })
  for (const skipped of await Promise.all([app.vitest([], strict), app.vitest(['--shard=1/1'], strict)])) {
    expect(skipped.exitCode).toBe(1)
    expect(skipped.stdout).toContain('shop > mine has floors, but none of its tests ran')
  }
})

test('two suites with one id are an error', async () => {
  const app = shop({ 'again.recall.js': suite({ title: 'Shop!' }) })
  const { exitCode, stdout } = await app.vitest(['-u'])
  expect(exitCode).toBe(1)
  expect(lastLine(stdout)).toContain(
    'Two suites have the id shop, so they would share floors: in again.recall.js and shop.recall.js',
  )
  expect(app.has('floors') || app.has('reports')).toBe(false)
})

test('merged shards give the report of one run, and a missing shard fails', async () => {
  const app = shop({
    'other.recall.js': suite({ title: 'other', corpus: "dir('more')" }),
    'more/cart.rb': rubyClass('Cart', 11, 50),
  })
  await app.vitest(['-u'])
  const single = app.read('reports/recall.json')
  app.remove('reports')
  const shard = (index) => app.vitest([`--shard=${index}/2`, '--reporter=blob', `--outputFile=blobs/${index}.json`], strict)
  expect((await Promise.all([shard(1), shard(2)])).map(({ exitCode }) => exitCode)).toEqual([0, 0])
  expect(app.has('reports')).toBe(false)

  const merged = await app.vitest(['--merge-reports=blobs'], strict)
  expect(merged.exitCode, merged.all).toBe(0)
  expect(app.read('reports/recall.json')).toBe(single)

  app.remove('blobs/2.json')
  const short = await app.vitest(['--merge-reports=blobs'], strict)
  expect(short.exitCode).toBe(1)
  expect(lastLine(short.stdout)).toMatch(/\.recall\.js is in no shard's report/)
  expect(app.read('reports/recall.json')).toBe(single)
})

test('a rename and a changed file hide no loss, and a trade-off needs two flags', async ({ skip }) => {
  const app = shop({ 'corpus/cart.rb': rubyClass('Cart', 301, 302) })
  await app.vitest(['-u'])
  await commitFloors(app, skip)

  app.write({
    'shop.recall.js': suite({ populations: 'renamed: perFile(extract)', more: "ledger: 'report'" }),
    'corpus/cart.rb': rubyClass('Cart', 301, 303),
    'extract.js': extractor(names(1, 40)),
  })
  const run = await app.vitest(['-u'])
  expect(run.exitCode).toBe(1)
  expect(run.all).toMatch(/shop > renamed > nothing lost\n.*20 methods lost:\n {2}shop\.rb:22 {2}Shop\.m21/)

  const refused = await app.cli(['accept', '--reason', 'renamed'])
  expect(refused.exitCode).toBe(1)
  expect(refused.stderr).toContain('accept shop --lower --reason')

  const lowered = await app.cli(['accept', '--lower', '--reason', 'a faster parser'])
  expect(lowered.stdout).toMatch(/renamed takes over from mine[\s\S]*renamed > recall\.method: 89% → 79%/)
  const check = (...flags) => app.cli(['check', '--base', 'HEAD', ...flags])
  const [strictly, allowing] = await Promise.all([check(), check('--allow-lowered')])
  expect([strictly.exitCode, allowing.exitCode]).toEqual([1, 0])
  expect(strictly.stdout).toContain('lowered from 89% to 79%. A trade-off: a faster parser')
  expect(allowing.stdout).toContain('shop: its ledger is no longer enforced. Accepted: a faster parser')
})

test('a first -u on a corpus that the reference mostly rejects fails, and writes no floors', async () => {
  const app = shop({ 'corpus/broken.rb': 'def (' })
  const { exitCode, stdout } = await app.vitest(['-u'])
  expect(exitCode).toBe(1)
  expect(lastLine(stdout)).toContain('the reference rejects 1 of 2 files')
  expect(app.has('floors')).toBe(false)
})

// What only a real Vitest shows of the gate. Its rules are tested in src/gate/, and their wiring in src/vitest/reporter/.
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { project } from './support/project.js'
import { extractor, handWritten, names, rubyClass, shop, suite } from './support/shop.js'

const CI = { CI: 'true' }
const lastLine = (text) => text.trimEnd().split('\n').at(-1)

test('a loss fails by name though recall rose, until it is accepted, and a reviewer sees both', async ({ skip }) => {
  const app = shop({ 'corpus/cart.rb': rubyClass('Cart', 301, 302), '.gitignore': '*.files' })
  await app.git('init', '--quiet').catch((error) => {
    if (error.code === 'ENOENT') skip('git is not on PATH')
    throw error
  })
  const recorded = await app.vitest(['-u'], CI)
  expect(recorded.exitCode, recorded.all).toBe(0)
  expect(recorded.stdout).toContain('git ignores floors/shop.files, so CI will not have the floors.')
  expect(recorded.stdout).not.toMatch(/compared|Nothing is held/)
  expect(app.json('floors/shop.json').sets[0].populations.mine['recall.method']).toEqual({ floor: 89, count: 182, of: 202 })
  expect(app.read('floors/shop.ledger').match(/^corpus\tshop\.rb\tmissing method\tShop\.m\d+$/gm)).toHaveLength(20)
  expect(app.read('reports/badges/shop.mine.svg')).toContain('recall 90.2%')
  app.remove('.gitignore')
  await app.git('add', 'floors')
  await app.git('commit', '--quiet', '-m', 'Record floors')

  app.write({ 'extract.js': extractor([...names(1, 10), 'm77']) })
  const lost = await app.vitest(['-u'])
  expect(lost.exitCode).toBe(1)
  expect(lost.all).toMatch(/shop > mine > nothing lost\n.*1 method lost:\n {2}shop\.rb:78 {2}Shop\.m77\n/)
  expect(lost.all).toContain('shop.recall.js:7:')
  expect(lost.stdout).toContain('mine > recall.method: 89% → 93%')
  expect(app.read('floors/shop.ledger')).not.toContain('m77')
  expect(app.json('reports/recall.json').regressions.items).toMatchObject([{ lost: [{ name: 'Shop.m77' }] }])

  app.write({ 'corpus/cart.rb': `# Copyright\n${rubyClass('Cart', 301, 302)}` })
  app.write({ 'extract.js': extractor([...names(1, 10), 'm77', 'm302']) })
  const refused = await app.cli(['accept', 'shop'])
  expect([refused.exitCode, refused.stderr]).toEqual([1, expect.stringMatching(/--reason.*Shop\.m77.*edited.*Cart\.m302/s)])
  const accepted = await app.cli(['accept', 'shop', '--reason', 'known'])
  expect(accepted.stdout).toMatch(
    /mine: 1 method lost\n {2}shop\.rb:78 {2}Shop\.m77.*in edited files: 1 method lost.*Cart\.m302/s,
  )

  const checked = await app.cli(['check', '--base', 'HEAD'])
  expect(checked.exitCode, checked.all).toBe(0)
  expect(checked.stdout).toMatch(/shop > mine > recall\.method +90\.1% \(182\/202\) +94\.1% \(190\/202\) +\+4\.0 points \(\+8\)/)
  expect(checked.stdout).toMatch(/2 methods lost\n.*Cart\.m302.*Shop\.m77.*10 methods gained\n.*Shop\.m11/s)

  // Under a new name, so that this also shows that a renamed suite is followed.
  for (const type of ['json', 'files', 'ledger']) {
    app.write({ [`floors/store.${type}`]: app.read(`floors/shop.${type}`).replace('"floor": 93', '"floor": 50') })
    app.remove(`floors/shop.${type}`)
  }
  const lowered = await app.cli(['check', '--base', 'HEAD'])
  expect(lowered.exitCode).toBe(1)
  expect(lowered.stdout).toMatch(/store > mine > recall\.method \(prism \d+\): lowered from 89% to 50%/)
})

/** A project whose one file has a suite for each case, with the floors that it is given. */
function cases(suites, files) {
  const [head] = suite().split('describe(')
  const bodies = Object.entries(suites).map(([title, { floors: _, ...options }]) =>
    suite({ title, ...options }).slice(head.length),
  )
  const floors = Object.entries(suites).flatMap(([title, { floors }]) => (floors ? [[`floors/${title}.json`, floors]] : []))
  return shop({ 'shop.recall.js': head + bodies.join(''), ...Object.fromEntries(floors), ...files })
}

const failedSuites = (app) => {
  const tests = app.json('tests.json').testResults.flatMap(({ assertionResults }) => assertionResults)
  return [...new Set(tests.filter(({ status }) => status === 'failed').map(({ ancestorTitles }) => ancestorTitles[0]))].sort()
}
const REPORTERS = ['--reporter=default', '--reporter=json', '--outputFile.json=tests.json']

test('what checks nothing is skipped on a laptop, and fails in CI with no option set', async () => {
  const floors = handWritten({ 'recall.method': 89 })
  const app = cases(
    {
      held: {
        floors,
        more: "rivals: { broken: perFile(() => { throw new Error('no') }), absent: command('no-such-tool'), unbuilt: command('./no/tool'), whole: perFile((file) => extract({ source: file.source.replaceAll('m1;', 'm01;') }).map((each) => ({ ...each, name: each.name.replace('m01', 'm1') }))) }",
      },
      unrecorded: {},
      uncovered: { floors: handWritten({ 'recall.method': 99 }, '0.1') },
      shrunk: { floors: floors.replace('"mine"', '"dropped":{"files":99},"mine"') },
      extra: { floors, populations: "mine: perFile(extract), missing: command('no-such-tool')" },
    },
    {
      'floors/old-name.json': floors,
      'lacking.recall.js': suite({ title: 'lacking', reference: "ruby({ command: 'no-such-ruby' })" }),
      'floors/lacking.json': floors,
    },
  )
  const laptop = await app.vitest(REPORTERS)
  expect(laptop.exitCode, laptop.all).toBe(0)
  expect(laptop.stdout).toMatch(/↓ lacking\.recall\.js/)
  expect(laptop.stdout).toMatch(/Test Files +1 passed \| 1 skipped/)
  expect(laptop.all).toMatch(/floors not enforced: floors\/uncovered\.json covers prism 0\.1, not prism \d/)
  const { measurements, unmeasured } = app.json('reports/recall.json')
  const reason = 'no-such-ruby is not installed, or not on PATH: install Ruby 2.6 or later'
  expect(unmeasured).toContainEqual({ suite: 'lacking', language: 'ruby', population: 'mine', reason })
  expect(unmeasured).toContainEqual({ language: 'swift', reason: 'no suite' })
  expect(unmeasured.filter(({ rival }) => rival).map(({ population }) => population)).toEqual(['absent', 'unbuilt'])
  expect(measurements.filter(({ rival, floors }) => rival && !floors).map(({ population }) => population)).toEqual([
    'broken',
    'whole',
  ])
  expect(app.read('reports/recall.md')).toContain('| held > mine | what a rival finds and you miss | 1 |')

  app.write({
    'silenced.recall.js': suite({ title: 'silenced' }).replace('describe(', 'describe.skip('),
    'floors/silenced.json': floors,
  })
  const ci = await app.vitest(REPORTERS, CI)
  expect(ci.exitCode).toBe(1)
  expect(failedSuites(app)).toEqual(['extra', 'lacking', 'uncovered', 'unrecorded'])
  expect(ci.all).toMatch(/lacking > mine is unmeasured: no-such-ruby .*\nThat fails under requireReference/)
  expect(ci.stderr).toContain('floors/old-name.json has floors, but no suite old-name ran')
  expect(ci.stderr).toContain('floors/shrunk.json has floors for the population dropped')
  expect(lastLine(ci.stderr)).toMatch(/fails this run: silenced > mine has floors, but none of its tests ran/)

  const report = app.read('reports/recall.json')
  app.write({ 'extract.js': extractor() })
  const filtered = await app.vitest(['-t', 'held.*files'], CI)
  expect(filtered.exitCode, filtered.all).toBe(0)
  expect(lastLine(filtered.stdout)).toBe('No report was written to reports/: this run is partial, since it is filtered.')
  expect(app.read('reports/recall.json')).toBe(report)
})

test('what is wrong fails everywhere, and -u then writes nothing', async () => {
  const literal = `import { test } from 'vitest'
import { dir, extraction, measure, perFile } from 'vitest-recall'
import { ruby } from 'vitest-recall/references'
import extract from './extract.js'
const shop = measure('literal', extraction({ reference: ruby({ embedded: true }), corpus: dir('corpus'), populations: { mine: perFile(extract) }, rivals: { none: perFile(() => []) } }))
test('classes', shop.floor('mine', 'recall.class'))
`
  const typed = (floor) =>
    `\uFEFF{ "format": 3, // ours\r\n "sets": [{ "reference": "prism", "versions": ">=1",\r\n "populations": { "mine": { "recall.method": "${floor}%", } } }] }\r\n`
  const app = cases(
    {
      exact: { floors: typed(90) },
      below: { floors: typed(90.1) },
      conflicted: { floors: '{\n<<<<<<< HEAD\n"format": 3\n=======\n>>>>>>> other\n}' },
      mistyped: { floors: handWritten({ 'recall.methods': 80 }) },
      misnamed: { floors: typed(99).replace('prism', 'Prism') },
      unbuilt: { populations: "mine: command('target/release/extract')" },
    },
    {
      'literal.recall.js': literal,
      'floors/literal.json': handWritten({ 'recall.class': 99, 'recall.method': 95 }),
      'again.recall.js': suite({ title: 'Exact!' }),
    },
  )
  const { exitCode, all } = await app.vitest([...REPORTERS, '-u'])
  expect(exitCode).toBe(1)
  expect(failedSuites(app)).toEqual(['below', 'conflicted', 'misnamed', 'mistyped', 'unbuilt'])
  expect(all).toContain('90.0% (180/200) is below the floor of 90.1%.')
  expect(all).toContain('… 12 more: npx vitest-recall explain below mine')
  expect(all).toContain('floors/conflicted.json:2: a merge left conflict markers')
  expect(all).toMatch(
    /floors\/mistyped\.json:1:\d+: unknown metric "recall\.methods"\. The population mine has files, recall\.class/,
  )
  expect(all).toMatch(/There is no program at .*target.release.extract\. Correct the path, or build it first/)
  expect(all).toContain('Two suites have the id exact, so they would share floors: in again.recall.js and shop.recall.js')
  expect(all).toContain('literal > mine > recall.method fails, and no test says so')
  expect(all).toContain('none (rival)')
  expect([app.read('floors/exact.json'), app.has('floors/exact.ledger'), app.has('reports')]).toEqual([typed(90), false, false])
})

test('merged shards give the report of one run, and a missing shard fails', async () => {
  const app = shop({
    'other.recall.js': suite({ title: 'other', corpus: "dir('more')" }),
    'more/cart.rb': rubyClass('Cart', 11, 50),
  })
  await app.vitest(['-u'])
  const single = app.read('reports/recall.json')
  const page = app.read('reports/recall.html')
  app.remove('reports')
  // In CI, reports quote only the files that git tracks.
  const strict = { RECALL_REQUIRE_REFERENCE: '1' }
  const shard = (index) => app.vitest([`--shard=${index}/2`, '--reporter=blob', `--outputFile=blobs/${index}.json`], strict)
  expect((await Promise.all([shard(1), shard(2)])).map(({ exitCode }) => exitCode)).toEqual([0, 0])
  expect(app.has('reports')).toBe(false)

  // Vitest 4 itself merges only at the path where the shards ran.
  const merging = app.json('../node_modules/vitest/package.json').version.startsWith('4.') ? app : project()
  if (merging !== app) {
    cpSync(app.root, merging.root, { recursive: true, filter: (path) => path !== join(app.root, 'node_modules') })
    app.remove('.')
  }
  const merged = await merging.vitest(['--merge-reports=blobs'], strict)
  expect(merged.exitCode, merged.all).toBe(0)
  expect(merging.read('reports/recall.json')).toBe(single)
  expect(merging.read('reports/recall.html') === page).toBe(true)

  merging.remove('blobs/2.json')
  const short = await merging.vitest(['--merge-reports=blobs'], strict)
  expect(short.exitCode).toBe(1)
  expect(lastLine(short.stdout)).toMatch(/\.recall\.js is in no shard's report/)
  expect(merging.read('reports/recall.json')).toBe(single)
})

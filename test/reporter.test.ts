import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { config } from './support/project.js'
import { extractor, handWritten, names, shop, suite } from './support/shop.js'

test("a machine's stdout stays its own, and the report has every miss by file and line", async () => {
  const app = shop({ 'corpus/broken.rb': 'def (', 'vitest.config.js': config({ misses: 3 }) })
  const { stdout, stderr } = await app.vitest(['--reporter=junit'])
  // Vitest 5 writes it to a file, and says so.
  expect(stdout.trim()).toMatch(/^(<\?xml[\s\S]*<\/testsuites>|JUNIT report written to .*)$/)
  expect(stderr).toContain('90.0% (180/200)')
  expect(stderr).toMatch(/Rejected by the reference, syntax error: 1 file\n {2}broken\.rb/)
  const [measurement] = app.json('reports/recall.json').measurements
  expect(measurement).toMatchObject({
    suite: 'shop',
    population: 'mine',
    track: 'extraction',
    reference: { name: 'prism' },
    metrics: { 'recall.method': { count: 180, of: 200 }, 'recall.module': { absent: 'none in the corpus' } },
    corpus: { sources: [{ name: 'corpus', metrics: { 'recall.method': { count: 180, of: 200 } } }] },
  })
  expect(measurement.findings.map(({ file, line, name }) => `${file}:${line} ${name}`)).toEqual(
    names(1, 20).map((name, index) => `shop.rb:${index + 2} Shop.${name}`),
  )
  expect(app.read('reports/recall.md')).toContain('- `shop.rb:4` `Shop.m3`\n- … 17 more')
})

test('render gives the same pages but for the embedded source, and diff lists what got worse', async () => {
  const app = shop()
  await app.vitest()
  expect((await app.cli(['render', 'reports/recall.json', '--out', 'again'])).exitCode).toBe(0)
  expect(app.read('again/recall.md')).toBe(app.read('reports/recall.md'))
  const [rendered, written] = ['again', 'reports'].map((folder) => app.read(`${folder}/recall.html`).split('id="findings"'))
  expect(rendered[0]).toBe(written[0])
  // m100 is found, so only the whole file has its line.
  expect([rendered[1].includes('def m100'), written[1].includes('def m100')]).toEqual([false, true])

  app.write({
    'before.json': app.read('reports/recall.json'),
    'extract.js': extractor(names(1, 22)),
    'vitest.config.js': config({ baseline: 'before.json' }),
  })
  expect((await app.vitest()).stdout).toMatch(
    /1 regression; \d+ metrics compared with the baseline report\.[\s\S]*shop > mine > recall\.method/,
  )
  const worse = await app.cli(['diff', 'before.json', 'reports/recall.json'])
  expect(worse.exitCode).toBe(1)
  expect(worse.stdout).toMatch(/2 methods lost\n {2}shop\.rb:22 {2}Shop\.m21\n {2}shop\.rb:23 {2}Shop\.m22/)
  expect((await app.cli(['diff', 'reports/recall.json', 'before.json'])).exitCode).toBe(0)
})

test("users' text stays text in the terminal, on GitHub and in files, and chooses no path", async () => {
  const hostile = [
    '<script>alert(1)</script>',
    'a|b',
    '`tick`',
    'x\n::error::planted',
    '\u001b[31mred',
    '##[error]planted',
    '../../escaped',
  ]
  const listed = JSON.stringify(hostile.map((name) => ({ name, kind: 'class' })))
  const app = shop({
    'corpus/::error::a|<b>.rb': 'class Odd; end\n',
    'shop.recall.js': suite({ title: '../../Shop <i>', populations: `'::warning::|<u>': perFile(() => ${listed})` }),
    'floors/shop-i.json': handWritten({ 'precision.class': 50, 'recall.class': 50 }).replace('mine', '::warning::|<u>'),
  })
  const github = { GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: join(app.root, 'summary.md') }
  const { exitCode, all } = await app.cli(['run', '-u', '--misses', '20', '--reporter=dot'], github)
  expect(exitCode).toBe(1)
  expect(all).toContain('x\\n::error::planted')
  expect(all).not.toContain('\u001b')
  expect(all).not.toContain('##[')
  const commands = all.split('\n').filter((line) => /^\s*::/.test(line))
  expect(commands).toEqual(
    [0, 1].map(() =>
      expect.stringMatching(/^::error file=shop\.recall\.js,line=7,title=[^:]*::0\.0%25 \(0\/\d+\) is below the floor of 50%25/),
    ),
  )
  expect(readdirSync(join(app.root, 'floors'))).toEqual(['shop-i.files', 'shop-i.json', 'shop-i.ledger'])
  expect(app.read('floors/shop-i.ledger')).toContain('\tx\\u000a::error::planted\n')
  expect(app.read('reports/recall.html')).not.toMatch(/<script>alert|<u>|\|<b>/)
  for (const markdown of [app.read('summary.md'), app.read('reports/recall.md')]) {
    expect(markdown).toContain('| ::warning::\\|\\<u> |')
  }
  expect(app.read('reports/recall.md')).toContain('`` `tick` ``')
})

test("on GitHub, why the run fails is annotated before Vitest's own annotations, of which GitHub keeps ten", async () => {
  const app = shop({
    'floors/shop.json': handWritten({ 'recall.method': 100 }),
    'floors/gone.json': handWritten({ 'recall.method': 1 }),
  })
  const { all } = await app.vitest([], { GITHUB_ACTIONS: 'true', RECALL_REQUIRE_REFERENCE: '1' })
  expect(all.match(/^::error .*?title=[^,:]*/gm)).toEqual([
    '::error title=vitest-recall',
    expect.stringContaining('recall.method'),
  ])
})

test('inside projects, with the threads pool, a file that two projects run counts once', async () => {
  const projects = `import { recall } from 'vitest-recall/plugin'
export default { test: { pool: 'threads', projects: [
  { test: { name: 'unit' } },
  { plugins: [recall()], test: { name: 'one', pool: 'threads' } },
  { plugins: [recall()], test: { name: 'two', pool: 'threads' } },
] } }`
  const app = shop({
    'vitest.config.js': projects,
    'corpus/own.test.js': "import { test } from 'vitest'\ntest('theirs', () => {})",
  })
  const { exitCode, all } = await app.vitest(['--project=one', '--project=two', '-u'])
  expect(exitCode, all).toBe(0)
  expect(app.json('reports/recall.json').measurements).toHaveLength(1)
  expect(app.json('floors/shop.json').sets[0].populations.mine['recall.method'].floor).toBe(89)
  expect(all).toContain('Add "corpus/**" to `test.exclude`')

  app.write({ 'unit.test.js': "throw new Error('the command ran a unit test')" })
  const command = await app.cli(['run'])
  expect(command.exitCode, command.all).toBe(0)
})

test('a suite without the plugin says so', async () => {
  const app = shop({ 'vitest.config.js': "export default { test: { include: ['*.recall.js'] } }" })
  const { exitCode, all } = await app.vitest()
  expect(exitCode).toBe(1)
  expect(all).toContain('This suite needs the plugin')
})

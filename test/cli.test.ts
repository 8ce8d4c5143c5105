import { expect, test } from 'vitest'
import { config, project } from './support/project.js'
import { rubyClass, shop, suite } from './support/shop.js'

test('--help names every command and the exit codes, and misuse exits with 2', async () => {
  const app = project()
  const help = await app.cli(['--help'])
  expect(help.exitCode).toBe(0)
  for (const word of [
    'run',
    'watch',
    'accept',
    'check',
    'explain',
    'shrink',
    'diff',
    'render',
    'scip',
    'init',
    'doctor',
    'Exit codes',
  ])
    expect(help.stdout).toContain(word)
  await app.git('init')
  const misuses = [
    [['frobnicate'], 'unknown command'],
    [['run', '--misses', 'many'], 'Give a whole number'],
    [['render', 'package.json'], 'package.json is not a recall report'],
    [['watch'], 'No file matches'],
    [['check', '--base', 'no-such-ref'], 'no-such-ref is not a commit here'],
  ]
  for (const [args, cause] of misuses)
    expect(await app.cli(args)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(cause) })
})

test('run selects suites, populations and profiles, and runs no other tests', async () => {
  const app = shop({
    'shop.recall.js': suite({ populations: "mine: perFile(extract), index: perRepo(() => ({ 'shop.rb': [] }))" }),
    'slow.recall.js': suite({ title: 'Slow one', more: "profiles: ['full']" }),
    'unit.test.js': "throw new Error('not a recall file')",
  })
  const narrow = await app.cli(['run', '--only', 'shop', '--no-index', '--misses', '2'])
  expect(narrow.exitCode, narrow.all).toBe(0)
  expect(narrow.stdout).toMatch(/shop\.rb:3 {2}Shop\.m2\n {2}… 18 more/)
  expect(narrow.stdout).not.toContain('recall-all')
  expect(app.has('reports')).toBe(false)

  const full = await app.cli(['run', '--profile', 'full', '--require-reference'])
  expect(full.exitCode).toBe(1)
  expect(app.json('reports/recall.full.json').measurements.map(({ suite, population }) => `${suite} ${population}`)).toEqual([
    'shop mine',
    'shop index',
    'slow-one mine',
  ])

  expect(await app.cli(['run', '--only', 'shpo'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('There is no suite "shpo". There are: shop, slow-one'),
  })
})

test('explain puts outcomes under source lines, and shrink writes a small fixture', async () => {
  const app = shop({
    'corpus/cart.rb': rubyClass('Cart', 20, 21),
    'corpus/shop.rb': rubyClass('Shop', 6, 8),
    'shop.recall.js': suite({ populations: "mine: perFile(extract), 'ctags-6.1': perFile(() => [])" }),
  })
  const headings = async (word) => (await app.cli(['explain', 'shop', word])).stdout.match(/^(shop > .*|\w+\.rb)$/gm)
  expect(await headings('ctags-6.1')).toEqual(['shop > ctags-6.1', 'cart.rb', 'shop.rb'])
  expect(await headings('cart.rb')).toEqual(['shop > mine', 'cart.rb', 'shop > ctags-6.1', 'cart.rb'])
  const { stdout } = await app.cli(['explain', 'shop', 'mine', 'cart.rb'])
  expect(stdout.trim().split('\n').slice(2)).toEqual([
    'cart.rb',
    '     1 | class Cart',
    '       ^ found: class Cart',
    '     2 | def m20; end',
    '       ^ missed: method Cart.m20',
    '     3 | def m21; end',
    '       ^ found: method Cart.m21',
  ])
  const shrunk = await app.cli(['shrink', 'shop', 'mine', 'shop.rb', 'm7'])
  expect(shrunk.exitCode, shrunk.all).toBe(0)
  expect(app.read('fixtures/shrunk/shop/shop-m7.rb')).toBe('class Shop\n  def m7; end\nend\n')
})

test('init writes a suite that runs at once, and overwrites nothing', async () => {
  const app = project({ 'lib/shop.rb': rubyClass('Shop', 1, 4), 'lib/theirs.test.js': "throw new Error('the corpus ran')" })
  app.remove('vitest.config.js')
  const first = await app.cli(['init', '--corpus', 'lib', '--workflow'])
  expect(first).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('package.json does not list vitest-recall') })
  expect(first.stdout).toMatch(/Wrote suites\/ruby\.recall\.ts\nWrote vitest\.config\.ts\nWrote \.github\/workflows\/recall\.yml/)
  expect(app.read('.github/workflows/recall.yml')).toMatch(/actions\/cache[\s\S]*check --base/)
  const unheld = await app.cli(['run'])
  expect(unheld.stdout).toMatch(/\nNothing is held yet: .* npx vitest-recall run -u$/)
  expect(unheld.stdout.split('\n').length).toBeLessThanOrEqual(30)
  const run = await app.vitest(['-u'])
  expect(run.exitCode, run.all).toBe(0)
  expect(run.stdout).toMatch(/recall +100\.0% \(1\/1\) +100\.0% \(4\/4\)/)

  const doctor = await app.cli(['doctor', 'ruby', 'graphql'])
  expect(doctor.stdout).toMatch(/ruby +prism [\d.]+ +own +enforced in ruby/)
  expect(doctor.stdout).toMatch(/graphql: graphql is not installed: npm install -D/)
  expect(doctor.exitCode).toBe(1)

  const mine = { 'suites/ruby.recall.ts': '// mine', 'vitest.config.ts': 'export default {}' }
  app.write({ ...mine, 'tools/extract.py': 'def main(): pass\n' })
  const second = await app.cli(['init'])
  expect(second.stdout).not.toContain('python')
  expect(second.stdout).toContain('Kept suites/ruby.recall.ts')
  expect(Object.keys(mine).map(app.read)).toEqual(Object.values(mine))
})

test("init keeps the suites apart from a project's tests, and the command leaves their snapshots and coverage alone", async () => {
  const theirs = {
    'vitest.config.js': 'export default { test: { coverage: { enabled: true, thresholds: { lines: 100 } } } }',
    'unit.test.js': "import { expect, test } from 'vitest'\ntest('old', () => expect(2).toMatchInlineSnapshot(`1`))",
  }
  const app = project({ ...theirs, 'lib/shop.rb': rubyClass('Shop', 1, 4), 'lib/shop.test.js': '' })
  const { stdout } = await app.cli(['init', 'ruby', '--corpus', 'lib'])
  expect(stdout).toContain('Wrote vitest.recall.config.ts')
  expect(stdout).toContain("add 'lib/**' to `test.exclude` in vitest.config.js")
  // A filter after -u is not taken for its value.
  const apart = await app.cli(['run', '-u', 'suites'])
  expect(apart.exitCode, apart.all).toBe(0)
  expect(app.has('floors/ruby.json')).toBe(true)

  // The same holds where the plugin is in the project's own config.
  app.remove('vitest.recall.config.ts')
  app.write({
    'vitest.config.js': config({}, { coverage: { enabled: true }, typecheck: { enabled: true, include: ['*.test.js'] } }),
  })
  const together = await app.cli(['run', '-u'])
  expect(together.exitCode, together.all).toBe(0)
  expect([app.read('unit.test.js'), app.has('coverage')]).toEqual([theirs['unit.test.js'], false])
})

test('init pins real code by default, counts assigned functions in JavaScript, and writes a suite for calls on request', async () => {
  const app = project({ 'lib/shop.rb': rubyClass('Shop', 1, 4) })
  await app.cli(['init', 'javascript', 'lua'])
  expect(app.read('suites/javascript.recall.ts')).toMatch(/npm\('express@\d+\.\d+\.\d+'\)[\s\S]*also: \['assigned'\]/)
  expect(app.read('suites/lua.recall.ts')).toMatch(
    /git\('https:\/\/github.com\/lunarmodules\/Penlight', \{ commit: '[0-9a-f]{40}'/,
  )
  expect((await app.cli(['init', '--calls', 'javascript'])).stdout).toContain('Wrote suites/javascript-calls.recall.ts')
  expect(await app.cli(['init', '--calls', 'ruby'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/These can: .*typescript/),
  })
})

import { expect, test } from 'vitest'
import { config } from './support/project.js'
import { extractor, handWritten, names, shop, suite } from './support/shop.js'

test('-u records floors, raises them, and never lowers them', async () => {
  const app = shop()
  const method = () => app.json('floors/shop.json').sets[0].populations.mine['recall.method']

  const recorded = await app.vitest(['-u'])
  expect(recorded.exitCode, recorded.all).toBe(0)
  expect(method()).toEqual({ floor: 89, count: 180, of: 200 })
  expect(app.read('floors/shop.ledger').match(/^corpus\tshop\.rb\tmissing method\tShop\.m\d+$/gm)).toHaveLength(20)
  const reportOfUpdate = app.read('reports/recall.json')

  const straightAfter = await app.vitest([], { RECALL_REQUIRE_REFERENCE: '1' })
  expect(straightAfter.exitCode, straightAfter.all).toBe(0)
  expect(straightAfter.stdout).toMatch(/mine +1\/1 +recall +100\.0% \(1\/1\) +90\.0% \(180\/200\)/)
  expect(straightAfter.stdout).toContain('None; 8 metrics compared.')
  expect(app.read('reports/recall.json')).toBe(reportOfUpdate)

  app.write({ 'extract.js': extractor(names(1, 10)) })
  const raised = await app.vitest(['-u'])
  expect(raised.stdout).toContain('mine > recall.method: 89% → 94%')
  expect(method()).toEqual({ floor: 94, count: 190, of: 200 })
  expect(app.read('floors/shop.ledger').match(/missing method/g)).toHaveLength(10)

  const stored = [app.read('floors/shop.json'), app.read('floors/shop.ledger')]
  app.write({ 'extract.js': extractor(names(1, 20)) })
  const below = await app.vitest(['-u'])
  expect(below.exitCode).toBe(1)
  expect(below.all).toContain('shop > mine > recall.method')
  expect(below.all).toMatch(
    /90\.0% \(180\/200\) is below the floor of 94%, recorded at 190\/200 on prism [\d.]+\.\n10 methods lost:\n {2}shop\.rb:12 {2}Shop\.m11\n/,
  )
  expect(below.all).toContain('… 2 more: npx vitest-recall explain shop mine')
  expect(below.all).toContain('shop.recall.js:7:')
  expect([app.read('floors/shop.json'), app.read('floors/shop.ledger')]).toEqual(stored)
})

test('green exactly at a typed floor, and red just below it', async () => {
  const typed =
    '\uFEFF{ "format": 1, // ours\r\n "sets": [{ "reference": "prism", "versions": ">=1",\r\n "populations": { "mine": { "recall.method": "90%", } } }] }\r\n'
  const app = shop({ 'floors/shop.json': typed })
  const atFloor = await app.vitest(['--reporter=verbose'])
  expect(atFloor.exitCode, atFloor.all).toBe(0)
  expect(atFloor.stdout).toMatch(/✓ .*shop > mine > recall\.method/)

  app.write({ 'extract.js': extractor(names(1, 21)) })
  const below = await app.vitest()
  expect(below.exitCode).toBe(1)
  expect(below.all).toContain('89.5% (179/200) is below the floor of 90%.')
})

test('floors that cannot be read are named, and -u leaves them alone', async () => {
  const conflicted = `{\n<<<<<<< HEAD\n"format": 1\n=======\n>>>>>>> other\n}`
  const mistyped = handWritten({ 'recall.methods': 80 })
  const app = shop({ 'floors/shop.json': conflicted, 'typo.recall.js': suite({ title: 'typo' }), 'floors/typo.json': mistyped })
  const { exitCode, all } = await app.vitest(['-u'])
  expect(exitCode).toBe(1)
  expect(all).toContain('floors/shop.json:2: a merge left conflict markers')
  expect(all).toMatch(/floors\/typo\.json:1:\d+: unknown metric "recall\.methods"\. The population mine has files, recall\.class/)
  expect([app.read('floors/shop.json'), app.read('floors/typo.json')]).toEqual([conflicted, mistyped])
})

test('on another reference version floors are not enforced, which requireReference makes red', async () => {
  const app = shop({ 'floors/shop.json': handWritten({ 'recall.method': 99 }, '0.1') })
  const lenient = await app.vitest(['--reporter=json', '--outputFile=tests.json'])
  expect(lenient.exitCode, lenient.all).toBe(0)
  expect(lenient.all).toMatch(/floors not enforced: floors\/shop\.json covers prism 0\.1, not prism \d/)
  expect(lenient.all).toContain('90.0% (180/200)')
  const tests = app.json('tests.json').testResults[0].assertionResults
  expect(tests.filter(({ status }) => status === 'passed').map(({ title }) => title)).toEqual(['errors'])

  app.write({ 'vitest.config.js': config({ requireReference: true }) })
  const strict = await app.vitest()
  expect(strict.exitCode).toBe(1)
  expect(strict.all).toContain('floors not enforced, and requireReference is on')
})

test('a missing interpreter is unmeasured, which requireReference makes red', async () => {
  const app = shop({
    'shop.recall.js': suite({ reference: "ruby({ command: 'no-such-ruby' })" }),
    'floors/shop.json': handWritten({ 'recall.method': 89 }),
  })
  const reason = 'no-such-ruby is not installed, or not on PATH: install Ruby 2.6 or later'
  const lenient = await app.vitest()
  expect(lenient.exitCode, lenient.all).toBe(0)
  expect(lenient.stdout).toContain(reason)
  const { measurements, unmeasured } = app.json('reports/recall.json')
  expect(measurements).toEqual([])
  expect(unmeasured[0]).toEqual({ suite: 'shop', language: 'ruby', population: 'mine', reason })
  expect(unmeasured).toContainEqual({ language: 'swift', reason: 'no suite' })

  const strict = await app.vitest([], { RECALL_REQUIRE_REFERENCE: '1' })
  expect(strict.exitCode).toBe(1)
  expect(strict.all).toContain('shop > mine is unmeasured, and requireReference is on')
})

test('literal tests hold their floors, and the run fails for a floor that they leave out', async () => {
  const literal = `import { test } from 'vitest'
import { dir, extraction, measure, perFile } from 'vitest-recall'
import { ruby } from 'vitest-recall/references'
import extract from './extract.js'
const shop = measure('shop', extraction({ reference: ruby({ embedded: true }), corpus: dir('corpus'), populations: { mine: perFile(extract) } }))
test('classes', shop.floor('mine', 'recall.class'))
`
  const app = shop({ 'shop.recall.js': literal, 'floors/shop.json': handWritten({ 'recall.class': 99, 'recall.method': 95 }) })
  const { exitCode, stdout } = await app.vitest(['--reporter=verbose'])
  expect(stdout).toMatch(/✓ .*classes/)
  expect(stdout).toContain('shop > mine > recall.method fails, and no test says so')
  expect(exitCode).toBe(1)
})

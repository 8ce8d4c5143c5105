import { expect, test } from 'vitest'
import { config } from './support/project.js'
import { handWritten, shop, suite } from './support/shop.js'

const SCRIPT = "console.log(JSON.stringify({ file: 'shop.rb', name: 'Shop', kind: 'class' }))"

test("under jsdom and fake timers a suite is measured by its URLs, and the user's own test keeps its fakes", async () => {
  const app = shop({
    'vitest.config.js': config({}, { environment: 'jsdom', setupFiles: ['setup.js'] }),
    'setup.js': `import { vi } from 'vitest'
      vi.useFakeTimers({ now: 1000, toFake: ['setImmediate', 'setTimeout', 'clearTimeout', 'Date'] })`,
    'tool.cjs': SCRIPT,
    'shop.recall.js': `${suite({
      corpus: "dir(new URL('./corpus', import.meta.url))",
      populations: `mine: perFile(new URL('./extract.js', import.meta.url)),
        waits: perFile((file) => new Promise((done) => setTimeout(done, 1, extract(file)))),
        program: command(process.execPath, ['tool.cjs'])`,
    })}
      import { expect, test } from 'vitest'
      test('own', () => expect([Date.now(), 'clock' in setTimeout, 'clock' in setInterval]).toEqual([1000, true, false]))`,
  })
  const { exitCode, all } = await app.vitest()
  expect(exitCode, all).toBe(0)
  const found = app.json('reports/recall.json').measurements.map(({ metrics }) => metrics['recall.method'].count)
  expect(found).toEqual([180, 180, 0])
})

test("measure() takes as long as it needs, and the user's own tests keep their time limit", async () => {
  const app = shop({
    'vitest.config.js': config({}, { testTimeout: 1000 }),
    'floors/shop.json': handWritten({ 'recall.method': 89 }),
    'shop.recall.js': `
      import { test } from 'vitest'
      import { dir, extraction, measure, perFile } from 'vitest-recall'
      import { ruby } from 'vitest-recall/references'
      import extract from './extract.js'
      const pause = () => new Promise((done) => setTimeout(done, 1500))
      const populations = { mine: perFile((file) => pause().then(() => extract(file))) }
      const shop = measure('shop', extraction({ reference: ruby({ embedded: true }), corpus: dir('corpus'), populations }))
      test('methods', shop.floor('mine', 'recall.method'))
      test('own', pause)`,
  })
  await app.vitest(['--reporter=json', '--outputFile=out.json'])
  const tests = app.json('out.json').testResults[0].assertionResults
  expect(tests.map(({ title, status }) => `${title} ${status}`)).toEqual(['methods passed', 'own failed'])
})

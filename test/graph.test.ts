import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { writeArchive } from './support/archive.js'
import { projectRoot } from './support/context.js'
import { project } from './support/project.js'

const WITH_TYPESCRIPT = { NODE_PATH: join(projectRoot, 'node_modules') }

const REPO = {
  'repo/tsconfig.json': '{ "compilerOptions": { "lib": ["es5"] } }',
  'repo/shop.ts': 'function pay() {}\nfunction ship() {}\nexport function buy() {\n  pay()\n  ship()\n}\n',
}

const HEAD = `
import { createRequire } from 'node:module'
import { describe } from 'vitest'
import { codeGraph, dir, perRepo, release } from 'vitest-recall'
import { typescript } from 'vitest-recall/references'
const ref = (name) => ({ file: 'shop.ts', name })
const graph = (callees) => codeGraph({
  reference: typescript(),
  corpus: dir('repo'),
  populations: { mine: perRepo(({ arm }) => ({ calls: callees(arm).map((name) => ({ from: ref('buy'), to: ref(name) })) })) },
})
`
const suite = (callees) => `${HEAD}describe('calls', graph(() => ${JSON.stringify(callees)}))\n`
const RELEASE = `describe('release', release({
  previous: 'old.tgz',
  next: 'new.tgz',
  tracks: { graph: graph((arm) => createRequire(import.meta.url)(arm.folder)) },
}))`

test('a lost call of real code fails its floor and its release, at the call site', async () => {
  const app = project({ 'calls.recall.js': suite(['pay', 'ship']), ...REPO })
  const recorded = await app.vitest(['-u'], WITH_TYPESCRIPT)
  expect(recorded.exitCode, recorded.all).toBe(0)
  expect(recorded.all).toContain('100.0% (2/2)')

  writeArchive(app.root, 'old.tgz', {}, { 'index.js': "module.exports = ['pay', 'ship']" })
  writeArchive(app.root, 'new.tgz', { version: '1.1.0' }, { 'index.js': "module.exports = ['ship']" })
  app.write({ 'calls.recall.js': suite(['pay']) + RELEASE })
  const lost = await app.vitest([], WITH_TYPESCRIPT)
  expect(lost.exitCode, lost.all).toBe(1)
  expect(lost.all).toMatch(/FAIL .*calls > mine > calls\.typescript.*?shop\.ts:5 +buy -> ship/s)
  expect(lost.all).toMatch(/FAIL .*release > graph\/mine > calls\.typescript.*?shop\.ts:4 +buy -> pay/s)
})

test('in watch mode, a save in the corpus is bound again', async () => {
  const app = project({ 'calls.recall.js': suite(['pay']), ...REPO })
  const child = app.start([app.bin('vitest/vitest.mjs'), '--watch'], WITH_TYPESCRIPT, { buffer: false })
  onTestFinished(() => void child.kill())
  let output = ''
  child.all.on('data', (chunk) => {
    output += chunk
  })
  await expect.poll(() => output, { timeout: 90_000 }).toMatch(/50\.0% \(1\/2\).*(Waiting|Watching) for file changes/s)
  app.write({ 'repo/shop.ts': `${REPO['repo/shop.ts']}function refund() {\n  pay()\n}\n` })
  await expect.poll(() => output, { timeout: 90_000 }).toContain('33.3% (1/3)')
})

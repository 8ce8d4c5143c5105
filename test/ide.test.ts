import { expect, test } from 'vitest'
import { handWritten, shop } from './support/shop.js'

// The calls that the VS Code extension's worker makes.
const explorer = `
import { writeFileSync } from 'node:fs'
import { createVitest } from 'vitest/node'
const vitest = await createVitest('test', { watch: true, includeTaskLocation: true, reporters: [{}] })
await (vitest.standalone ?? vitest.init).call(vitest)
const files = await vitest.globTestSpecifications()
const nodes = (module) => [...module.children.allSuites(), ...module.children.allTests()]
const placed = (module) => nodes(module).map((node) => [node.name, node.location?.line])
const discovered = placed((await vitest.experimental_parseSpecifications(files))[0])
const collected = placed((await vitest.collectTests(files)).testModules[0])
const didWork = (await import('node:fs')).existsSync('cache')
await vitest.runTestSpecifications([])
vitest.setGlobalTestNamePattern('shop.*mine.*recall.method$')
const [module] = (await vitest.runTestSpecifications(files)).testModules
const ran = [...module.children.allTests()].filter((each) => each.result().state !== 'skipped').map((each) => [each.name, each.result().state])
writeFileSync('seen.json', JSON.stringify({ discovered, collected, didWork, ran }))
await vitest.close()
process.exit()
`

test("an IDE finds the suite statically, has every test at the user's line, and runs one alone", async () => {
  const app = shop({
    'explorer.js': explorer,
    'floors/shop.json': handWritten({ 'recall.method': 89 }),
    'reports/recall.json': 'kept',
  })
  const { all } = await app.start(['explorer.js'], { VITEST_VSCODE: 'true', RECALL_CACHE_DIR: 'cache' })
  const { discovered, collected, didWork, ran } = app.json('seen.json')
  expect(discovered).toEqual([['shop', 7]])
  const metrics = ['recall', 'precision'].flatMap((family) => ['class', 'module', 'method'].map((kind) => `${family}.${kind}`))
  expect(collected).toEqual(['shop', 'mine', 'files', ...metrics, 'errors', 'nothing lost'].map((name) => [name, 7]))
  expect(didWork).toBe(false)
  expect(ran).toEqual([['recall.method', 'passed']])
  expect(all.match(/This run is partial, since an IDE started it/g)).toHaveLength(1)
  expect(app.read('reports/recall.json')).toBe('kept')
})

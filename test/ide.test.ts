import { expect, test } from 'vitest'
import { extractor, handWritten, names, shop, suite } from './support/shop.js'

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
  expect(collected.map(([name]) => name)).toEqual(expect.arrayContaining(['shop', 'mine', 'recall.method', 'nothing lost']))
  expect(new Set(collected.map(([, line]) => line))).toEqual(new Set([7]))
  expect(didWork).toBe(false)
  expect(ran).toEqual([['recall.method', 'passed']])
  expect(all.match(/this run is partial, since an IDE started it/g)).toHaveLength(1)
  expect(app.read('reports/recall.json')).toBe('kept')
})

// One run through Vitest's API, which writes down what an IDE or the UI is told of each test.
const listener = `
import { writeFileSync } from 'node:fs'
import { startVitest } from 'vitest/node'
const seen = { logs: '', tests: {} }
const reporter = {
  onUserConsoleLog: ({ content }) => void (seen.logs += content),
  onTestCaseResult(test) {
    const frames = test.result().errors?.[0].stacks.map(({ method, file, line }) => [method, file, line])
    seen.tests[test.parent.name + ' ' + test.name] = { frames, notes: test.annotations().map(({ message }) => message) }
  },
  onTestRunEnd: () => void process.stdout.write('THE RUN HAS ENDED'),
}
await startVitest('test', [], { watch: false, update: process.argv[2] === '-u', reporters: [reporter] })
writeFileSync('seen.json', JSON.stringify(seen))
`

test("an IDE is shown figures and floors, lost definitions as frames, and the tool's own stack", async () => {
  const populations = `mine: perFile(extract), here: perFile(fussy), thread: perFile(new URL('./fussy-too.js', import.meta.url)),
    typed: perFile(new URL('./typed.ts', import.meta.url))`
  const fussy = `import { existsSync, readFileSync } from 'node:fs'
export default function fussy() {
  return existsSync('fuss') ? readFileSync(process.cwd() + '/gone.txt') : []
}`
  const app = shop({
    'listener.js': listener,
    'fussy.js': fussy,
    'fussy-too.js': fussy,
    'typed.ts': `type Unused = {\n  name: string\n}\nenum NotForNode { A }\n${fussy}`,
    'shop.recall.js': `import fussy from './fussy.js'; ${suite({ populations })}`,
  })
  const updating = await app.start(['listener.js', '-u'], { VITEST_VSCODE: 'true' })
  expect(updating.stdout).toMatch(/Wrote floors\/shop\.json[\s\S]*THE RUN HAS ENDED/)

  app.write({ 'extract.js': extractor([...names(1, 20), 'm30', 'm31']), fuss: '' })
  await app.start(['listener.js'], { VITEST_VSCODE: 'true' })
  const { logs, tests } = app.json('seen.json')
  expect(logs).toContain('shop > mine > recall.method: 89.0% (178/200), floor 89%')
  expect(tests['mine recall.method'].notes).toEqual(['89.0% (178/200), floor 89%'])
  const at = (path) => `${app.root}/${path}`
  const site = ['', at('shop.recall.js'), 7]
  expect(tests['mine nothing lost'].frames).toEqual([
    ['Shop.m30', at('corpus/shop.rb'), 31],
    ['Shop.m31', at('corpus/shop.rb'), 32],
    site,
  ])
  expect(tests['here errors'].frames).toEqual([['fussy', at('fussy.js'), 3], site])
  expect(tests['thread errors'].frames).toEqual([['fussy', at('fussy-too.js'), 3], site])
  expect(tests['typed errors'].frames).toEqual([['fussy', at('typed.ts'), 7], site])

  const plain = await app.vitest(['--reporter=verbose'])
  expect(plain.all).not.toContain('floor 89%')
  expect(app.read('reports/recall.json')).toContain("open 'gone.txt'")
  for (const name of ['json', 'md', 'html']) expect(app.read(`reports/recall.${name}`)).not.toContain(app.root)

  const { stdout } = await app.cli(['explain', 'shop', 'mine', '--lost'])
  expect(stdout.match(/\^.*/g)).toEqual(['^ missing method: Shop.m30', '^ missing method: Shop.m31'])
})

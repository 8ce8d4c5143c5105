import { expect, onTestFinished, test } from 'vitest'
import { extractor, handWritten, names, rubyClass, shop, suite } from './support/shop.js'

function watch(app, args = []) {
  const child = app.start([app.bin('vitest/vitest.mjs'), '--watch', ...args], {}, { buffer: false })
  let output = ''
  child.all.on('data', (chunk) => {
    output += chunk
  })
  onTestFinished(() => void child.kill())
  const until = async (pattern) => {
    await expect.poll(() => output, { timeout: 60_000 }).toMatch(pattern)
    return output
  }
  const idle = /partial, since watch mode is on[\s\S]*(Waiting|Watching) for file changes/
  return {
    until,
    idle: () => until(idle),
    /** Makes a change, and returns what the rerun printed. */
    after(change, pattern = idle) {
      output = ''
      change()
      return until(pattern)
    },
  }
}

test('a change to any input reruns just its suite, which says what it gained and lost', async () => {
  const helper = (blind) => `exports.blind = ${JSON.stringify(blind)}`
  const script = (name) => `console.log(JSON.stringify({ 'cart.rb': [{ name: '${name}', kind: 'method', owner: 'Cart' }] }))`
  const app = shop({
    'helper.cjs': helper([]),
    'shop.recall.js': `import { createRequire } from 'node:module'\n${suite({
      populations:
        "mine: perFile((file) => extract(file).filter(({ name }) => !createRequire(import.meta.url)('./helper.cjs').blind.includes(name)))",
    })}`,
    'more/cart.rb': rubyClass('Cart', 1, 3),
    'tool.cjs': script('m1'),
    'cart.recall.js': suite({
      title: 'cart',
      corpus: "dir('more')",
      populations:
        "index: perRepo(async ({ exec }) => JSON.parse((await exec(process.execPath, [process.cwd() + '/tool.cjs'])).stdout))",
    }).replace("import extract from './extract.js'", ''),
  })
  const session = watch(app)
  await session.idle()
  const rerun = async (change) => {
    const output = await session.after(change)
    expect(output.match(/^\w+: extraction$/gm)).toHaveLength(1)
    return output
  }

  const tuned = await rerun(() => app.write({ 'extract.js': extractor([...names(1, 6), 'm30', 'm31']) }))
  expect(tuned).toContain('shop > mine: +14 methods, -2')
  expect(tuned).toMatch(/shop\.rb {2}Shop\.m7\n[\s\S]*shop\.rb:31 {2}Shop\.m30\n/)
  expect(await rerun(() => app.write({ 'helper.cjs': helper(['m99']) }))).toContain('shop > mine: -1 method')
  expect(await rerun(() => app.write({ 'tool.cjs': script('m2') }))).toContain('cart > index: +1 method, -1')
  expect(await rerun(() => app.write({ 'corpus/new.rb': rubyClass('New', 50, 59) }))).toContain('(201/210)')
  expect(await rerun(() => app.write({ 'corpus/new.rb': rubyClass('New', 50, 54) }))).toContain('(196/205)')
  expect(await rerun(() => app.remove('corpus/new.rb'))).toContain('(191/200)')
  expect(await rerun(() => app.write({ 'floors/shop.json': handWritten({ 'recall.method': 99 }) }))).toContain(
    'is below the floor of 99%',
  )
  expect(app.has('reports')).toBe(false)
})

test('a save cancels a stale measurement, and a rerun never writes floors', async () => {
  const app = shop({ 'shop.recall.js': suite({ populations: 'mine: perFile(extract, { timeout: 140_000 })' }) })
  const session = watch(app, ['-u'])
  // Recording the floors is itself a change, and the one rerun that follows writes nothing.
  await session.until(/Floors are never written from a watch rerun[\s\S]*Waiting for file changes/)
  const floors = app.read('floors/shop.json')
  const never = "export default () => new Promise(() => process.stderr.write('measuring for ever\\n'))"
  await session.after(() => app.write({ 'extract.js': never }), /measuring for ever/)
  const fresh = await session.after(() => app.write({ 'extract.js': extractor() }))
  expect(fresh).toContain('shop > mine: +20 methods')
  expect(app.read('floors/shop.json')).toBe(floors)
})

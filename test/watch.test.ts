import { stripVTControlCharacters } from 'node:util'
import { expect, onTestFinished, test } from 'vitest'
import { run } from '../src/system/process/run.js'
import { orSkip } from './support/context.js'
import { extractor, handWritten, names, rubyClass, shop, suite } from './support/shop.js'

// Node has no pseudo-terminal of its own.
const IN_A_TERMINAL = `
import pty, sys
pty.spawn(['sh', '-c', 'stty cols 100 rows 40 && exec "$@"', 'sh', *sys.argv[1:]])`

function watch(app, args = [], inTerminal = false) {
  const command = [app.bin('vitest/vitest.mjs'), '--watch', ...args]
  const child = inTerminal
    ? app.startProgram('python3', ['-c', IN_A_TERMINAL, process.execPath, ...command], { NO_COLOR: undefined, TERM: 'xterm' })
    : app.start(command, {}, { buffer: false })
  let output = ''
  child.all.setEncoding('utf8').on('data', (chunk) => {
    output += chunk
  })
  // Of the whole, since an escape code may be split between two chunks.
  const text = () => stripVTControlCharacters(output).replaceAll('\r', '')
  onTestFinished(() => void child.kill())
  const until = async (pattern) => {
    await expect.poll(text, { timeout: 60_000 }).toMatch(pattern)
    return text()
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
    expect(output.match(/^\w+ > \w+: /gm)).toHaveLength(1)
    return output
  }

  const tuned = await rerun(() => app.write({ 'extract.js': extractor([...names(1, 6), 'm30', 'm31']) }))
  expect(tuned).toContain('shop > mine: +14 methods, -2')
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

test('in a terminal of 100 x 40, a save is one screen that names each finding once', async ({ skip }) => {
  await orSkip(skip, run('python3', ['-c', 'import pty']))
  const long = `m${'9'.repeat(120)}`
  const app = shop({
    'corpus/long.rb': `class Long\n  def ${long}; end\nend\n`,
    'extract.js': extractor(names(1, 20)),
  })
  await app.vitest(['-u'])
  const session = watch(app, [], true)
  await session.idle()
  const cut = (line) => `${line.slice(0, 99)}…`
  const screenOf = (output) =>
    output
      .slice(output.search(/^shop > mine: /m))
      .trimEnd()
      .split('\n')

  const output = await session.after(() => app.write({ 'extract.js': extractor([...names(1, 17), ...names(30, 38), long]) }))
  const screen = screenOf(output)
  expect(screen.length).toBeLessThan(40)
  expect(screen.filter((line) => line.length > 100)).toEqual([])
  expect(
    screen.slice(
      0,
      screen.indexOf(
        '',
        screen.findIndex((line) => line.startsWith('Mend next')),
      ),
    ),
  ).toEqual([
    'shop > mine: +3 methods, -10; 2 tests failed',
    '',
    '  metric                     now       change  floor',
    '  recall.method  86.6% (174/201)  -3.5 points    89%',
    '  Nothing to mend in files, recall.class, owner, precision, duplicates, lines, kinds, errors.',
    '',
    'Gained (3): Shop.m18, Shop.m19, Shop.m20',
    '',
    'Lost by this save (10)',
    cut(`  long.rb:2  Long.${long}`),
    cut(`    | def ${long}`),
    ...[30, 31, 32].flatMap((n) => [`  shop.rb:${n + 1}  Shop.m${n}`, `    | def m${n}; end`]),
    '  Against the ledger, in full: npx vitest-recall explain shop mine --lost',
    '',
    expect.stringMatching(/^Mend next: recall\.method, /),
    ...[1, 2, 3].flatMap((n) => [`  shop.rb:${n + 1}  Shop.m${n}`, `    | def m${n}; end`]),
  ])
  expect(output.match(/Shop\.m30\b/g)).toHaveLength(1)

  const broken = await session.after(() => app.write({ 'extract.js': "export default () => {\n  throw new Error('no luck')\n}" }))
  expect(screenOf(broken).join('\n')).toContain('Mend next: 2 errors, the first on long.rb\n  no luck\n  at extract.js:2:9\n')
})

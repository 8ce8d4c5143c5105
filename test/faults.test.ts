import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import glob from 'fast-glob'
import { expect, test } from 'vitest'
import { expectEnded } from './support/faults.js'
import { config } from './support/project.js'
import { extractor, shop, suite } from './support/shop.js'

const snapshot = (app) =>
  Object.fromEntries(
    ['floors', 'reports'].flatMap((folder) =>
      glob.sync(`${folder}/**`, { cwd: app.root, dot: true }).map((path) => [path, app.read(path)]),
    ),
  )

// A tool that starts a child of its own, notes both pids, and then does `then`.
const nested = (then) => `
import { spawn } from 'node:child_process'
import { writeFileSync } from 'node:fs'
const child = spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'], { stdio: 'ignore' })
writeFileSync(new URL(import.meta.url + '.pids'), JSON.stringify([process.pid, child.pid]))
${then}
`
const runs = (script) => `perRepo(({ exec }) => exec(process.execPath, [process.cwd() + '/${script}']))`

test('each faulty tool fails with its cause, records nothing and leaves no process', async () => {
  const populations = [
    'loops: perFile(() => { for (;;); }, { timeout: 300 })',
    "backtracks: perFile(() => /^(a+)+$/.test('a'.repeat(60) + '!'), { timeout: 300 })",
    'hangs: perFile(() => new Promise(() => {}), { timeout: 300 })',
    'exits: perFile(() => process.exit(0))',
    "throws: perFile(() => { throw new Error('no grammar') })",
    `floods: ${runs('floods.js')}`,
    `killed: ${runs('killed.js')}`,
  ]
  const app = shop({
    'shop.recall.js': suite({ populations: populations.join(', ') }),
    'floods.js': nested('const chunk = Buffer.alloc(1 << 20, 120); const more = () => process.stdout.write(chunk, more); more()'),
    'killed.js': nested("process.kill(process.pid, 'SIGKILL')"),
  })
  const { exitCode, all } = await app.vitest(['-u'])
  expect(exitCode).toBe(1)
  expect(all).toMatch(/The tool failed 1 time, and any error fails the run:\n {2}shop\.rb:\n {4}ran out of time after 0\.3 s/)
  const errors = app
    .json('reports/recall.json')
    .measurements.map(({ population, findings }) => [population, findings.find(({ metric }) => metric === 'errors').detail])
  expect(Object.fromEntries(errors)).toEqual({
    loops: 'ran out of time after 0.3 s',
    backtracks: 'ran out of time after 0.3 s',
    hangs: 'ran out of time after 0.3 s',
    exits: expect.stringContaining('process.exit'),
    throws: 'no grammar',
    floods: expect.stringContaining('printed more than the limit of 256 MiB'),
    killed: expect.stringContaining('was killed by SIGKILL'),
  })
  expect(app.has('floors')).toBe(false)
  const pids = [...app.json('floods.js.pids'), ...app.json('killed.js.pids')]
  for (const pid of pids) await expectEnded(pid)
})

test('a loop after an await ends the run, and names the file', async () => {
  const app = shop({
    'shop.recall.js': suite({ populations: 'mine: perFile(async () => { await 0; for (;;); }, { timeout: 100 })' }),
  })
  const { failed, all } = await app.vitest()
  expect(failed).toBe(true)
  expect(all).toContain('ran out of time after 0.1 s on "shop.rb"')
  expect(app.has('reports')).toBe(false)
})

test('nothing passes on nothing', async () => {
  const app = shop({
    'empty/readme.md': '',
    'broken/a.rb': 'class (',
    'shop.recall.js': suite({ corpus: "dir('empty')" }),
    'broken.recall.js': suite({ title: 'broken', corpus: "dir('broken')" }),
    'tools.recall.js': suite({
      title: 'tools',
      populations: `kinds: perFile(() => [{ name: 'm1', kind: 'gizmo' }]), ownerless: perFile(() => [{ name: 'm1', kind: 'method' }]), shape: perFile(() => [{ kind: 'class' }])`,
    }),
  })
  const { exitCode, all } = await app.vitest(['-u'])
  expect(exitCode).toBe(1)
  expect(all).toContain('The source empty selects no file')
  expect(all).toMatch(/parses none of the 1 files? of broken/)
  expect(all).toContain('The population kinds lists no kind that the reference knows')
  expect(all).toContain("use `match: 'name'`")
  expect(all).toMatch(/The population shape, for shop\.rb: \[0\]\.name is nothing/)
  expect(app.has('floors') || app.has('reports')).toBe(false)
})

test('a corrupt cache, a full disk and Ctrl-C during a write leave floors and reports whole', async () => {
  // Loaded into Vitest's main process, to inject the fault into the second write of a run.
  const fault = (action) => `import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
const { fsyncSync } = fs
let writes = 0
fs.fsyncSync = (descriptor) => { if (++writes === 2) ${action}; fsyncSync(descriptor) }
syncBuiltinESMExports()
${config({ cacheDir: 'cache' })}`
  const app = shop({ 'vitest.config.js': config({ cacheDir: 'cache' }) })
  await app.vitest(['-u'])
  const before = snapshot(app)

  const entries = readdirSync(join(app.root, 'cache/parsed')).map((name) => `cache/parsed/${name}`)
  expect(entries).toHaveLength(1)
  app.write({ [entries[0]]: app.read(entries[0]).replace('"m150"', '"zzzz"') })
  const rebuilt = await app.vitest()
  expect(rebuilt.exitCode, rebuilt.all).toBe(0)
  expect(snapshot(app)).toEqual(before)

  app.write({
    'extract.js': extractor(),
    'vitest.config.js': fault("throw Object.assign(new Error('no space left on device'), { code: 'ENOSPC' })"),
  })
  const full = await app.vitest(['-u'])
  expect(full.exitCode).toBe(1)
  expect(full.stdout).toMatch(/Cannot write .*floors.*: no space left on device\. The disk is full/)
  expect(snapshot(app)).toEqual(before)

  app.write({ 'vitest.config.js': fault("process.kill(process.pid, 'SIGINT')") })
  const interrupted = await app.vitest(['-u'])
  expect(interrupted.failed).toBe(true)
  expect(Object.keys(snapshot(app))).toEqual(Object.keys(before))
  expect(app.json('floors/shop.json').sets[0].populations.mine['recall.method'].floor).toBe(99)
  expect(app.read('floors/shop.ledger')).not.toContain('missing')
  expect(app.json('reports/recall.json').format).toBe(1)
})

const posix = test.skipIf(process.platform === 'win32')

posix.for(['forks', 'threads'])("under %s, Ctrl-C ends a tool's processes and removes its scratch copy", async (pool) => {
  const app = shop({
    'shop.recall.js': suite({ populations: `mine: ${runs('waits.js')}` }),
    'waits.js': nested('setInterval(() => {}, 1000)'),
    'tmp/.keep': '',
  })
  const run = app.start(
    [app.bin('vitest/vitest.mjs'), 'run', `--pool=${pool}`],
    { TMPDIR: join(app.root, 'tmp') },
    { detached: true },
  )
  await expect.poll(() => app.json('waits.js.pids'), { timeout: 100_000 }).toHaveLength(2)
  // To the whole group, as a terminal sends it.
  process.kill(-run.pid, 'SIGINT')
  expect((await run).failed).toBe(true)
  for (const pid of app.json('waits.js.pids')) await expectEnded(pid)
  await expect
    .poll(() => readdirSync(join(app.root, 'tmp')).filter((name) => name.startsWith('recall-')), { timeout: 20_000 })
    .toEqual([])
  expect(app.has('reports')).toBe(false)
})

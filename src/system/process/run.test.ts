import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { folderWith } from '../../../test/support/context.js'
import { built, expectEnded, lowerLimits, runScript } from '../../../test/support/faults.js'
import { linesOf } from '../files/lines.js'
import { run, start } from './run.js'

const posix = test.skipIf(process.platform === 'win32')
const node = (script, options) => run(process.execPath, ['-e', script], options)
const FOR_EVER = 'setInterval(() => {}, 1000)'
const withChild = (options) =>
  `const child = require('node:child_process').spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60000)'], ${JSON.stringify(options)}); child.unref(); console.log(child.pid)`

test('passes arguments, input and environment as they are', async () => {
  const script = 'console.log(process.argv[1], process.env.A, process.env.PATH, require("fs").readFileSync(0, "utf8"))'
  const { stdout } = await run(process.execPath, ['-e', script, '$(a) "b" *'], {
    input: '地図',
    env: { A: 'é', PATH: undefined },
  })
  expect(stdout).toBe('$(a) "b" * é undefined 地図\n')
})

test('a failure has its code and the end of stderr, unless `reject` is off', async () => {
  const script = 'console.error("noise\\n".repeat(50) + "the cause"); process.exitCode = 3'
  await expect(node(script)).rejects.toThrow(/exited with code 3: (noise\n){7}the cause$/)
  expect(await node(script, { reject: false })).toMatchObject({ exitCode: 3 })
})

test('a missing program is unmeasured, and a missing folder is not', async () => {
  await expect(run('no-such-program')).rejects.toMatchObject({ name: 'Unmeasured' })
  await expect(node('', { cwd: join(folderWith(), 'gone') })).rejects.toMatchObject({
    name: 'Error',
    message: expect.stringMatching(/there is no folder .*gone/),
  })
})

posix('a flood, a kill and a stall each throw, whatever `reject` says', async () => {
  lowerLimits({ outputBytes: 1024 * 1024 })
  await expect(node('process.stdout.write(Buffer.alloc(1 << 22))', { reject: false })).rejects.toThrow(
    'printed more than the limit of 1 MiB',
  )
  await expect(run('sh', ['-c', 'kill -9 $$'], { reject: false })).rejects.toThrow('sh was killed by SIGKILL')
  await expect(node(FOR_EVER, { timeout: 50, reject: false })).rejects.toThrow('did not finish in 0.05 s')
})

posix('a grandchild ends when its parent does', async () => {
  await expectEnded((await node(withChild({ stdio: 'inherit' }))).stdout)
})

posix('cancelling ends the child and the grandchild', async () => {
  const controller = new AbortController()
  const child = await start(process.execPath, ['-e', `${withChild({ stdio: 'ignore' })}; ${FOR_EVER}`], {
    signal: controller.signal,
  })
  for await (const pid of linesOf(child.stdout)) {
    controller.abort()
    await expectEnded(pid)
  }
  expect((await child.exit).ending).toBe('was killed by SIGKILL')
})

posix('a daemon that holds the pipes does not hold the run', { timeout: 20_000 }, async () => {
  const { stdout } = await node(withChild({ stdio: 'inherit', detached: true }))
  onTestFinished(() => void process.kill(Number(stdout)))
  expect(stdout).toMatch(/^\d+\n$/)
})

posix('Ctrl-C ends the children', async () => {
  const { stdout, signal } = runScript(`
    const { start } = await import(${built('system/process/run.js')})
    const child = await start('sh', ['-c', 'echo $$; exec node -e "setTimeout(() => {}, 60000)"'])
    child.stdout.once('data', (pid) => process.stdout.write(pid, () => process.kill(process.pid, 'SIGINT')))`)
  expect(signal).toBe('SIGINT')
  await expectEnded(stdout)
})

posix.for([
  ['is cancelled', 'child.kill()', ''],
  ['is terminated', 'setInterval(() => {}, 1000)', 'worker.terminate()'],
  ['dies with its process', 'setInterval(() => {}, 1000)', "process.kill(process.pid, 'SIGKILL')"],
])('a grandchild ends when the worker thread that started it %s', async ([, inThread, inMain]) => {
  const thread = `import(${built('system/process/run.js')}).then(async ({ start }) => {
    const child = await start('sh', ['-c', 'node -e "setTimeout(() => {}, 60000)" & echo $!; wait'])
    child.stdout.once('data', (pid) => { require('node:worker_threads').parentPort.postMessage(String(pid)); ${inThread} })
  })`
  const { stdout, error } = runScript(`
    import { Worker } from 'node:worker_threads'
    const worker = new Worker(${JSON.stringify(thread)}, { eval: true, execArgv: [] })
    worker.once('message', (pid) => process.stdout.write(pid, () => { ${inMain} }))`)
  expect(error).toBeUndefined()
  await expectEnded(stdout)
})

test('lines survive any chunking, and only a line feed ends one', async () => {
  const bytes = [...Buffer.from('\uFEFF地図\r\n\na\u2028b\nlast')].map((byte) => Uint8Array.of(byte))
  const lines = []
  for await (const line of linesOf(bytes)) lines.push(line)
  expect(lines).toEqual(['地図', '', 'a\u2028b', 'last'])
})

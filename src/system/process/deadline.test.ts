import { expect, test } from 'vitest'
import { built, expectEnded, runScript } from '../../../test/support/faults.js'
import { withDeadline } from './deadline.js'

test('work that is cancelled before it starts does not wait for its limit', async () => {
  const limit = { ms: 600_000, subject: 'a.py', signal: AbortSignal.abort(new Error('cancelled')) }
  await expect(withDeadline(() => new Promise(() => {}), limit)).rejects.toThrow('cancelled')
})

test.skipIf(process.platform === 'win32')(
  'a block after an await ends the process and its programs, and names the file',
  async () => {
    const { stdout, stderr, signal } = runScript(`
    const { withDeadline } = await import(${built('system/process/deadline.js')})
    const { start } = await import(${built('system/process/run.js')})
    const { writeSync } = await import('node:fs')
    await import('execa')
    await withDeadline(async () => {
      const child = await start('sh', ['-c', 'echo $$; exec node -e "setTimeout(() => {}, 60000)"'])
      writeSync(1, await new Promise((resolve) => child.stdout.once('data', resolve)))
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)
    }, { ms: 1000, subject: 'a.py', signal: new AbortController().signal })`)
    expect(signal).toBe('SIGKILL')
    expect(stderr).toContain('ran out of time after 1 s on "a.py"')
    await expectEnded(stdout)
  },
)

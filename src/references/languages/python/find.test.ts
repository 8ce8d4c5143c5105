import { chmodSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { folderWith, testContext, writeTree } from '../../../../test/support/context.js'
import { anyPython, findPython } from './find.js'

test("a version manager's shim is asked each time for the reference, and for a helper only once its interpreter is gone", async ({
  skip,
}) => {
  if (process.platform === 'win32') skip('its stand-in for a shim is a shell script')
  const folder = folderWith({ old: '', new: '' })
  const shim = (name) => ({ python3: `#!/bin/sh\necho >> "$0.runs"\necho cpython 3.12.0\necho '${join(folder, name)}'\n` })
  writeTree(folder, shim('old'))
  chmodSync(join(folder, 'python3'), 0o755)
  vi.stubEnv('PATH', folder)
  onTestFinished(() => vi.unstubAllEnvs())
  const context = testContext({ cacheDir: folderWith() })
  const runs = () => readFileSync(join(folder, 'python3.runs'), 'utf8').length
  await anyPython(context)
  expect([(await anyPython(context)).command, runs()]).toEqual([join(folder, 'old'), 1])
  writeTree(folder, shim('new'))
  expect((await findPython(undefined, context)).command).toBe(join(folder, 'new'))
  rmSync(join(folder, 'old'))
  expect((await anyPython(context)).command).toBe(join(folder, 'new'))
})

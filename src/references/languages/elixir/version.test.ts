import { chmodSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folderWith, testContext, writeTree } from '../../../../test/support/context.js'
import { elixirVersion } from './version.js'

const script = (version, full = `echo Elixir ${version}`) =>
  `#!/bin/sh\necho "$1" >> "$0.log"\nif [ "$1" = --short-version ]; then echo ${version}; else ${full}; fi\n`

test('Erlang is started once for each version, and an Elixir that cannot start it is unmeasured', async ({ skip }) => {
  if (process.platform === 'win32') skip('its stand-in for Elixir is a shell script')
  const folder = folderWith({ elixir: script('1.15.0') })
  const command = join(folder, 'elixir')
  chmodSync(command, 0o755)
  const context = testContext({ cacheDir: folderWith() })
  const version = () => elixirVersion(command, {}, context)
  expect([await version(), await version()]).toEqual(['1.15.0', '1.15.0'])
  expect(readFileSync(`${command}.log`, 'utf8')).toBe('--version\n--short-version\n')
  writeTree(folder, { elixir: script('1.16.0') })
  expect(await version()).toBe('1.16.0')
  writeTree(folder, { elixir: script('1.17.0', 'echo erl: not found >&2; exit 127') })
  await expect(version()).rejects.toMatchObject({ name: 'Unmeasured', message: expect.stringContaining('erl: not found') })
})

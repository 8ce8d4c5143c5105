import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { folderWith, testContext, writeTree } from '../../test/support/context.js'
import { buildHelper, probe } from './toolchain.js'

const wanted = { commands: ['no-such-node', process.execPath], args: ['--version'], version: /^v(\S+)/, install: 'install Node' }

test('takes the first command that works', async () => {
  expect(await probe(wanted, testContext())).toMatchObject({ command: process.execPath, version: process.versions.node })
})

test.for([
  [{ commands: ['no-such-node'] }, /^no-such-node is not installed.*: install Node$/],
  [{ commands: [process.execPath], range: '<4' }, /but <4 is needed: install Node$/],
  [{ commands: [process.execPath], version: /^ruby (\S+)/ }, /printed no version: install Node$/],
  // The one that is there says more than the one that is not.
  [{ range: '<4' }, /but <4 is needed: install Node$/],
])('is unmeasured, with the cause and the remedy: %#', async ([change, message]) => {
  await expect(probe({ ...wanted, ...change }, testContext())).rejects.toMatchObject({
    name: 'Unmeasured',
    message: expect.stringMatching(message),
  })
})

test('a helper is built again only for another source or toolchain', async () => {
  const root = folderWith({ 'dump.go': 'one' })
  const context = testContext({ cacheDir: folderWith() })
  const build = vi.fn(async (folder) => writeTree(folder, { dump: readFileSync(join(root, 'dump.go')) }))
  const helper = (version) =>
    buildHelper({ language: 'go', files: [join(root, 'dump.go')], toolchain: [version] }, context, build)
  expect(await helper('1')).toBe(await helper('1'))
  await helper('2')
  writeTree(root, { 'dump.go': 'two' })
  expect(readFileSync(join(await helper('1'), 'dump'), 'utf8')).toBe('two')
  expect(build).toHaveBeenCalledTimes(3)
})

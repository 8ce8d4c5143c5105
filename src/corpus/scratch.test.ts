import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folderWith, testContext, writeTree } from '../../test/support/context.js'
import { scratchCopy } from './scratch.js'

test.skipIf(process.platform === 'win32')('no link in the copy leads out of it', async () => {
  const parent = folderWith({ 'corpus/a': 'old', 'corpus/.git/HEAD': '', outside: '' })
  const root = join(parent, 'corpus')
  const links = { absolute: join(root, 'a'), leaving: '../outside', dangling: 'gone', self: 'self' }
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, name))
  const scratch = await scratchCopy({ name: 'corpus', root }, testContext())
  expect(readdirSync(scratch.root)).toEqual(['a', 'absolute'])
  writeTree(scratch.root, { absolute: 'new' })
  expect([scratch.root, root].map((folder) => readFileSync(join(folder, 'a'), 'utf8'))).toEqual(['new', 'old'])
  scratch.remove()
})

test('a reset undoes what a tool wrote, at home too', async () => {
  const scratch = await scratchCopy({ name: 'corpus', root: folderWith({ a: '' }) }, testContext())
  for (const folder of [scratch.root, scratch.env.HOME]) writeTree(folder, { litter: '' })
  await scratch.reset()
  expect([readdirSync(scratch.root), readdirSync(scratch.env.HOME)]).toEqual([['a'], []])
  scratch.remove()
  expect([existsSync(scratch.root), existsSync(scratch.env.HOME)]).toEqual([false, false])
})

import { appendFileSync, chmodSync, existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { folderWith, testContext, writeTree } from '../../test/support/context.js'
import { stubEnv } from '../../test/support/faults.js'
import { track } from '../../test/support/git.js'
import { withoutUserSettings } from '../system/git.js'
import { withWorkspace } from '../tools/per-repo/repo.js'
import { dir } from './dir.js'
import { loadCorpus } from './load.js'

const load = async (source, root) => (await loadCorpus([source], ['**/*.py'], testContext({ root }))).sources[0]
const pathsOf = async (source, root) => (await load(source, root)).files.map(({ path }) => path)

function project(skip) {
  const paths = ['a.py', 'new.py', 'src/b.py', 'src/b.gen.py', 'src/kept.gen.py', '.venv/lib/c.py', 'vendor/x/y/d.py', '.env']
  const files = Object.fromEntries([...paths, 'node_modules/e.js'].map((path) => [path, '']))
  const root = folderWith({ ...files, '.gitignore': '.venv\n.env\nvendor/\n*.gen.py\nnode_modules\n' })
  return track(skip, root, 'a.py', 'src/b.py', 'src/kept.gen.py')
}

test('what git ignores is left out, and a new file or a tracked one is not', async ({ skip }) => {
  const root = await project(skip)
  expect(await pathsOf(dir('.'), root)).toEqual(['a.py', 'new.py', 'src/b.py', 'src/kept.gen.py'])
  expect(await pathsOf(dir('src'), root)).toEqual(['b.py', 'kept.gen.py'])
  await expect(load(dir('src', { include: 'b.*.py' }), root)).rejects.toThrow('What git ignores is left out')
})

test('an ignored folder is whole where it is the source, or where a glob starts in it', async ({ skip }) => {
  const root = await project(skip)
  for (const [path, expected] of [
    ['vendor', 'x/y/d.py'],
    ['vendor/x/y', 'd.py'],
  ]) {
    expect(await load(dir(path), root)).toMatchObject({ files: [{ path: expected }], warnings: [] })
  }
  expect(await pathsOf(dir('.', { include: ['a*', '{vendor/x,none}/**'] }), root)).toEqual(['a.py', 'vendor/x/y/d.py'])
})

test("a tool's copy lacks what git ignores, but for installed packages", async ({ skip }) => {
  const source = await load(dir('.'), await project(skip))
  const names = await withWorkspace(source, testContext(), undefined, async ({ repo }) => readdirSync(repo.root))
  expect(names).toEqual(['.gitignore', 'a.py', 'new.py', 'node_modules', 'src'])
})

test('a clone inside the source has its own ignored files, and its file monitor is not run', async ({ skip }) => {
  const root = await project(skip)
  const [clone, marker] = [join(root, 'clone'), join(folderWith(), 'marker')]
  writeTree(clone, { 'f.py': '', 'out/g.py': '', '.gitignore': 'out', monitor: `#!/bin/sh\n: > '${marker}'\n` })
  await track(skip, clone, 'f.py')
  chmodSync(join(clone, 'monitor'), 0o755)
  appendFileSync(join(clone, '.git/config'), '[core]\nfsmonitor = ./monitor\n')
  expect(await pathsOf(dir('.', { include: 'c*/**' }), root)).toEqual(['clone/f.py'])
  expect(existsSync(marker)).toBe(false)
})

test('where git refuses the repository, the report says what is not left out', async ({ skip }) => {
  const root = await project(skip)
  stubEnv({ GIT_TEST_ASSUME_DIFFERENT_OWNER: '1', ...withoutUserSettings(join(root, 'none')) })
  expect((await load(dir('src'), root)).warnings).toEqual([expect.stringMatching(/are not left out.*safe\.directory/)])
})

test("no source is named after the checkout's folder", async ({ skip }) => {
  const top = await project(skip)
  const nameOf = async (path, root, options) => (await load(dir(pathToFileURL(path), options), root)).name
  const [src, plain] = [join(top, 'src'), folderWith({ 'a.py': '' })]
  expect([await nameOf(top, top), await nameOf(top, src), await nameOf(plain, plain)]).toEqual(['.', '..', '.'])
  expect([await nameOf(src, top), await nameOf(src, src), await nameOf(top, top, { name: 'mine' })]).toEqual([
    'src',
    'src',
    'mine',
  ])
  await expect(loadCorpus([dir('.'), dir(top)], ['**'], testContext({ root: top }))).rejects.toThrow('both named "."')
})

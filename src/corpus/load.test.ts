import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { folderWith, testContext } from '../../test/support/context.js'
import { lowerLimits } from '../../test/support/faults.js'
import { dir } from './dir.js'
import { loadCorpus } from './load.js'

const TREE = Object.fromEntries(
  ['a.py', '.hidden/b.py', 'src/c.py', 'src/c.txt', 'src/test/d.py', 'node_modules/e.py', '.git/f.py'].map((path) => [path, '']),
)
const load = (source, context) => loadCorpus([source].flat(), ['**/*.py'], testContext(context))
const pathsOf = async (source, context) => (await load(source, context)).sources[0].files.map(({ path }) => path)
const versionOf = async (files) => (await load(dir(folderWith(files)))).version

test.for([
  [{}, ['.hidden/b.py', 'a.py', 'src/c.py', 'src/test/d.py']],
  [{ include: '.', exclude: 'src' }, ['.hidden/b.py', 'a.py']],
  [{ include: './', exclude: ['src/**', '.*/'] }, ['a.py']],
  [{ include: 'src' }, ['src/c.py', 'src/test/d.py']],
  [{ include: './src/' }, ['src/c.py', 'src/test/d.py']],
  [{ include: '{a.py,src/{c.py,test}}' }, ['a.py', 'src/c.py', 'src/test/d.py']],
  [{ include: 'src/*' }, ['src/c.py']],
  [{ include: ['a.py', 'a.py', '*.py', './src/c.py'] }, ['a.py', 'src/c.py']],
  [{ include: 'src/**', exclude: '**/test' }, ['src/c.py']],
  [{ include: ['src/**', '!src/test'] }, ['src/c.py']],
])('%j selects %j', async ([options, expected]) => {
  expect(await pathsOf(dir(folderWith(TREE), options))).toEqual(expected)
})

test.for([
  [{ include: 'lib/**' }, /selects no file: nothing in .* matches \(include \["lib\/\*\*"\]\)/],
  [{ include: '**/*.txt' }, /selects no file: none of its 1 files matches \*\*\/\*\.py/],
  [{ exclude: '**' }, /selects no file.*exclude \["\*\*"\]/],
  [{ include: 'a.py/inside' }, /cannot be listed: ENOTDIR.*Correct its `include`/],
])('%j selects nothing, and fails', async ([options, message]) => {
  await expect(load(dir(folderWith(TREE), options))).rejects.toThrow(message)
})

test('a relative path starts at the root and is watched, and a URL works', async () => {
  const root = folderWith(TREE)
  const watched = []
  expect(await pathsOf(dir('src/test'), { root, watch: (path) => watched.push(path) })).toEqual(['d.py'])
  expect(watched).toEqual([join(root, 'src/test')])
  expect(await pathsOf(dir(pathToFileURL(join(root, 'src/test'))))).toEqual(['d.py'])
  await expect(load(dir('a.py'), { root })).rejects.toThrow(/is not a folder. A relative path starts at the Vitest root/)
  expect(() => dir('src', { includes: 'x' })).toThrow('unknown key: "includes"')
})

test('the cache is no part of a corpus around it', async () => {
  const root = folderWith({ 'a.py': '', 'cache/b.py': '' })
  expect(await pathsOf(dir(root), { cacheDir: join(root, 'cache') })).toEqual(['a.py'])
})

test.skipIf(process.platform === 'win32')('links that leave are not followed, even when named', async () => {
  const root = folderWith({ 'corpus/a.py': '', 'outside/b.py': '' })
  const links = { 'file.py': '../outside/b.py', folder: '../outside', 'dangling.py': 'gone', loop: '.', 'inside.py': 'a.py' }
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, 'corpus', name))
  const include = ['**', 'folder/**', 'folder/b.py', '../outside/**']
  expect(await pathsOf(dir(join(root, 'corpus'), { include }))).toEqual(['a.py', 'inside.py'])
})

test('the version follows selected paths and contents, line endings aside', async () => {
  const version = await versionOf({ 'é.py': 'a\nb\n' })
  expect(await versionOf({ 'é.py': 'a\r\nb\r\n', 'other.txt': '' })).toBe(version)
  expect(await versionOf({ 'e\u0301.py': 'a\nb\n' })).toBe(version)
  for (const files of [{ 'é.py': 'a\nc\n' }, { 'e.py': 'a\nb\n' }, { 'é.py': 'a\nb\n', 'empty.py': '' }]) {
    expect(await versionOf(files)).not.toBe(version)
  }
})

test('the order of sources does not change the version', async () => {
  const sources = [dir(folderWith({ 'a.py': 'a' })), dir(folderWith({ 'b.py': 'b' }))]
  expect((await load(sources)).version).toBe((await load(sources.toReversed())).version)
})

test('a name in NFD is matched and reported in NFC', async () => {
  const root = folderWith({ 'cafe\u0301/a.py': '', 'cafe\u0301/the\u0301.py': '' })
  expect(await pathsOf(dir(root, { include: 'café', exclude: '**/thé.py' }))).toEqual(['café/a.py'])
})

test.runIf(process.platform === 'linux')('two files that differ only in their Unicode form are refused', async () => {
  await expect(load(dir(folderWith({ 'é.py': 'a', 'e\u0301.py': 'b' })))).rejects.toThrow('two files named é.py')
})

test('past a limit, it names the remedy', async () => {
  lowerLimits({ fileBytes: 4, filesInSource: 2 })
  await expect(load(dir(folderWith({ 'big.py': '12345' })))).rejects.toThrow(/big.py in .*the limit is .*`exclude`/)
  await expect(load(dir(folderWith(TREE)))).rejects.toThrow('selects 4 files; the limit is 2. Narrow its `include`')
})

const loadFrom = async (files, options) => {
  const root = folderWith(Object.fromEntries(files.map((path) => [path, ''])))
  const { sources } = await loadCorpus([dir(root, options)], ['**/*.py'], testContext())
  return { ...sources[0], paths: sources[0].files.map(({ path }) => path) }
}

test('a file that `include` names is listed if the reference does not read it, and one that only lies in a folder is not', async () => {
  const files = ['a.py', 'a.pyi', 'bin/tool', 'bin/other', 'src/README.md', 'docs/index.md']
  const { notRead } = await loadFrom(files, { include: ['**/*.{py,pyi}', 'bin/tool', 'src/**', 'docs'] })
  expect(notRead).toEqual(['a.pyi', 'bin/tool'])
})

test.for([
  ['(group)/**', '(group)/a.py'],
  ['**/(group)/*.py', 'app/(group)/a.py'],
  ['app/[id].py', 'app/[id].py'],
  ['[slug]/**', '[slug]/a.py'],
  ['{a,b}/**', '{a,b}/a.py'],
])('the glob %s matches %s, or a warning gives one that does', async ([pattern, path]) => {
  const { paths, warnings } = await loadFrom([path, 'main.py'], { include: [pattern, 'main.py'] })
  expect(warnings).toHaveLength(paths.includes(path) ? 0 : 1)
  const advised = warnings[0] ? JSON.parse(/write (".*")\.$/.exec(warnings[0])[1]) : pattern
  expect(await loadFrom([path, 'main.py'], { include: advised })).toMatchObject({ paths: [path], warnings: [] })
})

test('a bracketed path is explained where it excludes nothing, and where nothing is selected', async () => {
  expect((await loadFrom(['(old)/a.py'], { exclude: '(old)/**' })).warnings).toEqual([expect.stringContaining('`exclude` glob')])
  await expect(loadFrom(['(new)/a.py'], { include: '(new)/**' })).rejects.toThrow(String.raw`write "\\(new\\)/**"`)
})

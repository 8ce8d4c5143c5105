import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { folderWith, testContext, writeTree } from '../../../test/support/context.js'
import { dir } from '../../corpus/dir.js'
import { loadCorpus } from '../../corpus/load.js'
import { bindSource } from './bind.js'
import { runGraphHelper } from './helper.js'

function binding(answer = ({ files }) => files.map((file) => ({ file })), settings = {}) {
  const root = folderWith({ 'src/a.c': '', 'include/a.h': '', 'README.md': '' })
  const context = testContext({ cacheDir: folderWith(), ...settings })
  const bind = vi.fn(async (job) => answer(job))
  const binder = { name: 'cc', version: '1', tier: 'own', inputs: ['**/*.h'], cacheKey: '', bind }
  const run = async (changes = {}, include) => {
    const { sources } = await loadCorpus([dir(root, { include })], ['**/*.c'], context)
    return bindSource('c', { ...binder, ...changes }, sources[0], context)
  }
  return { root, bind, run }
}

test('the cache holds until anything that a result depends on changes', async () => {
  const { root, bind, run } = binding()
  const bindsAgain = async (files, changes) => {
    writeTree(root, files)
    bind.mockClear()
    await run(changes)
    return bind.mock.calls.length === 1
  }
  expect(await bindsAgain({})).toBe(true)
  expect(bind.mock.calls[0][0]).toMatchObject({ files: [join(root, 'src/a.c')], others: [join(root, 'include/a.h')] })
  expect(await bindsAgain({ 'README.md': 'new', 'node_modules/b.h': '' })).toBe(false)
  expect(await bindsAgain({ 'src/a.c': 'int a;' })).toBe(true)
  expect(await bindsAgain({ 'include/a.h': 'int b;' })).toBe(true)
  expect(await bindsAgain({ 'include/new.h': '' })).toBe(true)
  expect(await bindsAgain({}, { cacheKey: '-DX' })).toBe(true)
  expect(await bindsAgain({}, { version: '2' })).toBe(true)
})

test('two selections of one source each keep their graph', async () => {
  const { root, bind, run } = binding()
  writeTree(root, { 'lib/b.c': '' })
  const filesOf = async (include) => (await run({}, include)).files.map(({ file }) => file)
  for (let round = 0; round < 2; round++) {
    expect([await filesOf('src/**'), await filesOf('lib/**')]).toEqual([['src/a.c'], ['lib/b.c']])
  }
  expect(bind).toHaveBeenCalledTimes(2)
})

test('a cache that cannot be written says so, with the remedy', async () => {
  const warn = vi.fn()
  const { run } = binding(undefined, { cacheDir: join(folderWith({ file: '' }), 'file'), warn })
  expect((await run()).files).toHaveLength(1)
  expect(warn.mock.calls).toEqual([
    [expect.stringMatching(/^The cache is off, since .*bound cannot be written.*RECALL_CACHE_DIR/)],
  ])
})

test('a graph is not kept if a file was saved while it was made', async () => {
  const { root, bind, run } = binding(({ files }) => {
    writeTree(root, { 'src/a.c': 'int saved;' })
    return files.map((file) => ({ file }))
  })
  await run()
  writeTree(root, { 'src/a.c': '' })
  await run()
  expect(bind).toHaveBeenCalledTimes(2)
})

test('a file with no answer is an error, never a file with no calls', async () => {
  await expect(binding(() => []).run()).rejects.toThrow(/has no answer for src\/a\.c/)
})

test('a compiler that dies is an error that gives its last words', async () => {
  const helper = { command: process.execPath, args: ['-e', 'console.error("out of memory"); process.exit(3)'] }
  await expect(binding((job) => runGraphHelper(helper, job)).run()).rejects.toThrow(/exited with code 3: out of memory/)
})

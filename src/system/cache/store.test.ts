import { readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { folderWith, writeTree } from '../../../test/support/context.js'
import { built, runScript } from '../../../test/support/faults.js'
import { cachedFolder, readCached, writeCached } from './store.js'

const builder = () => vi.fn(async (folder) => writeTree(folder, { 'sub/a': 'right' }))

test('an entry is read back, unless it is missing, cut or changed', () => {
  const path = join(folderWith(), 'new/entry')
  expect(readCached(path)).toBeUndefined()
  writeCached(path, { count: 1 })
  expect(readCached(path)).toEqual({ count: 1 })
  const text = readFileSync(path, 'utf8')
  for (const damaged of ['', text.slice(0, -1), text.replace(':1}', ':2}')]) {
    writeFileSync(path, damaged)
    expect(readCached(path)).toBeUndefined()
  }
})

test('a cache that cannot be written is an error only for a folder', async () => {
  const blocked = join(folderWith({ file: '' }), 'file')
  expect(() => writeCached(join(blocked, 'entry'), 1)).not.toThrow()
  await expect(cachedFolder(blocked, 'a/b', builder())).rejects.toThrow('Set RECALL_CACHE_DIR')
})

test('a folder is built once, even if its times change', async () => {
  const [cache, build] = [folderWith(), builder()]
  const folder = await cachedFolder(cache, 'key', build)
  utimesSync(join(folder, 'sub/a'), 1, 1)
  expect(await cachedFolder(cache, 'key', build)).toBe(folder)
  expect(build).toHaveBeenCalledOnce()
})

test.for([
  ['a changed file', (folder) => [writeTree(folder, { 'sub/a': 'wrong' }), utimesSync(join(folder, 'sub/a'), 1, 1)]],
  ['a lost file', (folder) => rmSync(join(folder, 'sub/a'))],
  ['an extra file', (folder) => writeTree(folder, { 'sub/b': '' })],
  ['a broken seal', (folder) => writeTree(folder, { '../seal': '[]' })],
])('a folder with %s is rebuilt', async ([, damage]) => {
  const [cache, build] = [folderWith(), builder()]
  damage(await cachedFolder(cache, 'key', build))
  const folder = await cachedFolder(cache, 'key', build)
  expect(build).toHaveBeenCalledTimes(2)
  expect(readdirSync(join(folder, 'sub'))).toEqual(['a'])
  expect(readFileSync(join(folder, 'sub/a'), 'utf8')).toBe('right')
})

test('a failed build leaves nothing', async () => {
  const cache = folderWith()
  await expect(cachedFolder(cache, 'key', () => Promise.reject(new Error('no network')))).rejects.toThrow('no network')
  expect(readdirSync(cache)).toEqual([])
})

test.skipIf(process.platform === 'win32').for(['SIGINT', 'SIGKILL'])(
  'a build that gets %s is never taken for whole',
  async (signal) => {
    const cache = folderWith()
    const ended = runScript(`
    const { cachedFolder } = await import(${built('system/cache/store.js')})
    await cachedFolder(${JSON.stringify(cache)}, 'key', async (folder) => {
      ;(await import('node:fs')).writeFileSync(folder + '/half', '')
      process.kill(process.pid, '${signal}')
      await new Promise((resolve) => setTimeout(resolve, 30_000))
    })`)
    expect(ended.signal).toBe(signal)
    expect(readdirSync(cache)).toHaveLength(signal === 'SIGINT' ? 0 : 1)
    expect(readdirSync(await cachedFolder(cache, 'key', builder()))).toEqual(['sub'])
  },
)

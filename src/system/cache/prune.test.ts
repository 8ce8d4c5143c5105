import { readdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folderWith } from '../../../test/support/context.js'
import { pruneCache } from './prune.js'
import { cachedFolder, readCached, writeCached } from './store.js'

const [used, unused, recent] = ['a', 'b', 'c'].map((digit) => digit.repeat(24))

function age(folder, days, only = '') {
  const then = new Date(Date.now() - days * 24 * 3600 * 1000)
  for (const path of readdirSync(folder, { recursive: true })) if (path.includes(only)) utimesSync(join(folder, path), then, then)
}

test('what was not used for 30 days goes, and what was read since, or is not ours, stays', async () => {
  const cache = folderWith({ 'npm/notes.txt': '', [`photos/${unused}`]: '' })
  const folderEntry = (name) => cachedFolder(cache, `npm/pkg-${name}`, async (folder) => writeFileSync(join(folder, 'a'), 'a'))
  for (const name of [used, unused, recent]) {
    writeCached(join(cache, 'parsed', name), 1)
    await folderEntry(name)
  }
  age(cache, 31)
  age(cache, 29, recent)
  readCached(join(cache, 'parsed', used))
  await folderEntry(used)
  pruneCache(cache)
  const left = (folder) => readdirSync(join(cache, folder))
  expect(['parsed', 'npm', 'photos'].map(left)).toEqual([[used, recent], ['notes.txt', `pkg-${used}`, `pkg-${recent}`], [unused]])

  age(cache, 31, recent)
  pruneCache(cache)
  expect(left('parsed'), 'it looks once a day').toEqual([used, recent])
  rmSync(join(cache, 'pruned'))
  pruneCache(cache)
  expect(left('parsed')).toEqual([used])
})

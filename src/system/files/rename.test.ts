import { expect, test } from 'vitest'
import { folderWith } from '../../../test/support/context.js'
import { built, runScript } from '../../../test/support/faults.js'

test('the cache and written files outlast renames that are refused for a moment, as on Windows', () => {
  const script = `
    import fs from 'node:fs'
    import { syncBuiltinESMExports } from 'node:module'
    const { renameSync } = fs
    let calls = 0
    fs.renameSync = (from, to) => {
      if (++calls % 4 > 0) throw Object.assign(new Error('operation not permitted'), { code: 'EPERM' })
      renameSync(from, to)
    }
    syncBuiltinESMExports()
    const { cachedFolder, readCached, writeCached } = await import(${built('system/cache/store.js')})
    const { writeFiles } = await import(${built('system/files/write.js')})
    writeCached('entry', 1)
    const folder = await cachedFolder('.', 'key', async (files) => fs.writeFileSync(files + '/a', '2'))
    writeFiles([['floors', '3']])
    console.log(String(readCached('entry')), fs.readFileSync(folder + '/a', 'utf8'), fs.readFileSync('floors', 'utf8'))`
  expect(runScript(script, { cwd: folderWith() })).toMatchObject({ stdout: '1 2 3\n', stderr: '' })
})

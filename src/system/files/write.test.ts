import { spawnSync } from 'node:child_process'
import { lstatSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folderWith } from '../../../test/support/context.js'
import { built, runScript } from '../../../test/support/faults.js'
import { writeFiles } from './write.js'

const posix = test.skipIf(process.platform === 'win32')
const contents = (root) => Object.fromEntries(readdirSync(root).map((name) => [name, readFileSync(join(root, name), 'utf8')]))

test('writes what changed, and makes its folders', () => {
  const root = folderWith({ same: 'old', changed: 'old' })
  const [same, changed, fresh] = ['same', 'changed', 'a/b/fresh'].map((name) => join(root, name))
  expect(writeFiles(Object.entries({ [same]: 'old', [changed]: 'new', [fresh]: '地図' }))).toEqual([changed, fresh])
  expect([same, changed, fresh].map((path) => readFileSync(path, 'utf8'))).toEqual(['old', 'new', '地図'])
})

test('when one file cannot be written, none is', () => {
  const root = folderWith({ a: 'old', b: 'old' })
  const files = Object.entries({ [join(root, 'a')]: 'new', [join(root, 'b/inside')]: 'new' })
  expect(() => writeFiles(files)).toThrow(/Cannot write .*inside.*The old files are unchanged/)
  expect(contents(root)).toEqual({ a: 'old', b: 'old' })
})

posix('a write that runs out of room half way leaves the old files whole', () => {
  const root = folderWith({ a: 'old', b: 'old' })
  const script = `process.on('SIGXFSZ', () => {}); (await import(${built('system/files/write.js')})).writeFiles([['a', 'new'], ['b', 'x'.repeat(1e5)]])`
  const args = ['-c', 'ulimit -f 8; exec "$@"', 'sh', process.execPath, '--input-type=module', '-e', script]
  expect(spawnSync('sh', args, { cwd: root, encoding: 'utf8' }).stderr).toContain('Cannot write b: EFBIG')
  expect(contents(root)).toEqual({ a: 'old', b: 'old' })
})

posix('Ctrl-C between two files waits until both are written', () => {
  const root = folderWith({ a: 'old', b: 'old' })
  const script = `
    const { writeFiles } = await import(${built('system/files/write.js')})
    writeFiles(function* () { yield ['a', 'new']; process.kill(process.pid, 'SIGINT'); yield ['b', 'new'] }())
    setTimeout(() => {}, 5000)`
  expect(runScript(script, { cwd: root }).signal).toBe('SIGINT')
  expect(contents(root)).toEqual({ a: 'new', b: 'new' })
})

posix('a kill leaves nothing beside the files, and what an earlier one left is cleared', () => {
  const root = folderWith({ 'floors/a': 'old', 'floors/b': 'old', 'floors/.a.0123abcd.tmp': 'half' })
  const script = `
    const { writeFiles } = await import(${built('system/files/write.js')})
    writeFiles(function* () { yield ['floors/a', 'new']; process.kill(process.pid, 'SIGKILL') }(), 'cache')`
  expect(runScript(script, { cwd: root }).signal).toBe('SIGKILL')
  expect(contents(join(root, 'floors'))).toEqual({ a: 'old', b: 'old' })
})

test('files are written though the scratch folder is on another file system', () => {
  const root = folderWith({ 'floors/a': 'old' })
  const script = `
    import fs from 'node:fs'
    const { renameSync } = fs
    fs.renameSync = (from, to) => {
      if (from.startsWith('cache')) throw Object.assign(new Error('cross-device link not permitted'), { code: 'EXDEV' })
      renameSync(from, to)
    }
    const { writeFiles } = await import(${built('system/files/write.js')})
    console.log(writeFiles([['floors/a', 'new'], ['floors/b', 'new']], 'cache').join())`
  expect(runScript(script, { cwd: root }).stdout).toBe('floors/a,floors/b\n')
  expect([contents(join(root, 'floors')), contents(join(root, 'cache'))]).toEqual([{ a: 'new', b: 'new' }, {}])
})

posix('a link stays a link', () => {
  const root = folderWith({ target: 'old' })
  symlinkSync('target', join(root, 'link'))
  writeFiles([[join(root, 'link'), 'new']])
  expect(lstatSync(join(root, 'link')).isSymbolicLink()).toBe(true)
  expect(contents(root)).toEqual({ link: 'new', target: 'new' })
})

import { readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { folderWith } from '../../../test/support/context.js'
import { built, runScript } from '../../../test/support/faults.js'
import { readStored } from './store.js'
import { ignoredFloorsWarnings, writeSuites } from './write.js'

const floorsText = (profile) => JSON.stringify({ format: 3, profiles: [profile], sets: [] })
const ledgerText = (name) => `# vitest-recall ledger, format 1\n\n["ref", "1", "mine"]\nlib\ta.py\tmissing method\t${name}\n`
const OLD = { 'floors/shop.ledger': ledgerText('old'), 'floors/shop.json': floorsText('old') }
const NEW = { 'floors/shop.ledger': ledgerText('new'), 'floors/shop.json': floorsText('new') }
const foldersIn = (root) => ({ root, floors: join(root, 'floors') })

test.for([
  ['a kill', "process.kill(process.pid, 'SIGKILL')", /^$/],
  [
    'a failure',
    "throw Object.assign(new Error('I/O error'), { code: 'EIO' })",
    /Cannot write floors.shop\.json: I\/O error.*Only .*shop\.ledger was replaced/,
  ],
])('after %s between two renames the files are refused, until they agree again', ([, fault, said]) => {
  const root = folderWith(OLD)
  const script = `
    import fs from 'node:fs'
    const { renameSync } = fs
    fs.renameSync = (from, to) => {
      if (to.endsWith('shop.json')) { ${fault} }
      renameSync(from, to)
    }
    const { writeSuites } = await import(${built('gate/floors/write.js')})
    writeSuites([{ folders: { floors: 'floors' }, suite: 'shop', files: ${JSON.stringify(Object.entries(NEW))} }], 'cache')`
  expect(runScript(script, { cwd: root }).stderr).toMatch(said)
  const read = () => readStored(foldersIn(root), 'shop').floors.profiles
  expect(read).toThrow(/floors\/shop\.json disagree: .* wrote shop\.ledger, and before shop\.json/)

  writeFileSync(join(root, 'floors/shop.ledger'), OLD['floors/shop.ledger'].replaceAll('\n', '\r\n'))
  expect(read()).toEqual(['old'])
  const files = Object.entries(NEW).map(([path, text]) => [join(root, path), text])
  writeSuites([{ folders: foldersIn(root), suite: 'shop', files }], join(root, 'cache'))
  expect([read(), readdirSync(join(root, 'floors')).sort()]).toEqual([['new'], ['shop.json', 'shop.ledger']])
})

test('a file of floors that git ignores is named', async ({ skip }) => {
  const root = folderWith({ ...OLD, '.gitignore': '*.ledger\n' })
  const warnings = () => ignoredFloorsWarnings(foldersIn(root), ['shop'])
  expect(await warnings()).toEqual([])
  await execa('git', ['init', '--quiet'], { cwd: root }).catch(() => skip('git is not on PATH'))
  expect(await warnings()).toEqual([expect.stringMatching(/^git ignores floors\/shop\.ledger, so CI/)])
  await execa('git', ['add', '--force', 'floors'], { cwd: root })
  expect(await warnings()).toEqual([])
})

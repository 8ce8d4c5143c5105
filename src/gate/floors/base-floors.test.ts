import { renameSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folderWith, orSkip, writeTree } from '../../../test/support/context.js'
import { stubEnv } from '../../../test/support/faults.js'
import { withoutUserSettings } from '../../system/git.js'
import { run } from '../../system/process/run.js'
import { baseFloors } from './base-floors.js'
import { openCommit } from './commit.js'

const posix = test.skipIf(process.platform === 'win32')
const floors = (floor) =>
  JSON.stringify({ format: 1, sets: [{ reference: 'prism', versions: '*', populations: { mine: { files: floor } } }] })

/** Commits the files and links, and gives what `check` would find in that commit for a project's floors folder. */
async function repository(skip, files, links = {}) {
  const top = folderWith(files)
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(top, path))
  const git = (...args) => run('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', ...args], { cwd: top })
  await orSkip(skip, git('init', '--quiet'))
  await git('add', '.')
  await git('commit', '--quiet', '-m', 'Record floors')
  const found = async (project, folder = 'floors') => {
    const settings = { root: join(top, project), floors: join(top, project, folder) }
    const { suites, movedFrom } = await baseFloors(await openCommit('HEAD', settings.root), settings, [settings])
    return { floor: suites.get('shop')?.floors.sets[0].populations.mine.files.floor, movedFrom }
  }
  return { top, found }
}

posix('floors are found behind a link to their folder or their file, also once it leads elsewhere', async ({ skip }) => {
  const files = { 'kept/shop.json': floors(98), 'a/x': '', 'b/floors/x': '' }
  const { top, found } = await repository(skip, files, { 'a/floors': '../kept', 'b/floors/shop.json': '../../kept/shop.json' })
  expect([await found('a'), await found('b')]).toEqual([{ floor: 98 }, { floor: 98 }])
  rmSync(join(top, 'a/floors'))
  symlinkSync(folderWith({ 'shop.json': floors(9) }), join(top, 'a/floors'))
  expect(await found('a')).toEqual({ floor: 98 })
})

test("floors are found after their project moved, and are not another project's", async ({ skip }) => {
  const project = (name, floor) => ({ [`${name}/vitest.config.ts`]: '', [`${name}/floors/shop.json`]: floors(floor) })
  const { top, found } = await repository(skip, { ...project('old é', 98), ...project('sibling', 50) })
  writeTree(top, project('new', 9))
  expect(await found('new')).toEqual({})
  renameSync(join(top, 'old é'), join(top, 'moved'))
  expect(await found('moved')).toEqual({ floor: 98, movedFrom: 'old é/floors' })
  rmSync(join(top, 'sibling'), { recursive: true })
  await expect(found('moved')).rejects.toThrow('has some in old é/floors and sibling/floors')
})

test('floors are found after the option changed, though the old folder is still there', async ({ skip }) => {
  const others = { 'fixtures/other.json': floors(1), 'data/census.json': '{ "populations": [] }', '.gitignore': 'ignored' }
  const { top, found } = await repository(skip, { 'vitest.config.ts': '', 'floors/shop.json': floors(98), ...others })
  writeTree(top, { 'limits/shop.json': floors(9) })
  expect(await found('.', 'limits')).toEqual({ floor: 98, movedFrom: 'floors' })
  await expect(found('.', 'ignored')).rejects.toThrow('git ignores it')
  await expect(found('.', '../outside')).rejects.toThrow('outside this repository')
})

test('a repository that git will not open is not taken for a commit that needs fetching', async ({ skip }) => {
  const { top } = await repository(skip, { a: '' })
  await expect(openCommit('gone', top)).rejects.toThrow('Fetch it first')
  stubEnv({ GIT_TEST_ASSUME_DIFFERENT_OWNER: '1', ...withoutUserSettings(join(top, 'none')) })
  await expect(openCommit('HEAD', top)).rejects.toThrow(/^git cannot read the repository(?!.*Fetch).*--add safe\.directory/s)
})

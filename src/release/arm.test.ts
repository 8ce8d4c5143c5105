import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { writeArchive } from '../../test/support/archive.js'
import { folderWith, testContext } from '../../test/support/context.js'
import { withWorkspace } from '../tools/per-repo/repo.js'
import { installArm } from './arm.js'
import { releaseSetup } from './options.js'

async function install(root, options = {}) {
  const setup = releaseSetup({ previous: 'a.tgz', next: 'a.tgz', ...options })
  const installed = await installArm('next', setup, testContext({ root }))
  onTestFinished(installed.remove)
  return installed
}

function rootWith(manifest, files, project) {
  const root = folderWith(project)
  writeArchive(root, 'a.tgz', manifest, files)
  return root
}

test("an archive's integrity and sizes are those that npm pack gives", async () => {
  const root = folderWith({ 'package.json': '{ "name": "@acme/tool", "version": "2.0.0" }', 'lib/é.js': 'x'.repeat(5000) })
  const [packed] = JSON.parse(execFileSync('npm', ['pack', '--json'], { cwd: root, encoding: 'utf8' }))
  const { archive, arm, dependencies } = await install(root, { next: packed.filename })
  expect(archive).toMatchObject({ integrity: packed.integrity, packedBytes: packed.size, unpackedBytes: packed.unpackedSize })
  expect([arm.version, arm.bin, dependencies]).toEqual(['2.0.0', undefined, 'none'])
  expect(existsSync(join(arm.folder, 'lib', 'é.js'))).toBe(true)
})

test("a population that runs the tool by name gets the arm's, not the project's", async () => {
  const root = rootWith({ version: '3.1.4', bin: { sigmap: 'cli.js' } })
  const { arm } = await install(root)
  const source = { name: 'source', root: folderWith(), files: [] }
  const { stdout } = await withWorkspace(source, testContext(), arm, ({ repo }) => repo.exec('sigmap', ['--version']))
  expect([stdout, arm.bin]).toEqual(['3.1.4\n', join(arm.folder, 'cli.js')])
})

test('install scripts run only when asked for, whatever .npmrc says', async () => {
  const ran = async (installScripts) => {
    const mark = { 'mark.js': "require('fs').writeFileSync('ran', '')" }
    const root = rootWith({ scripts: { postinstall: 'node mark.js' } }, mark, { '.npmrc': `ignore-scripts=${installScripts}\n` })
    return existsSync(join((await install(root, { installScripts })).arm.folder, 'ran'))
  }
  expect([await ran(false), await ran(true)]).toEqual([false, true])
})

test('of several bins, one must be chosen, and it must be in the archive', async () => {
  const root = rootWith({ bin: { one: 'cli.js', two: 'gone.js' } })
  await expect(install(root, { startup: [] })).rejects.toThrow('a.tgz has the bins one, two. Choose one')
  await expect(install(root, { bin: 'two' })).rejects.toThrow('names gone.js as its bin, but does not hold it')
})

test.each([
  ['cut short', (bytes) => bytes.subarray(0, bytes.length - 40)],
  ['without its checksum', (bytes) => bytes.subarray(0, bytes.length - 4)],
  ['not an archive', () => '<html>Not found</html>'],
  ['empty', () => ''],
])('an archive that is %s is refused by name', async (_, damage) => {
  const root = rootWith()
  writeFileSync(join(root, 'a.tgz'), damage(readFileSync(join(root, 'a.tgz'))))
  await expect(install(root)).rejects.toThrow(/^The next arm: a\.tgz cannot be unpacked: .*npm pack/)
})

test('a missing file and a broken package.json are refused', async () => {
  await expect(install(folderWith())).rejects.toThrow(/there is no file .*a\.tgz\. Make it with `npm pack`/)
  await expect(install(rootWith({}, { 'package.json': '{' }))).rejects.toThrow('the package.json in a.tgz is not JSON')
  await expect(install(rootWith({ name: '../x' }))).rejects.toThrow(`name is "../x"; expected a package's name`)
})

test.each(['.', 'dist', 'tool', 'acme/tool', 'tool@github:acme/tool', 'tool@file:..', 'tool@.', '--force', undefined])(
  'the spec %s is refused',
  (next) => {
    expect(() => releaseSetup({ previous: '@acme/tool@^1.2.0', next })).toThrow(/next is .*expected a name and a version/)
  },
)

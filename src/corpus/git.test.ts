import { readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { folderWith, orSkip, testContext, writeTree } from '../../test/support/context.js'
import { stubEnv } from '../../test/support/faults.js'
import { run } from '../system/process/run.js'
import { git } from './git.js'

/** Three commits, in which a.py says 0, 1 and 2. */
async function repository(skip, hash = 'sha1') {
  const root = folderWith()
  const env = { GIT_DIR: undefined, GIT_INDEX_FILE: undefined, GIT_CONFIG_GLOBAL: join(root, 'none') }
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid']
  const call = async (...args) => (await run('git', [...identity, ...args], { cwd: root, env })).stdout.trim()
  await orSkip(skip, call('init', '--quiet', `--object-format=${hash}`))
  const commits = []
  for (const content of ['0', '1', '2']) {
    writeTree(root, { 'a.py': content })
    await call('add', '.')
    await call('commit', '--quiet', '-m', content)
    commits.push(await call('rev-parse', 'HEAD'))
  }
  return { root, url: pathToFileURL(root).href, commits, call, context: testContext({ cacheDir: folderWith() }) }
}

const contentOf = async (source, context) => readFileSync(join(await source.locate(context), 'a.py'), 'utf8')

test('checks out the pinned commit, and then needs no repository', async ({ skip }) => {
  const { root, url, commits, context } = await repository(skip)
  const source = git(url, { commit: commits[1] })
  expect(readdirSync(await source.locate(context))).toEqual(['a.py'])
  rmSync(join(root, '.git'), { recursive: true })
  expect(await contentOf(source, context)).toBe('1')
})

test('a full hash needs none of the history', async ({ skip }) => {
  const { root, url, commits, context } = await repository(skip)
  rmSync(join(root, '.git/objects', commits[0].slice(0, 2), commits[0].slice(2)))
  expect(await contentOf(git(url, { commit: commits[2] }), context)).toBe('2')
})

test('an abbreviated hash works, from a shallow clone too', async ({ skip }) => {
  const { url, commits, call, context } = await repository(skip)
  expect(await contentOf(git(url, { commit: commits[0].slice(0, 7) }), context)).toBe('0')
  const clone = folderWith()
  await call('clone', '--quiet', '--depth=2', url, clone)
  expect(await contentOf(git(clone, { commit: commits[1].slice(0, 7) }), context)).toBe('1')
})

test("inside a git hook, the user's own repository is left alone", async ({ skip }) => {
  const { url, commits, context } = await repository(skip)
  const own = folderWith()
  stubEnv({ GIT_DIR: own, GIT_WORK_TREE: own, GIT_INDEX_FILE: join(own, 'index'), GIT_OBJECT_DIRECTORY: own })
  expect(await contentOf(git(url, { commit: commits[2] }), context)).toBe('2')
  expect(readdirSync(own)).toEqual([])
})

test('a missing commit or repository is unmeasured, with the reason', async ({ skip }) => {
  const { url, commits, context } = await repository(skip)
  const unmeasured = (text) => ({ name: 'Unmeasured', message: expect.stringContaining(text) })
  await expect(git(url, { commit: 'a'.repeat(40) }).locate(context)).rejects.toMatchObject(unmeasured('has no such commit'))
  // Git says it in several lines, and a skipped test's note has one.
  await expect(git(`${url}/gone`, { commit: commits[0] }).locate(context)).rejects.toMatchObject({
    name: 'Unmeasured',
    message: expect.stringMatching(/^.* cannot be fetched: .*$/),
  })
  expect(readdirSync(join(context.cacheDir, 'git'))).toEqual([])
})

test('is named after its repository, and wants a hash', () => {
  const names = ['https://example.invalid/a/flask.git/', 'git@example.invalid:flask'].map(
    (url) => git(url, { commit: 'abcdef0' }).name,
  )
  expect(names).toEqual(['flask', 'flask'])
  expect(() => git('repository', { commit: 'main' })).toThrow('commit is "main"; expected a commit hash')
  expect(() => git('--help', { commit: 'abcdef0' })).toThrow("expected a repository's URL")
})

test.for([
  ['sha1', 'sha256'],
  ['sha256', 'sha1'],
])("a %s repository is fetched where the user's default is %s", async ([hash, preferred], { skip }) => {
  const { url, commits, context } = await repository(skip, hash)
  stubEnv({ GIT_DEFAULT_HASH: preferred })
  expect(await contentOf(git(url, { commit: commits[1] }), context)).toBe('1')
})

test.skipIf(process.platform === 'win32')(
  "the user's settings find a repository, and change none of its files",
  async ({ skip }) => {
    const { root, url, call, context } = await repository(skip)
    writeTree(root, { 'a.py': '$Id$\n', 'b.bat': 'b\n', '.gitattributes': '*.py text filter=shout\n*.bat eol=crlf\n' })
    symlinkSync('a.py', join(root, 'link.py'))
    await call('add', '.')
    await call('commit', '--quiet', '-m', 'attributes')
    const commit = await call('rev-parse', 'HEAD')
    const config = `[core]\neol = crlf\nsymlinks = false\n[filter "shout"]\nsmudge = tr a-z A-Z\n[url "${url}"]\ninsteadOf = mirror:\n`
    const home = folderWith({ '.gitconfig': config, '.config/git/attributes': '*.py ident\n' })
    const byVariable = { GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: 'core.autocrlf', GIT_CONFIG_VALUE_0: 'true' }
    stubEnv({ HOME: home, XDG_CONFIG_HOME: join(home, '.config'), GIT_CONFIG_GLOBAL: join(home, '.gitconfig'), ...byVariable })
    const folder = await git('mirror:', { commit }).locate(context)
    const texts = ['a.py', 'link.py', 'b.bat'].map((name) => readFileSync(join(folder, name), 'utf8'))
    expect(texts).toEqual(['$Id$\n', '$Id$\n', 'b\r\n'])
  },
)

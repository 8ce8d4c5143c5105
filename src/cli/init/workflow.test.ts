import { join } from 'node:path'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { folderWith, orSkip } from '../../../test/support/context.js'
import { defaultReference, languageIds } from '../../references/catalog.js'
import { run } from '../../system/process/run.js'
import { resolveSettings } from '../../vitest/options.js'
import { PINS } from './corpora.js'
import { toolchainsOf } from './toolchains.js'
import { workflowPath, workflowText } from './workflow.js'

const floors = (reference, recordedOn) =>
  JSON.stringify({ format: 1, sets: [{ reference, versions: recordedOn.split('.')[0], recordedOn, populations: {} }] })

const RECORDED = { cpython: '3.10.4', go: '1.22.1', javac: '17.0.15', ripper: '2.6.6', clang: '18.1.3', rustc: '1.90.0' }
const OTHERS = {
  dart: '3.5.0',
  elixir: '1.18.1',
  php: '8.3.1',
  protoc: '3.21.12',
  r: '4.2.2',
  roslyn: '5.9.0',
  shfmt: '3.6.0',
  swift: '6.0.3',
}

async function workflowIn(files, folder = '.', recorded = {}, suites = []) {
  const stored = Object.entries(recorded).map(([name, version]) => [join(folder, `floors/${name}.json`), floors(name, version)])
  const root = folderWith({ '.git/HEAD': '', [join(folder, 'package.json')]: '{}', ...files, ...Object.fromEntries(stored) })
  const project = join(root, folder)
  const settings = resolveSettings({}, project)
  const { steps, problems } = await toolchainsOf(suites, settings)
  const text = workflowText(settings, steps)
  return { root, project, text, problems, steps: parse(text).jobs.recall.steps }
}

test('in a workspace, the workflow is at the root, installs there and runs in the package', async () => {
  const { root, project, steps } = await workflowIn({ 'js/pnpm-workspace.yaml': '', 'js/package.json': '{}' }, 'js/my: tool')
  expect(workflowPath(project)).toBe(join(root, '.github/workflows/recall.yml'))
  expect(steps).toContainEqual({ uses: 'pnpm/action-setup@v6', with: { version: '10' } })
  expect(steps).toContainEqual({ run: 'pnpm install --frozen-lockfile', 'working-directory': 'js' })
  expect(steps).toContainEqual({ run: 'pnpm exec vitest-recall run', 'working-directory': 'js/my: tool' })
})

test.for([
  [{ 'package-lock.json': '' }, 'npm ci', 'npx vitest-recall run'],
  [{}, 'npm install', 'npx vitest-recall run'],
  [{ 'yarn.lock': '__metadata:' }, 'yarn install --immutable', 'yarn vitest-recall run'],
  [{ 'yarn.lock': '# yarn lockfile v1' }, 'yarn install --frozen-lockfile', 'yarn vitest-recall run'],
])('with %j it runs %s and %s', async ([files, ...commands]) => {
  expect((await workflowIn(files)).steps).toEqual(expect.arrayContaining(commands.map((run) => ({ run }))))
})

test("a Rust graph gets the analyzer and the standard library's source, in the toolchain of its floors", async () => {
  const { steps } = await workflowIn({}, '.', { 'rust-analyzer': '1.96.0' })
  expect(steps.filter(({ run }) => run?.startsWith('rustup'))).toEqual([
    { run: 'rustup default 1.96.0' },
    { run: 'rustup component add rust-analyzer rust-src' },
  ])
})

test('it sets up each toolchain in the version of the floors, and what a suite without floors calls', async () => {
  const { text } = await workflowIn({}, '.', RECORDED, ['reference: php(), populations: { rival: ctags() }'])
  for (const part of [
    'python-version: "3.10"',
    'go-version: "1.22"',
    'java-version: "17"',
    'ruby-version: "2.6"',
    'clang-18',
    'rustup default 1.90.0',
    'setup-php',
    'universal-ctags',
  ]) {
    expect(text).toContain(part)
  }
  expect((await workflowIn({}, '.', {}, ['python({ embedded: true })'])).text).not.toContain('setup-python')
})

test('the cache is keyed by the lockfile and the floors folder, wherever they are', () => {
  const root = folderWith({ '.git/HEAD': '', 'js/yarn.lock': '', 'js/package.json': '{}' })
  const text = workflowText({ root: join(root, 'js'), floors: join(root, "js/it's [held]") }, [])
  const cache = parse(text).jobs.recall.steps.find(({ uses }) => uses?.startsWith('actions/cache'))
  expect(cache.with.key).toContain("hashFiles('js/yarn.lock', 'js/it''s [[]held]/*.json')")
})

test('a pull request is compared with the first parent of its merge, and a merge queue with its base', async () => {
  const { text, steps } = await workflowIn({})
  expect(Object.keys(parse(text).on)).toEqual(['push', 'pull_request', 'merge_group'])
  expect(steps.at(-1).env.BASE).toContain("github.event.merge_group.base_sha || 'HEAD^1'")
})

test.for([
  [{ protoc: '3.20.3' }, '/v3.20.3/protoc-3.20.3-linux'],
  [{ protoc: '3.21.12' }, '/v21.12/protoc-21.12-linux'],
  [{ protoc: '29.3' }, '/v29.3/protoc-29.3-linux'],
  [{ clang: '21.1.0' }, 'llvm.sh 21'],
  [{ swift: '6.0.3' }, 'runs-on: ubuntu-24.04'],
  [{ roslyn: '4.14.0' }, /"9\.0\.x"\s+env:\s+DOTNET_INSTALL_DIR/],
])('floors on %j give %s', async ([recorded, part]) => {
  expect(await workflowIn({}, '.', recorded)).toMatchObject({ text: expect.stringMatching(part), problems: [] })
})

test("floors that only Apple's Clang can be held to are a problem", async () => {
  const { problems } = await workflowIn({}, '.', { 'apple-clang': '17.0.0' })
  expect(problems).toEqual([
    expect.stringMatching(/^floors\/apple-clang\.json has floors only for Apple's Clang.*brew install llvm/),
  ])
})

test('actionlint accepts it with every toolchain, in a folder whose name looks like an expression', async ({ skip }) => {
  const { text } = await workflowIn({}, ['a $', '{{ secrets.X'].join(''), { ...RECORDED, ...OTHERS })
  const linting = run('actionlint', ['-no-color', '-shellcheck=', '-pyflakes=', '-'], { input: text, reject: false })
  expect(await orSkip(skip, linting)).toMatchObject({ stdout: '', exitCode: 0 })
})

test('every programming language has pinned code for a first suite', async () => {
  const references = await Promise.all(languageIds().map(defaultReference))
  const programming = references.filter(({ kinds }) => kinds.includes('function') || kinds.includes('method'))
  expect(programming.length).toBeGreaterThan(20)
  expect(programming.map(({ language }) => language).filter((language) => !PINS[language])).toEqual([])
})

import { existsSync } from 'node:fs'
import { join, posix } from 'node:path'
import { readTextIfPresent } from '../../system/files/text.js'
import { commandsIn, foldersUpToRepository, LOCKFILES, type Workspace, workspaceOf } from '../../system/packages/workspace.js'
import { shownPath } from '../../system/paths.js'
import type { Settings } from '../../vitest/settings.js'
import type { Step } from './toolchains.js'

/** GitHub reads workflows only at the root of a repository. */
export function workflowPath(project: string): string {
  return join(repositoryOf(project), '.github/workflows/recall.yml')
}

/** A workflow that holds the floors of the project in this folder. */
export function workflowText({ root: project, floors }: Pick<Settings, 'root' | 'floors'>, toolchains: readonly Step[]): string {
  const repository = repositoryOf(project)
  const workspace = workspaceOf(project)
  const [projectPath, workspacePath] = [shownPath(repository, project), shownPath(repository, workspace.root)]
  const { setUp, install } = managerSteps(workspace, workspacePath)
  const inputs = [inGlob(workspacePath, LOCKFILES[workspace.manager]), inGlob(shownPath(repository, floors), '*.json')]
  const { exec } = commandsIn(project)
  const inFolder = (path: string) => (path === '.' ? '' : `\n        working-directory: ${scalar(path)}`)
  return `name: Recall

on:
  push:
  pull_request:
  merge_group:

permissions:
  contents: read

jobs:
  recall:
    # Not ubuntu-latest: what each toolchain step can install depends on the release.
    runs-on: ubuntu-24.04
    env:
      RECALL_CACHE_DIR: .recall-cache
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v7
        with:
          node-version: 24
${[...setUp, ...toolchains].map(stepText).join('')}      - run: ${install}${inFolder(workspacePath)}
      # Build your tool here, if its suites need that.
      - uses: actions/cache@v6
        with:
          path: ${scalar(posix.join(projectPath, '.recall-cache'))}
          key: ${JSON.stringify(`recall-${expression(`hashFiles(${inputs.map(literal).join(', ')})`)}`)}
          restore-keys: recall-
      - run: ${exec} vitest-recall run${inFolder(projectPath)}
      - if: ${expression("!cancelled() && github.event_name != 'push'")}
        run: ${exec} vitest-recall check --base "$BASE"${inFolder(projectPath)}
        env:
          # A pull request is checked out merged, and its first parent can be newer than pull_request.base.sha.
          BASE: ${expression("github.event.merge_group.base_sha || 'HEAD^1'")}
`
}

export function repositoryOf(project: string): string {
  return foldersUpToRepository(project).find((folder) => existsSync(join(folder, '.git'))) ?? workspaceOf(project).root
}

function managerSteps({ root, manager }: Workspace, path: string): { setUp: Step[]; install: string } {
  const has = (file: string) => existsSync(join(root, file))
  if (manager === 'npm') return { setUp: [], install: has(LOCKFILES.npm) ? 'npm ci' : 'npm install' }
  if (manager === 'yarn') {
    const isYarn1 = readTextIfPresent(join(root, LOCKFILES.yarn))?.includes('yarn lockfile v1')
    return { setUp: [{ run: 'corepack enable' }], install: `yarn install ${isYarn1 ? '--frozen-lockfile' : '--immutable'}` }
  }
  // The action refuses a version of its own beside the one that the manifest states.
  const isStated = readTextIfPresent(join(root, 'package.json'))?.includes('"packageManager"')
  const inputs: Record<string, string> = isStated ? { package_json_file: posix.join(path, 'package.json') } : { version: '10' }
  return { setUp: [{ uses: 'pnpm/action-setup@v6', with: inputs }], install: 'pnpm install --frozen-lockfile' }
}

function stepText(step: Step): string {
  if ('run' in step) return `      - run: ${step.run}\n`
  const section = (title: string, values: Record<string, string> | undefined) => {
    const lines = Object.entries(values ?? {}).map(([name, value]) => `          ${name}: ${scalar(value)}\n`)
    return values ? `        ${title}:\n${lines.join('')}` : ''
  }
  return `      - uses: ${step.uses}\n${section('with', step.with)}${section('env', step.env)}`
}

/** A pattern for `hashFiles`, in which the folder stands for itself. */
function inGlob(folder: string, pattern: string): string {
  return posix.join(
    folder.replace(/[[*?{]|^[!#]/g, (sign) => ('!#'.includes(sign) ? '?' : `[${sign}]`)),
    pattern,
  )
}

function literal(text: string): string {
  return `'${text.replaceAll("'", "''")}'`
}

function expression(text: string): string {
  return `$\{{ ${text} }}`
}

/** JSON's strings are YAML's too. GitHub would still evaluate an expression in one, so its opening is written as a literal. */
function scalar(text: string): string {
  return JSON.stringify(text.replaceAll('${{', () => expression("'${{'")))
}

import { existsSync } from 'node:fs'
import { join, posix } from 'node:path'
import { shownPath } from '../../system/paths.js'
import { readTextIfPresent } from '../../system/text.js'
import { commandsIn, foldersUpToRepository, type Workspace, workspaceOf } from '../../system/workspace.js'
import type { Step } from './toolchains.js'

/** GitHub reads workflows only at the root of a repository. */
export function workflowPath(project: string): string {
  return join(repositoryOf(project), '.github/workflows/recall.yml')
}

/** A workflow that holds the floors of the project in this folder. */
export function workflowText(project: string, toolchains: readonly Step[]): string {
  const repository = repositoryOf(project)
  const workspace = workspaceOf(project)
  const [projectPath, workspacePath] = [shownPath(repository, project), shownPath(repository, workspace.root)]
  const { setUp, install } = managerSteps(workspace, workspacePath)
  const { exec } = commandsIn(project)
  const inFolder = (path: string) => (path === '.' ? '' : `\n        working-directory: ${scalar(path)}`)
  return `name: Recall

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  recall:
    runs-on: ubuntu-latest
    env:
      RECALL_REQUIRE_REFERENCE: '1'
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
          key: recall-${expression("hashFiles('**/floors/*.json')")}
          restore-keys: recall-
      - run: ${exec} vitest-recall run${inFolder(projectPath)}
      - if: ${expression("!cancelled() && github.event_name == 'pull_request'")}
        run: ${exec} vitest-recall check --base "$BASE"${inFolder(projectPath)}
        env:
          BASE: ${expression('github.event.pull_request.base.sha')}
`
}

function repositoryOf(project: string): string {
  return foldersUpToRepository(project).find((folder) => existsSync(join(folder, '.git'))) ?? workspaceOf(project).root
}

function managerSteps({ root, manager }: Workspace, path: string): { setUp: Step[]; install: string } {
  const has = (file: string) => existsSync(join(root, file))
  if (manager === 'npm') return { setUp: [], install: has('package-lock.json') ? 'npm ci' : 'npm install' }
  if (manager === 'yarn') {
    const isYarn1 = readTextIfPresent(join(root, 'yarn.lock'))?.includes('yarn lockfile v1')
    return { setUp: [{ run: 'corepack enable' }], install: `yarn install ${isYarn1 ? '--frozen-lockfile' : '--immutable'}` }
  }
  // The action refuses a version of its own beside the one that the manifest states.
  const isStated = readTextIfPresent(join(root, 'package.json'))?.includes('"packageManager"')
  const inputs: Record<string, string> = isStated ? { package_json_file: posix.join(path, 'package.json') } : { version: '10' }
  return { setUp: [{ uses: 'pnpm/action-setup@v6', with: inputs }], install: 'pnpm install --frozen-lockfile' }
}

function stepText(step: Step): string {
  if ('run' in step) return `      - run: ${step.run}\n`
  const inputs = Object.entries(step.with ?? {}).map(([name, value]) => `          ${name}: ${scalar(value)}\n`)
  return `      - uses: ${step.uses}\n${inputs.length > 0 ? '        with:\n' : ''}${inputs.join('')}`
}

function expression(text: string): string {
  return `$\{{ ${text} }}`
}

/** JSON's strings are YAML's too. GitHub would still evaluate an expression in one, so its opening is written as a literal. */
function scalar(text: string): string {
  return JSON.stringify(text.replaceAll('${{', () => expression("'${{'")))
}

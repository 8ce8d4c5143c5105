import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { readTextIfPresent } from './text.js'

export type PackageManager = 'npm' | 'pnpm' | 'yarn'

/** The package that a folder is in, or the workspace that the package is part of. */
export interface Workspace {
  /** Where the lockfile and the registry's settings are. */
  root: string
  manager: PackageManager
}

const FILES_OF: [PackageManager, string[]][] = [
  ['pnpm', ['pnpm-lock.yaml', 'pnpm-workspace.yaml']],
  ['yarn', ['yarn.lock']],
]

const COMMANDS = {
  npm: { exec: 'npx', add: 'npm install -D' },
  pnpm: { exec: 'pnpm exec', add: 'pnpm add -D' },
  yarn: { exec: 'yarn', add: 'yarn add -D' },
}

export function workspaceOf(folder: string): Workspace {
  const folders = foldersUpToRepository(folder)
  const manifestIn = (each: string) => readTextIfPresent(join(each, 'package.json'))
  const isWorkspace = (each: string) =>
    existsSync(join(each, 'pnpm-workspace.yaml')) || /"workspaces"\s*:/.test(manifestIn(each) ?? '')
  const root = folders.find(isWorkspace) ?? folders.find((each) => manifestIn(each) !== undefined) ?? folder
  const [manager = 'npm'] = FILES_OF.find(([, files]) => files.some((file) => existsSync(join(root, file)))) ?? []
  return { root, manager }
}

/** A folder and those around it, nearest first, as far as the root of its git repository. */
export function foldersUpToRepository(folder: string): string[] {
  const isLast = existsSync(join(folder, '.git')) || dirname(folder) === folder
  return isLast ? [folder] : [folder, ...foldersUpToRepository(dirname(folder))]
}

/** How a project's users run an installed program and add a package. `npx` and `npm` fail in some projects of pnpm and Yarn. */
export function commandsIn(folder: string): { exec: string; add: string } {
  return COMMANDS[workspaceOf(folder).manager]
}

/** Our own command, as the user would type it where this process was started. */
export function ourCommand(): string {
  return `${commandsIn(process.cwd()).exec} vitest-recall`
}

/** The command that adds these packages to the project in which this process was started. */
export function addCommand(packages: string): string {
  return `${commandsIn(process.cwd()).add} ${packages}`
}

import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { readTextIfPresent } from '../files/text.js'

export type PackageManager = 'npm' | 'pnpm' | 'yarn'

/** The package that a folder is in, or the workspace that the package is part of. */
export interface Workspace {
  /** Where the lockfile and the registry's settings are. */
  root: string
  manager: PackageManager
}

export const LOCKFILES = { npm: 'package-lock.json', pnpm: 'pnpm-lock.yaml', yarn: 'yarn.lock' }

const FILES_OF: [PackageManager, string[]][] = [
  ['pnpm', [LOCKFILES.pnpm, 'pnpm-workspace.yaml']],
  ['yarn', [LOCKFILES.yarn]],
]

const COMMANDS = {
  npm: { exec: 'npx', add: 'npm install -D' },
  pnpm: { exec: 'pnpm exec', add: 'pnpm add -D' },
  yarn: { exec: 'yarn', add: 'yarn add -D' },
}

// Not package-manager-detector: it gives no root, and answers only by a promise, which a message cannot wait for.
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

/** The command that records floors. Unlike `vitest run -u`, it leaves the project's own tests and snapshots alone. */
export function recordCommand(): string {
  const profile = process.env.RECALL_PROFILE?.trim()
  return `${ourCommand()} run -u${profile ? ` --profile ${profile}` : ''}`
}

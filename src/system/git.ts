import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { LIMITS } from './limits.js'
import { findOnPath } from './process/find-program.js'

/** Inside a git hook, these point at the repository that ran the hook. */
export const OUTSIDE_HOOKS = {
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
  GIT_COMMON_DIR: undefined,
  GIT_OBJECT_DIRECTORY: undefined,
}

/** The top of the working tree that holds a folder, if one does. */
export function repositoryOf(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder
  return dirname(folder) === folder ? undefined : repositoryOf(dirname(folder))
}

/** The environment in which git reads none of the user's settings. `nowhere` is a path at which nothing lies. */
export function withoutUserSettings(nowhere: string): Record<string, string | undefined> {
  const given = Object.keys(process.env).filter((name) => /^GIT_(CONFIG|ATTR)/i.test(name))
  return {
    ...Object.fromEntries(given.map((name) => [name, undefined])),
    ...OUTSIDE_HOOKS,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_ATTR_NOSYSTEM: '1',
    HOME: nowhere,
    XDG_CONFIG_HOME: nowhere,
  }
}

/** The files and folders that git ignores in a folder, as absolute paths, or why git would not say. */
export function ignoredByGit(folder: string): { paths: string[] } | { refusal: string } {
  const listed = pathsFromGit(folder, ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'])
  // Deep inside an ignored folder, git fails instead of naming that folder.
  return 'refusal' in listed && 'paths' in pathsFromGit(folder, ['check-ignore', '--quiet', '.']) ? { paths: [folder] } : listed
}

/** The files that the repository around a folder tracks, as absolute paths. None where git cannot say. */
export function trackedFiles(folder: string): string[] {
  const top = repositoryOf(folder)
  const listed = top && pathsFromGit(top, ['ls-files', '-z'])
  return listed && 'paths' in listed ? listed.paths : []
}

function pathsFromGit(folder: string, args: readonly string[]): { paths: string[] } | { refusal: string } {
  const git = findOnPath('git')
  if (!git) return { refusal: 'git is not installed' }
  // A corpus's own .git/config may name a program as its file monitor.
  const { status, stdout, stderr, error } = spawnSync(git, ['-c', 'core.fsmonitor=', ...args], {
    cwd: folder,
    env: { ...process.env, ...OUTSIDE_HOOKS },
    encoding: 'utf8',
    maxBuffer: LIMITS.outputBytes,
    timeout: LIMITS.processMs,
    windowsHide: true,
  })
  if (status === 0) return { paths: stdout.split('\0').flatMap((path) => (path ? resolve(folder, path) : [])) }
  return { refusal: error?.message ?? stderr.trim().replace(/\s*\n\s*/g, ' ') }
}

import { copyFileSync, readFileSync, realpathSync, rmSync, statSync, symlinkSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import type { RunContext } from '../system/context.js'
import { OUTSIDE_HOOKS, withoutUserSettings } from '../system/git.js'
import { isInside } from '../system/paths.js'
import { temporaryFolder } from '../system/process/cleanup.js'
import { type Output, run } from '../system/process/run.js'

/** A bare repository of our own, which lasts for one piece of work. */
export interface Store {
  /** `git fetch`, with the user's settings, since those hold credentials, proxies and mirrors. */
  fetch(...args: string[]): Promise<Output>
  /** Any other git command, with none of the user's settings, so that it does the same on every machine. */
  git(...args: string[]): Promise<Output>
}

const SHA1_LENGTH = 40
const LINK = '120000'

/** Writes a commit's files into `folder`, with no `.git`. */
export function checkOut(url: string, commit: string, folder: string, context: RunContext): Promise<void> {
  return withStore(commit, context, async (store) => {
    await fetchCommit(store, url, commit, 1)
    await writeCommit(store, commit, folder)
  })
}

/** Fetches `depth` commits back from this one. For a short hash, or where the server gives no single commit, it fetches all. */
export async function fetchCommit(store: Store, url: string, commit: string, depth: number): Promise<void> {
  await store
    .fetch('--no-tags', `--depth=${depth}`, '--', url, commit)
    .catch(() => store.fetch('--tags', '--update-shallow', '--', url, '+refs/heads/*:refs/remotes/origin/*'))
  await store.git('cat-file', '-e', `${commit}^{commit}`).catch(() => {
    throw new Error('the repository has no such commit')
  })
}

/** `commit` is any hash of the repository that will be fetched. */
export async function withStore<Result>(
  commit: string,
  { root, signal }: RunContext,
  use: (store: Store) => Promise<Result>,
): Promise<Result> {
  const { path, remove } = temporaryFolder()
  const nowhere = join(path, 'nothing')
  const config = [`core.hooksPath=${nowhere}`, 'core.longpaths=true', 'gc.auto=0', 'core.eol=lf', 'core.symlinks=false']
  const common = [...config.flatMap((each) => ['-c', each]), `--git-dir=${path}`]
  const withUsers = { ...OUTSIDE_HOOKS, GIT_TERMINAL_PROMPT: '0' }
  // The store must hash as the repository does.
  const withoutUsers = { ...withoutUserSettings(nowhere), GIT_DEFAULT_HASH: commit.length > SHA1_LENGTH ? 'sha256' : 'sha1' }
  const store: Store = {
    fetch: (...args) => run('git', [...common, 'fetch', '--quiet', ...args], { cwd: root, env: withUsers, signal }),
    git: (...args) => run('git', [...common, ...args], { cwd: root, env: withoutUsers, signal }),
  }
  try {
    await store.git('init', '--quiet', '--bare', '--template=')
    return await use(store)
  } finally {
    remove()
  }
}

/** Only the commit's own `.gitattributes` change what is written. */
export async function writeCommit(store: Store, commit: string, folder: string): Promise<void> {
  await store.git(`--work-tree=${folder}`, 'read-tree', '--reset', '-u', commit)
  const entries = (await store.git('ls-tree', '-r', '-z', '--full-tree', commit)).stdout.split('\0')
  const links = entries
    .filter((entry) => entry.startsWith(LINK))
    .map((entry) => join(folder, entry.slice(entry.indexOf('\t') + 1)))
  // Git wrote each as a file that holds its target. All go first, so that a copy is never made of one.
  const targets = links.map((link) => [link, readFileSync(link, 'utf8')] as const)
  for (const link of links) rmSync(link)
  for (const [link, target] of targets) makeLink(link, target, folder)
}

/** Windows makes no link without privileges. A copy of the file is selected and hashed as the link would be. */
function makeLink(link: string, target: string, folder: string): void {
  try {
    symlinkSync(target, link)
  } catch {
    const path = resolve(dirname(link), target)
    const isFile = statSync(path, { throwIfNoEntry: false })?.isFile()
    if (isFile && isInside(realpathSync.native(folder), realpathSync.native(path))) copyFileSync(path, link)
  }
}

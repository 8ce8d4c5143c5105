import { join } from 'node:path'
import { temporaryFolder } from '../system/cleanup.js'
import type { RunContext } from '../system/context.js'
import { run } from '../system/process.js'

// Inside a git hook, the first five point at the user's own repository.
const env = {
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
  GIT_COMMON_DIR: undefined,
  GIT_OBJECT_DIRECTORY: undefined,
  GIT_TERMINAL_PROMPT: '0',
  GIT_LFS_SKIP_SMUDGE: '1',
}

const SHA1_LENGTH = 40

/** Writes a commit's files into `folder`, with no `.git`. */
export async function checkOut(url: string, commit: string, folder: string, { root, signal }: RunContext): Promise<void> {
  const store = temporaryFolder()
  const config = ['core.autocrlf=false', 'core.longpaths=true', `core.hooksPath=${join(store.path, 'no-hooks')}`, 'gc.auto=0']
  const settings = config.flatMap((each) => ['-c', each])
  // The store must hash as the repository does, whatever the user's default.
  const objectFormat = commit.length > SHA1_LENGTH ? 'sha256' : 'sha1'
  const call = (...args: string[]) =>
    run('git', [...settings, `--git-dir=${store.path}`, ...args], {
      cwd: root,
      env: { ...env, GIT_DEFAULT_HASH: objectFormat },
      signal,
    })
  try {
    await call('init', '--quiet', '--bare', '--template=')
    await call('fetch', '--quiet', '--no-tags', '--depth=1', '--', url, commit).catch(() =>
      call('fetch', '--quiet', '--tags', '--update-shallow', '--', url, '+refs/heads/*:refs/remotes/origin/*'),
    )
    await call('cat-file', '-e', `${commit}^{commit}`).catch(() => {
      throw new Error('the repository has no such commit')
    })
    await call(`--work-tree=${folder}`, 'read-tree', '--reset', '-u', commit)
  } finally {
    store.remove()
  }
}

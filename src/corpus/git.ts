import { join } from 'node:path'
import { z } from 'zod'
import { messageOf, Unmeasured } from '../model/errors.js'
import { validate } from '../model/validate.js'
import { cachedFolder } from '../system/cache.js'
import { temporaryFolder } from '../system/cleanup.js'
import type { RunContext } from '../system/context.js'
import { digest } from '../system/hash.js'
import { run } from '../system/process.js'
import { defineSource, type Source, type SourceOptions, sourceOptionsSchema } from './source.js'

export interface GitOptions extends SourceOptions {
  /** A commit hash. Only a full one can be fetched without the history. */
  commit: string
}

const urlSchema = z.string().regex(/^[^-]/, "expected a repository's URL")
const wantedCommit = 'expected a commit hash, since a branch or tag can move'
const optionsSchema = sourceOptionsSchema.extend({ commit: z.string(wantedCommit).regex(/^[0-9a-f]{7,40}$/i, wantedCommit) })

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

/** A repository at a pinned commit. */
export function git(url: string, options: GitOptions): Source {
  validate(urlSchema, url, 'git()')
  const { commit, ...selection } = validate(optionsSchema, options, 'git() options')
  const name = url.replace(/(\.git)?[/\\]*$/, '').replace(/^.*[/\\:]/, '') || 'repository'
  return defineSource(name, selection, (context) =>
    cachedFolder(context.cacheDir, `git/${commit}-${digest([url])}`, async (folder) => {
      context.progress(`fetching ${name} at ${commit.slice(0, 7)}`)
      await checkOut(url, commit, folder, context).catch((error) => {
        context.signal.throwIfAborted()
        const reason = `${url} at ${commit} cannot be fetched: ${messageOf(error)}`
        throw new Unmeasured(reason.replace(/(:\/\/)[^/@\s]+@/g, '$1'))
      })
    }),
  )
}

async function checkOut(url: string, commit: string, folder: string, { root, signal }: RunContext): Promise<void> {
  const store = temporaryFolder()
  const settings = ['-c', 'core.autocrlf=false', '-c', `core.hooksPath=${join(store.path, 'no-hooks')}`, '-c', 'gc.auto=0']
  const call = (...args: string[]) => run('git', [...settings, `--git-dir=${store.path}`, ...args], { cwd: root, env, signal })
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

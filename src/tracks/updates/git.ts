import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { messageOf, RecallError } from '../../model/errors.js'
import { withoutUserSettings } from '../../system/git.js'
import { temporaryFolder } from '../../system/process/cleanup.js'
import { type Output, type RunOptions, run } from '../../system/process/run.js'
import { changesBetween, contentOf, type Tree } from './tree.js'

const SETTINGS = ['user.name=vitest-recall', 'user.email=recall@example.invalid', 'maintenance.auto=false', 'core.longpaths=true']

/** Makes a folder a repository whose one commit holds these files, whatever its `.gitignore` says. */
export async function startRepository(root: string, paths: readonly string[], signal: AbortSignal): Promise<void> {
  await git(root, ['-c', 'init.defaultBranch=main', 'init', '--quiet', '--template='], { signal })
  await commit(root, paths, signal)
}

/** Only these paths, so that what the tool has written stays untracked. */
export async function commit(root: string, paths: readonly string[], signal: AbortSignal): Promise<void> {
  const input = paths.map((path) => `${path}\0`).join('')
  await git(root, ['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], { input, signal })
  await git(root, ['commit', '--quiet', '--allow-empty', '--message=Edit'], { signal })
}

/** A patch that `git apply` takes. */
export async function diffOf(from: Tree, to: Tree, signal: AbortSignal): Promise<string> {
  const folder = temporaryFolder()
  try {
    const paths = [...changesBetween(from, to).keys()]
    for (const [side, tree] of Object.entries({ a: from, b: to })) {
      mkdirSync(join(folder.path, side))
      for (const path of paths) {
        const [content, copy] = [contentOf(tree, path), join(folder.path, side, path)]
        if (!content) continue
        mkdirSync(dirname(copy), { recursive: true })
        writeFileSync(copy, content)
      }
    }
    const args = ['-c', 'core.quotePath=false', 'diff', '--no-index', '--no-prefix', '--no-renames', 'a', 'b']
    return (await git(folder.path, args, { signal, reject: false })).stdout
  } finally {
    folder.remove()
  }
}

// With no hooks either: one that the tool has installed would update the index ahead of `update`.
async function git(cwd: string, args: readonly string[], options: RunOptions): Promise<Output> {
  const nowhere = `${cwd}.nothing`
  const settings = [...SETTINGS, `core.hooksPath=${nowhere}`].flatMap((each) => ['-c', each])
  return run('git', [...settings, ...args], { ...options, cwd, env: withoutUserSettings(nowhere) }).catch((error) => {
    if (error?.name !== 'Error') throw error
    throw new RecallError(`updates() cannot keep its scratch copy in git: ${messageOf(error)}`)
  })
}

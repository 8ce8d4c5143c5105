import { copyFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { cachedFolder } from '../system/cache/store.js'
import type { RunContext } from '../system/context.js'
import { digest } from '../system/files/hash.js'
import { temporaryFolder } from '../system/process/cleanup.js'
import { fetchCommit, type Store, withStore } from './checkout.js'
import { unlessUnreachable } from './git.js'
import { selectorOf } from './select.js'
import type { Origin, Source } from './source.js'

/** A commit that changes a selected file, together with the later ones that change none. */
export interface Commit {
  hash: string
  /** Each file that they change, as it was before them. Undefined for one that they add. */
  before: Map<string, Buffer | undefined>
}

interface Change {
  path: string
  isAdded: boolean
}

/** The last `count` first-parent commits that change a selected file, newest first. A short history has fewer. */
export async function lastCommits(source: Source, origin: Origin, count: number, context: RunContext): Promise<Commit[]> {
  const key = `git/${origin.commit}-history-${digest([origin.url, count, source.include, source.exclude])}`
  const folder = await cachedFolder(context.cacheDir, key, (into) => {
    context.progress(`fetching the last ${count} commits of ${source.name}`)
    const work = withStore(origin.commit, context, async (store) => {
      await save(store, origin.commit, await findCommits(store, origin, count, selectorOf(source)), into)
    })
    return unlessUnreachable(work, origin, context)
  })
  const commits: { hash: string; paths: string[] }[] = JSON.parse(readFileSync(join(folder, 'commits.json'), 'utf8'))
  const read = (path: string) => (existsSync(path) ? readFileSync(path) : undefined)
  return commits.map(({ hash, paths }) => ({
    hash,
    before: new Map(paths.map((path, index) => [path, read(join(folder, `${hash}-${index}`))])),
  }))
}

/** Deepens a shallow fetch until it has enough of them. */
async function findCommits(store: Store, { url, commit }: Origin, count: number, selects: (path: string) => boolean) {
  const found: string[] = []
  let examined = 0
  for (let depth = count + 1; ; depth += Math.max(count - found.length, depth >> 1)) {
    await fetchCommit(store, url, commit, depth)
    const chain = (await store.git('rev-list', '--first-parent', commit)).stdout.trim().split('\n')
    for (const hash of chain.slice(examined, -1)) {
      if ((await changesOf(store, `${hash}^`, hash)).some(({ path }) => selects(path))) found.push(hash)
      if (found.length === count) return found
    }
    if (chain.length < depth) return found
    examined = chain.length - 1
  }
}

// From a checkout, so that `.gitattributes` apply as they do to the source.
async function save(store: Store, pinned: string, hashes: readonly string[], into: string): Promise<void> {
  const checkout = temporaryFolder()
  try {
    const commits = []
    let later = pinned
    for (const hash of hashes) {
      const changes = await changesOf(store, `${hash}^`, later)
      later = `${hash}^`
      await store.git(`--work-tree=${checkout.path}`, 'read-tree', '--reset', '-u', later)
      for (const [index, { path, isAdded }] of changes.entries())
        if (!isAdded) copyFileSync(join(checkout.path, path), join(into, `${hash}-${index}`))
      commits.push({ hash, paths: changes.map(({ path }) => path) })
    }
    writeFileSync(join(into, 'commits.json'), JSON.stringify(commits))
  } finally {
    checkout.remove()
  }
}

/** Of the content of plain files: links, submodules and modes are not replayed. */
async function changesOf(store: Store, from: string, to: string): Promise<Change[]> {
  const { stdout } = await store.git('diff-tree', '-r', '-z', '--no-renames', from, to)
  return [...stdout.matchAll(/:(\d+) (\d+) (\w+) (\w+) (\w)\0([^\0]+)\0/g)]
    .filter(([, was = '', is = '', old, now]) => old !== now && [was, is].every((mode) => /^(100|000)/.test(mode)))
    .map(([, , , , , status, path = '']) => ({ path, isAdded: status === 'A' }))
}

import { mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { renameWithRetries } from '../../system/files/rename.js'
import { walkTree } from '../../system/files/tree.js'
import type { Changes } from './tree.js'

/** In seconds. The coarsest clock of a disk in use is FAT's. */
const TICK = 2
const HOUR = 3600

/** The files of a scratch copy, whose modification times are all set on purpose. */
export interface Folder {
  /** What it held when it was opened. */
  paths: string[]
  edit(changes: Changes, keepsMtime: boolean): void
}

/** Turns a copy of a source into one of its trees. `inReverse` writes its files again, the last one first. */
export function prepareFolder(root: string, changes: Changes, inReverse: boolean): Folder {
  apply(root, changes, () => 0)
  const entries = [...walkTree(root, ({ entry }) => entry.name === 'node_modules')].filter(({ entry }) => !entry.isDirectory())
  const files = entries.flatMap(({ entry, path }) => (entry.isFile() ? path : [])).sort()
  // Well in the past, so that no tool takes a file for one that may still be changing.
  const oldest = now() - HOUR - files.length
  for (const [index, path] of (inReverse ? files.toReversed() : files).entries()) {
    if (inReverse) save(root, path, readFileSync(join(root, path)), oldest + index)
    else utimesSync(join(root, path), oldest + index, oldest + index)
  }
  let clock = 0
  return {
    paths: entries.map(({ path }) => path),
    edit(more, keepsMtime) {
      // Later than the tool's last run and than the last edit, even for a tool that counts whole seconds.
      clock = Math.max(clock, now()) + TICK
      apply(root, more, (path) => (keepsMtime ? Math.round(statSync(join(root, path)).mtimeMs / 1000) : clock))
    },
  }
}

// Deletions go first: a commit may put a file where a folder was.
function apply(root: string, changes: Changes, mtimeOf: (path: string) => number): void {
  for (const [path, content] of changes) if (!content) remove(root, path)
  for (const [path, content] of changes) if (content) save(root, path, content, mtimeOf(path))
}

/** By a rename, as editors save. After a write in place that keeps size and mtime, git sees the change only at times. */
function save(root: string, path: string, content: Buffer, mtime: number): void {
  const [target, draft] = [join(root, path), `${root}.draft`]
  mkdirSync(dirname(target), { recursive: true })
  writeFileSync(draft, content, { mode: statSync(target, { throwIfNoEntry: false })?.mode })
  utimesSync(draft, mtime, mtime)
  renameWithRetries(draft, target)
}

/** As git does, it leaves no empty folder. */
function remove(root: string, path: string): void {
  if (!statSync(join(root, path), { throwIfNoEntry: false })) return
  rmSync(join(root, path))
  for (let folder = dirname(join(root, path)); folder !== root && readdirSync(folder).length === 0; folder = dirname(folder))
    rmdirSync(folder)
}

function now(): number {
  return Math.floor(Date.now() / 1000)
}

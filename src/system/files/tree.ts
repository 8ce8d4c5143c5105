import { type Dirent, readdirSync } from 'node:fs'
import { join } from 'node:path'

export interface TreeEntry {
  /** Relative to the root, with `/`. */
  path: string
  absolutePath: string
  entry: Dirent
}

/** Everything under a folder, parents first. Links are listed and never followed. */
export function* walkTree(folder: string, leaveOut?: (item: TreeEntry) => boolean, prefix = ''): Generator<TreeEntry> {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const item = { path: prefix + entry.name, absolutePath: join(folder, entry.name), entry }
    if (leaveOut?.(item)) continue
    yield item
    if (entry.isDirectory()) yield* walkTree(item.absolutePath, leaveOut, `${item.path}/`)
  }
}

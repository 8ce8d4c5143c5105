import { lstatSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { sortedBy } from '../../model/order.js'
import { digest, sha256 } from '../../system/files/hash.js'

/** By path, a file's new content, or undefined where it is deleted. */
export type Changes = ReadonlyMap<string, Buffer | undefined>

/** The files of a source at one moment. */
export interface Tree {
  /** The same for two trees with the same content, however they came about. */
  id: string
  /** The source's folder, which is only read. */
  root: string
  /** How it differs from the source. */
  changes: Changes
}

export function treeOf(root: string, changes: Changes = new Map()): Tree {
  const real = [...changes].filter(([path, content]) => !isSame(content, fileIn(root, path)))
  const id = digest(sortedBy(real, ([path]) => path).map(([path, content]) => [path, content && sha256(content)]))
  return { id, root, changes: new Map(real) }
}

export function edited({ root, changes }: Tree, more: Changes): Tree {
  return treeOf(root, new Map([...changes, ...more]))
}

export function contentOf({ root, changes }: Tree, path: string): Buffer | undefined {
  return changes.has(path) ? changes.get(path) : fileIn(root, path)
}

/** What turns one tree into another. */
export function changesBetween(from: Tree, to: Tree): Changes {
  const paths = [...new Set([...from.changes.keys(), ...to.changes.keys()])].sort()
  return new Map(
    paths.filter((path) => !isSame(contentOf(from, path), contentOf(to, path))).map((path) => [path, contentOf(to, path)]),
  )
}

// Links are never edited.
function fileIn(root: string, path: string): Buffer | undefined {
  try {
    return lstatSync(join(root, path)).isFile() ? readFileSync(join(root, path)) : undefined
  } catch {
    return undefined
  }
}

function isSame(a: Buffer | undefined, b: Buffer | undefined): boolean {
  return a && b ? a.equals(b) : a === b
}

import { statSync } from 'node:fs'
import { dirname, join, relative, resolve, sep } from 'node:path'
import { digest, sha256 } from '../../../system/files/hash.js'
import { clean, readText } from '../../../system/files/text.js'
import { toPosix } from '../../../system/paths.js'
import { type Scan, scan } from './scan.js'

/** A file as it was when first read. protoc is given this text, so a later save cannot put a result under the wrong key. */
export interface Proto extends Scan {
  text: string
  hash: string
}

/** A corpus file, with all that protoc reads for it. */
export interface Input {
  /** From the source's root. */
  path: string
  proto: Proto
  /** Where its imports are looked up, in order. */
  roots: string[]
  /** Direct or not, by name, in the order in which protoc builds them. Undefined where they cannot be known. */
  imports: Imports | undefined
}

/** A missing import is there too, as `undefined`. */
export type Imports = Map<string, Proto | undefined>

export interface Roots {
  /** From the source's root. By default, every folder from there down to the file. */
  importRoots: string[] | undefined
  wellKnownRoot: string | undefined
}

// Files share most of their imports, so each path is looked at once in a run.
const protos = new Map<string, Proto | undefined>()

/** Throws where the file itself cannot be read. */
export function readInput(absolutePath: string, root: string, { importRoots, wellKnownRoot }: Roots): Input {
  const proto = protos.get(absolutePath) ?? readProto(absolutePath)
  protos.set(absolutePath, proto)
  const roots = importRoots?.map((each) => resolve(root, each)) ?? foldersAbove(absolutePath, root)
  if (wellKnownRoot) roots.push(wellKnownRoot)
  return { path: toPosix(relative(root, absolutePath)).normalize('NFC'), proto, roots, imports: importsOf(proto, roots) }
}

/** It changes with the file, and when an import changes, comes, goes or is shadowed. */
export function cacheKeyOf({ path, proto, imports }: Input): string | undefined {
  return imports && digest([path, proto.hash, [...imports].map(([name, imported]) => [name, imported?.hash ?? 'missing'])], 32)
}

function foldersAbove(absolutePath: string, root: string): string[] {
  const steps = relative(root, dirname(absolutePath)).split(sep).filter(Boolean)
  return [root, ...steps.map((_, index) => join(root, ...steps.slice(0, index + 1)))]
}

function importsOf(proto: Proto, roots: readonly string[]): Imports | undefined {
  const imports: Imports = new Map()
  const seen = new Set<string>()
  const visit = (importer: Proto) => {
    if (!importer.imports) throw new Error('an import is not a plain path')
    for (const name of importer.imports) {
      if (seen.has(name)) continue
      seen.add(name)
      const imported = findImport(name, roots)
      if (imported) visit(imported)
      imports.set(name, imported)
    }
  }
  try {
    visit(proto)
    return imports
  } catch {
    // protoc is left to find them, and to say what is wrong.
    return undefined
  }
}

function findImport(name: string, roots: readonly string[]): Proto | undefined {
  for (const root of roots) {
    const path = join(root, name)
    if (!protos.has(path)) protos.set(path, readIfPresent(path))
    const proto = protos.get(path)
    if (proto) return proto
  }
  return undefined
}

function readIfPresent(path: string): Proto | undefined {
  const stats = statSync(path, { throwIfNoEntry: false })
  if (stats && !stats.isFile()) throw new Error(`${path} is not a file`)
  return stats && readProto(path)
}

function readProto(path: string): Proto {
  const text = clean(readText(path))
  return { text, hash: sha256(text), ...scan(text) }
}

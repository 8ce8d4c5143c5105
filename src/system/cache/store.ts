import { randomUUID } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { codeOf, messageOf, RecallError } from '../../model/errors.js'
import { sha256, sha256OfFile } from '../files/hash.js'
import { renameWithRetries } from '../files/rename.js'
import { walkTree } from '../files/tree.js'
import { temporaryFolder } from '../process/cleanup.js'

type Seal = [path: string, size: number, modified: number, hash: string][]

const REMEDY = 'Set RECALL_CACHE_DIR to a folder that can be written.'

/** Undefined when the entry is missing or fails its checksum. */
export function readCached<Value>(path: string): Value | undefined {
  try {
    const bytes = readFileSync(path)
    markUsed(path)
    const body = bytes.subarray(65)
    return bytes.toString('latin1', 0, 64) === sha256(body) ? (JSON.parse(body.toString('utf8')) as Value) : undefined
  } catch {
    return undefined
  }
}

// Pruning goes by this time. A cache that cannot be written is still read.
function markUsed(path: string): void {
  try {
    utimesSync(path, new Date(), new Date())
  } catch {}
}

/** An entry that cannot be written costs time on the next run and nothing else. `warn` hears why. */
export function writeCached(path: string, value: unknown, warn?: (text: string) => void): void {
  const temporary = `${path}.${randomUUID()}.tmp`
  try {
    mkdirSync(dirname(path), { recursive: true })
    writeChecked(temporary, value)
    renameWithRetries(temporary, path)
  } catch (error) {
    if (existsSync(temporary)) rmSync(temporary, { force: true })
    warn?.(`The cache is off, since ${dirname(path)} cannot be written (${codeOf(error) ?? messageOf(error)}). ${REMEDY}`)
  }
}

/**
 * Returns a folder that `build` filled, building it only if the cache has no intact copy under `key`.
 * It appears by one rename, so an interrupted build or a second worker never sees half of it.
 */
export async function cachedFolder(cacheDir: string, key: string, build: (folder: string) => Promise<void>): Promise<string> {
  const entry = join(cacheDir, key)
  if (isIntact(entry)) return join(entry, 'files')
  const staging = stagingFolder(dirname(entry))
  try {
    const files = join(staging.path, 'files')
    mkdirSync(files)
    await build(files)
    writeChecked(join(staging.path, 'seal'), seal(files))
    if (!publish(staging.path, entry)) {
      rmSync(entry, { recursive: true, force: true })
      if (!publish(staging.path, entry))
        throw new RecallError(`Cannot replace the cache entry ${entry}. Delete it and run again.`)
    }
  } finally {
    staging.remove()
  }
  return join(entry, 'files')
}

function stagingFolder(parent: string) {
  try {
    mkdirSync(parent, { recursive: true })
    return temporaryFolder(parent)
  } catch (error) {
    throw new RecallError(`Cannot write to the cache: ${messageOf(error)}. ${REMEDY}`)
  }
}

function publish(staged: string, entry: string): boolean {
  try {
    renameWithRetries(staged, entry)
    return true
  } catch {
    // Another worker may have won the race with the same content.
    return isIntact(entry)
  }
}

function writeChecked(path: string, value: unknown): void {
  const body = JSON.stringify(value)
  writeFileSync(path, `${sha256(body)}\n${body}`)
}

function regularFiles(folder: string) {
  return [...walkTree(folder)].filter(({ entry }) => entry.isFile())
}

function seal(folder: string): Seal {
  return regularFiles(folder).map(({ path, absolutePath }) => {
    const { size, mtimeMs } = statSync(absolutePath)
    return [path, size, mtimeMs, sha256OfFile(absolutePath)]
  })
}

// Contents are read only where the time differs, as it does after a CI cache is restored.
function isIntact(entry: string): boolean {
  const sealed = readCached<Seal>(join(entry, 'seal'))
  const folder = join(entry, 'files')
  try {
    return (
      sealed?.length === regularFiles(folder).length &&
      sealed.every(([path, size, modified, hash]) => {
        const now = statSync(join(folder, path))
        return now.size === size && (now.mtimeMs === modified || sha256OfFile(join(folder, path)) === hash)
      })
    )
  } catch {
    return false
  }
}

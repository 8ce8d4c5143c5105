import { type Dirent, existsSync, readdirSync, realpathSync, statSync } from 'node:fs'
import { join, posix, resolve } from 'node:path'
import glob, { type Entry } from 'fast-glob'
import picomatch from 'picomatch'
import { codeOf, messageOf, RecallError } from '../model/errors.js'
import { isInside } from '../system/paths.js'
import { type Ignored, ignoredIn } from './ignored.js'
import type { Source } from './source.js'

export interface Selection {
  paths: string[]
  /** What `include` names, by name or extension, and none of the reference's patterns matches. */
  notRead: string[]
  /** Globs that do not do what they seem to. */
  warnings: string[]
  /** The absolute paths of what git ignores there. */
  ignored: ReadonlySet<string> | undefined
}

const ALWAYS_EXCLUDED = ['**/node_modules/**', '**/.git/**']

/** The files of a source that also match one of `patterns`. Selecting none is an error. */
export function selectPaths(source: Source, root: string, patterns: readonly string[], cacheDir: string): Selection {
  const ignored = source.local ? ignoredIn(root, spellings(source.include)) : undefined
  const list = (include: string[], exclude: string[]) => listFiles(source.name, root, include, exclude, ignored)
  const included = list(source.include, source.exclude)
  const inLanguage = picomatch([...patterns], { dot: true })
  const holdsCache = isInside(root, cacheDir)
  const isCached = ({ path }: Entry) => holdsCache && isInside(cacheDir, join(root, path))
  const isFileInside = insideTest(root)
  const paths = included
    .filter((entry) => inLanguage(entry.path) && isFileInside(entry) && !isCached(entry))
    .map(({ path }) => path)
  const warnings = [
    ...(ignored?.warnings ?? []),
    ...source.include.flatMap((each) => literalPathWarning('include', each, root, list) ?? []),
    ...source.exclude.flatMap((each) => literalPathWarning('exclude', each, root, list) ?? []),
  ]
  if (paths.length === 0) throw nothingSelected(source, root, patterns, included.length, warnings, ignored)
  const isNamed = picomatch(spellings(source.include.filter(namesFiles)), { dot: true })
  const notRead = included.filter((entry) => isNamed(entry.path) && !inLanguage(entry.path) && !isCached(entry))
  return { paths, notRead: notRead.map(({ path }) => path.normalize('NFC')).sort(), warnings, ignored: ignored?.paths }
}

function listFiles(
  sourceName: string,
  root: string,
  include: string[],
  exclude: string[],
  ignored: Ignored | undefined,
): Entry[] {
  const ignore = [...widen(exclude), ...ALWAYS_EXCLUDED]
  const options = { cwd: root, ignore, dot: true, followSymbolicLinks: false, onlyFiles: false, objectMode: true } as const
  const read = (folder: string) => (ignored ? unignoredEntriesOf(resolve(folder), ignored) : entriesOf(folder))
  try {
    const entries = glob.sync(widen(include), { ...options, fs: { readdirSync: read as unknown as typeof readdirSync } })
    return entries.filter(({ dirent }) => !dirent.isDirectory())
  } catch (error) {
    throw new RecallError(
      `The source ${sourceName} cannot be listed: ${messageOf(error)}. Correct its \`include\` or \`exclude\`.`,
    )
  }
}

/** Whether a source's globs select a path, which need not be on the disk. */
export function selectorOf({ include, exclude }: Source): (path: string) => boolean {
  const negated = include.flatMap((each) => (/^!(?!\()/.test(each) ? each.slice(1) : []))
  const wanted = include.filter((each) => !negated.includes(each.slice(1)))
  const matches = picomatch(widen(wanted), { dot: true, ignore: [...widen([...exclude, ...negated]), ...ALWAYS_EXCLUDED] })
  return (path) => matches(path)
}

/** A folder's name stands for what it holds. */
function widen(globs: string[]): string[] {
  return spellings(globs.flatMap((each) => (each.endsWith('*') ? [each] : [each, `${each}/**`])))
}

/** An accent matches however the disk spells it. */
function spellings(globs: string[]): string[] {
  return [...new Set(globs.flatMap((each) => [each.normalize('NFC'), each.normalize('NFD')]))]
}

/** `*.rake` and `bin/setup` name files. `src/**` only says where to look, and `!…` only takes away. */
function namesFiles(pattern: string): boolean {
  return !pattern.startsWith('!') && !/(^|\/)[*.]+$/.test(pattern)
}

/** `(group)/**` means the folder `group`. That is a surprise where a folder is called `(group)`. */
function literalPathWarning(
  option: 'include' | 'exclude',
  pattern: string,
  root: string,
  list: (include: string[], exclude: string[]) => Entry[],
): string | undefined {
  if (!/[()[\]{}]/.test(pattern) || pattern.includes('\\')) return undefined
  const literal = pattern.replace(/[()[\]{}]/g, '\\$&')
  if (!pattern.includes('*') && !existsSync(join(root, pattern))) return undefined
  const matched = new Set(list([pattern], []).map(({ path }) => path))
  const [missed] = list([literal], [])
    .map(({ path }) => path)
    .filter((path) => !matched.has(path))
    .sort()
  if (missed === undefined) return undefined
  return `The \`${option}\` glob ${JSON.stringify(pattern)} does not match ${missed}, since brackets are special in a glob. To mean that path, write ${JSON.stringify(literal)}.`
}

function nothingSelected(
  source: Source,
  root: string,
  patterns: readonly string[],
  included: number,
  warnings: string[],
  ignored: Ignored | undefined,
): RecallError {
  const exclude = source.exclude.length > 0 ? `, exclude ${JSON.stringify(source.exclude)}` : ''
  const cause = included > 0 ? `none of its ${included} files matches ${patterns.join(', ')}` : `nothing in ${root} matches`
  const ofIgnored = ignored?.paths.size ? ' What git ignores is left out, unless an `include` glob starts in it.' : ''
  const remedy = warnings.join(' ') || `Correct its path or its globs.${ofIgnored}`
  const message = `The source ${source.name} selects no file: ${cause} (include ${JSON.stringify(source.include)}${exclude}). ${remedy}`
  return Object.assign(new RecallError(message), { code: 'NOTHING_SELECTED' })
}

// A glob that names a file is also tried as a folder, and the glob library would throw on that.
function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
  } catch (error) {
    if (codeOf(error) === 'ENOTDIR') return []
    throw error
  }
}

function unignoredEntriesOf(folder: string, ignored: Ignored): Dirent[] {
  const entries = entriesOf(folder)
  if (entries.some(({ name }) => name === '.git')) ignored.enter(folder)
  return ignored.paths.size > 0 ? entries.filter(({ name }) => !ignored.paths.has(join(folder, name))) : entries
}

// Folders are resolved too, since a glob can name a linked folder outright.
function insideTest(root: string): (entry: Entry) => boolean {
  const folders = new Map<string, boolean>()
  return ({ path, dirent }) => {
    try {
      if (!dirent.isFile()) {
        const target = realpathSync.native(join(root, path))
        return isInside(root, target) && statSync(target).isFile()
      }
      const folder = posix.dirname(path)
      const inside = folders.get(folder) ?? isInside(root, realpathSync.native(join(root, folder)))
      folders.set(folder, inside)
      return inside
    } catch {
      // A dangling link is no file.
      return false
    }
  }
}

import { type Dirent, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { join, posix, relative } from 'node:path'
import type { Entry } from 'fast-glob'
import { codeOf, messageOf, RecallError } from '../model/errors.js'
import { type Measurement, SCORING_REVISION } from '../model/measurement.js'
import type { Metrics } from '../model/metric.js'
import { sortedBy } from '../model/order.js'
import { type RunContext, yieldToEventLoop } from '../system/context.js'
import { digest, sha256 } from '../system/hash.js'
import { LIMITS, mebibytes } from '../system/limits.js'
import { isInside, toPosix } from '../system/paths.js'
import type { Source } from './source.js'

export interface CorpusFile {
  /** From the source's root, with `/`, in NFC. */
  path: string
  absolutePath: string
  bytes: number
  /** Of the exact bytes. */
  hash: string
  /** Its `ctimeMs`, where that is so long ago that any later save gives another. */
  changed?: number
  /** Why it could not be read. */
  unreadable?: string
}

export interface LoadedSource {
  name: string
  root: string
  version: string
  /** The selected files, sorted by path. */
  files: CorpusFile[]
  /** By path, a short hash that line endings do not change. Unset on a source that was made from another. */
  hashes?: Record<string, string>
}

export interface Corpus {
  version: string
  sources: LoadedSource[]
  /** Set where the profile chose the content. */
  profile?: string
}

// FAT keeps times to two seconds.
const COARSEST_CLOCK_MS = 2500

const SHORT_HASH_LENGTH = 10

/** Finds each source, and selects its files that also match one of `patterns`. Selecting none is an error. */
export async function loadCorpus(sources: readonly Source[], patterns: readonly string[], context: RunContext): Promise<Corpus> {
  const loaded = await Promise.all(sources.map((source) => loadSource(source, patterns, context)))
  const version = digest(sortedBy(loaded, ({ name }) => name).map((source) => source.version))
  return { version, sources: loaded, ...(sources.some(({ profiled }) => profiled) && { profile: context.profile }) }
}

/** What a Score was measured on, and by which revision of our scoring. */
export function describeCorpus(
  corpus: Corpus,
  metricsOf?: (source: LoadedSource) => Metrics,
): Pick<Measurement, 'corpus' | 'profile' | 'scoring'> {
  const sources = corpus.sources.map((source) => ({
    name: source.name,
    version: source.version,
    files: source.files.length,
    ...(metricsOf && { metrics: metricsOf(source) }),
    ...(source.hashes && { hashes: source.hashes }),
  }))
  const { profile, version } = corpus
  return { ...(profile && { profile }), corpus: { version, sources }, scoring: SCORING_REVISION }
}

/** A file's path from its source's root as the disk spells it, which may not be NFC. Give a tool this one to open. */
export function diskPath(source: Pick<LoadedSource, 'root'>, file: CorpusFile): string {
  return toPosix(relative(source.root, file.absolutePath))
}

async function loadSource(source: Source, patterns: readonly string[], context: RunContext): Promise<LoadedSource> {
  const root = realpathSync.native(await source.locate(context))
  const paths = await selectPaths(source, root, patterns, context)
  if (paths.length > LIMITS.filesInSource) {
    throw new RecallError(
      `The source ${source.name} selects ${paths.length} files; the limit is ${LIMITS.filesInSource}. Narrow its \`include\`.`,
    )
  }
  const files: CorpusFile[] = []
  const contents: string[] = []
  const hashes = new Map<string, string>()
  for (const path of sortedBy(paths, (each) => each.normalize('NFC'))) {
    await yieldToEventLoop(context.signal)
    const { file, content } = readFile(source.name, root, path)
    const twin = files.at(-1)
    if (twin?.path === file.path) {
      // A disk that equates the two spellings shows one file under both.
      if (statSync(twin.absolutePath).ino === statSync(file.absolutePath).ino) continue
      throw new RecallError(
        `The source ${source.name} has two files named ${file.path}, one in NFC and one in NFD. Rename one, or \`exclude\` both.`,
      )
    }
    files.push(file)
    contents.push(file.path, content)
    hashes.set(file.path, content.slice(0, SHORT_HASH_LENGTH))
  }
  return { name: source.name, root, version: digest(contents), files, hashes: Object.fromEntries(hashes) }
}

async function selectPaths(source: Source, root: string, patterns: readonly string[], context: RunContext): Promise<string[]> {
  const [{ default: glob }, { default: picomatch }] = await Promise.all([import('fast-glob'), import('picomatch')])
  // A folder's name stands for what it holds, and an accent matches however the disk spells it.
  const widen = (globs: string[]) => [
    ...new Set(
      globs
        .flatMap((each) => (each.endsWith('*') ? [each] : [each, `${each}/**`]))
        .flatMap((each) => [each.normalize('NFC'), each.normalize('NFD')]),
    ),
  ]
  const ignore = [...widen(source.exclude), '**/node_modules/**', '**/.git/**']
  const options = { cwd: root, ignore, dot: true, followSymbolicLinks: false, onlyFiles: false, objectMode: true } as const
  const inLanguage = picomatch([...patterns], { dot: true })
  let entries: Entry[]
  try {
    entries = glob.sync(widen(source.include), { ...options, fs: { readdirSync: entriesOf as unknown as typeof readdirSync } })
  } catch (error) {
    throw new RecallError(
      `The source ${source.name} cannot be listed: ${messageOf(error)}. Correct its \`include\` or \`exclude\`.`,
    )
  }
  const included = entries.filter(({ dirent }) => !dirent.isDirectory())
  const cacheInside = isInside(root, context.cacheDir)
  const isFileInside = insideTest(root)
  const selected = included
    .filter((entry) => inLanguage(entry.path) && isFileInside(entry))
    .map(({ path }) => path)
    .filter((path) => !(cacheInside && isInside(context.cacheDir, join(root, path))))
  if (selected.length > 0) return selected
  const globs = `include ${JSON.stringify(source.include)}${source.exclude.length > 0 ? `, exclude ${JSON.stringify(source.exclude)}` : ''}`
  const cause =
    included.length > 0 ? `none of its ${included.length} files matches ${patterns.join(', ')}` : `nothing in ${root} matches`
  throw new RecallError(`The source ${source.name} selects no file: ${cause} (${globs}). Correct its path or its globs.`)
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

function readFile(source: string, root: string, path: string): { file: CorpusFile; content: string } {
  const place = { path: path.normalize('NFC'), absolutePath: join(root, path) }
  const { size = 0, ctimeMs = Date.now() } = statSync(place.absolutePath, { throwIfNoEntry: false }) ?? {}
  if (size > LIMITS.fileBytes) {
    throw new RecallError(
      `${path} in ${source} is ${mebibytes(size)}; the limit is ${mebibytes(LIMITS.fileBytes)}. Add it to the source's \`exclude\`.`,
    )
  }
  try {
    const bytes = readFileSync(place.absolutePath)
    const hash = sha256(bytes)
    const content = bytes.includes(13) ? sha256(Buffer.from(bytes.toString('latin1').replace(/\r\n?/g, '\n'), 'latin1')) : hash
    return {
      file: { ...place, bytes: size, hash, ...(Date.now() - ctimeMs > COARSEST_CLOCK_MS && { changed: ctimeMs }) },
      content,
    }
  } catch (error) {
    return { file: { ...place, bytes: 0, hash: '', unreadable: messageOf(error).replace(place.absolutePath, path) }, content: '' }
  }
}

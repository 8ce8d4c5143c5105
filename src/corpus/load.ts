import { readFileSync, realpathSync, statSync } from 'node:fs'
import { join, relative } from 'node:path'
import { messageOf, RecallError } from '../model/errors.js'
import { type Measurement, SCORING_REVISION } from '../model/measurement.js'
import type { Metrics } from '../model/metric.js'
import { sortedBy } from '../model/order.js'
import { type RunContext, yieldToEventLoop } from '../system/context.js'
import { digest, sha256 } from '../system/files/hash.js'
import { LIMITS, mebibytes } from '../system/limits.js'
import { toPosix } from '../system/paths.js'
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
  /** What `include` names and the reference does not read. */
  notRead?: string[]
  /** About a selection that is not what it seems to be. */
  warnings?: string[]
  /** The absolute paths of the files and folders in it that git ignores. */
  ignored?: ReadonlySet<string>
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
  const names = loaded.map(({ name }) => name)
  const twice = names.find((name, index) => names.indexOf(name) !== index)
  // A checkout's name is known only now.
  if (twice) throw new RecallError(`Two sources are both named ${JSON.stringify(twice)}. Give one a \`name\` option.`)
  const version = digest(sortedBy(loaded, ({ name }) => name).map((source) => source.version))
  return { version, sources: loaded, ...(sources.some(({ profiled }) => profiled) && { profile: context.profile }) }
}

/** What a Score was measured on, and by which revision of our scoring. */
export function describeCorpus(
  corpus: Corpus,
  metricsOf?: (source: LoadedSource) => Metrics,
): Pick<Measurement, 'corpus' | 'profile' | 'scoring' | 'roots'> {
  const sources = corpus.sources.map((source) => ({
    name: source.name,
    version: source.version,
    files: source.files.length,
    ...(source.notRead?.length && { notRead: source.notRead }),
    ...(source.warnings?.length && { warnings: source.warnings }),
    ...(metricsOf && { metrics: metricsOf(source) }),
    ...(source.hashes && { hashes: source.hashes }),
  }))
  const { profile, version } = corpus
  const roots = Object.fromEntries(corpus.sources.map(({ name, root }) => [name, root]))
  return { ...(profile && { profile }), roots, corpus: { version, sources }, scoring: SCORING_REVISION }
}

/** A file's path from its source's root as the disk spells it, which may not be NFC. Give a tool this one to open. */
export function diskPath(source: Pick<LoadedSource, 'root'>, file: CorpusFile): string {
  return toPosix(relative(source.root, file.absolutePath))
}

async function loadSource(source: Source, patterns: readonly string[], context: RunContext): Promise<LoadedSource> {
  const root = realpathSync.native(await source.locate(context))
  const { selectPaths } = await import('./select.js')
  const { paths, notRead, warnings, ignored } = selectPaths(source, root, patterns, context.cacheDir)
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
  const name = source.nameIn?.(context.root) ?? source.name
  context.onSource?.({ name, root, files, generated: source.generated })
  return { name, root, version: digest(contents), files, hashes: Object.fromEntries(hashes), notRead, warnings, ignored }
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

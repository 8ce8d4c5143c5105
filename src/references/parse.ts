import { readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import type { CorpusFile, LoadedSource } from '../corpus/load.js'
import { isUnmeasured, messageOf, Unmeasured } from '../model/errors.js'
import { validate } from '../model/validate.js'
import { readCached, writeCached } from '../system/cache/store.js'
import { type RunContext, yieldToEventLoop } from '../system/context.js'
import { digest, sha256 } from '../system/files/hash.js'
import { clean, readText } from '../system/files/text.js'
import { adaptersVersion } from './catalog.js'
import type { InProcess, Parsed, Parser, Reference, RejectionReason } from './contract.js'

type Cache = [path: string, entry: [hash: string, parsed: Parsed]][]
type Deliver = (file: CorpusFile, answer: unknown) => void

// In parts, a tool can start on the first files while the rest are read, and no text is larger than all else in memory.
const FILES_IN_A_PART = 100

const identitySchema = z.object({
  name: z.string().min(1),
  version: z.string().regex(/^\d/, 'expected a version that starts with a number, since floors are keyed by it'),
  tier: z.enum(['own', 'de-facto', 'third-party']),
})

export async function loadParser(reference: Reference, context: RunContext): Promise<Parser> {
  const parser = await reference.load(context)
  if (parser && 'unmeasured' in parser) throw new Unmeasured(parser.unmeasured)
  validate(identitySchema, parser, `The ${reference.language} reference's load()`)
  return parser
}

/** Parses a source, from the cache where it can. `onFile` hears of each file as soon as it is known. */
export async function parseSource(
  reference: Reference,
  parser: Parser,
  source: LoadedSource,
  context: RunContext,
  onFile?: (file: CorpusFile, parsed: Parsed) => void,
): Promise<Map<string, Parsed>> {
  const entry = parser.cacheKey === undefined ? undefined : cacheFile(reference, parser, source, context)
  const cachesItself = 'batch' in parser && parser.batch.cachesItself
  const cachePath = cachesItself ? undefined : entry
  const results = new Map<string, Parsed>()
  const record = (file: CorpusFile, parsed: Parsed) => {
    results.set(file.path, parsed)
    onFile?.(file, parsed)
  }
  for (const file of source.files) if (file.unreadable) record(file, { error: file.unreadable, reason: 'unreadable' })
  const files = new Map(source.files.map((file) => [file.path, file]))
  const cache = new Map<string, Cache[number][1]>()
  for (const part of cachePath ? readParts(cachePath) : []) {
    for (const [path, [hash, parsed]] of part) {
      const file = files.get(path)
      cache.set(path, [hash, parsed])
      if (file?.hash === hash && !results.has(path)) record(file, parsed)
    }
    await yieldToEventLoop(context.signal)
  }
  const unknown = source.files.filter(({ path }) => !results.has(path))
  if (unknown.length === 0) return results
  const { checkAnswer } = await import('./check-answer.js')
  const deliver: Deliver = (file, answer) => {
    const parsed = checkAnswer(reference, file, answer)
    // A crash or a failed read may be the machine's doing, so it is tried again next time.
    const lasting = !('error' in parsed) || parsed.reason === 'syntax error'
    if (cachePath && lasting && isUnchanged(file)) cache.set(file.path, [file.hash, parsed])
    record(file, parsed)
    context.progress(`${parser.name} has read ${results.size} of ${source.files.length} files of ${source.name}`)
  }
  if ('batch' in parser) {
    const env = {
      ...parser.batch.env,
      RECALL_SOURCE_ROOT: source.root,
      ...(cachesItself && { RECALL_CACHE_PREFIX: entry ?? '' }),
    }
    await (await import('./batch.js')).runBatch({ ...parser.batch, env }, unknown, context, deliver)
  } else await runInProcess(parser, unknown, source.root, context, deliver)
  if (cachePath) writeParts(cachePath, [...cache], context)
  return results
}

/** Call it once, after the last source. */
export async function closeParser(parser: Parser): Promise<void> {
  if ('close' in parser) await parser.close?.()
}

async function runInProcess(parser: InProcess, files: CorpusFile[], root: string, { signal }: RunContext, deliver: Deliver) {
  for (const file of files) {
    await yieldToEventLoop(signal)
    const { path, absolutePath } = file
    let answer: unknown
    let reason: RejectionReason = 'unreadable'
    try {
      const source = clean(readText(absolutePath))
      reason = 'parser crashed'
      answer = await parser.parse({ source, path, absolutePath, root })
    } catch (error) {
      if (isUnmeasured(error)) throw error
      signal.throwIfAborted()
      answer = { error: messageOf(error), reason }
    }
    deliver(file, answer)
  }
}

// A file that was saved while it waited would leave its new definitions under its old hash.
function isUnchanged({ absolutePath, hash, changed }: CorpusFile): boolean {
  try {
    return statSync(absolutePath).ctimeMs === changed || sha256(readFileSync(absolutePath)) === hash
  } catch {
    return false
  }
}

function cacheFile(reference: Reference, parser: Parser, source: LoadedSource, context: RunContext): string {
  const key = digest([adaptersVersion(), reference.language, parser.name, parser.version, parser.cacheKey, source.name], 24)
  return join(context.cacheDir, 'parsed', key)
}

function* readParts(path: string): Generator<Cache> {
  for (let index = 0; ; index++) {
    const part = readCached<Cache>(`${path}.${index}`)
    if (!part) return
    yield part
  }
}

function writeParts(path: string, cache: Cache, { warn }: RunContext): void {
  for (let start = 0; start < cache.length; start += FILES_IN_A_PART)
    writeCached(`${path}.${start / FILES_IN_A_PART}`, cache.slice(start, start + FILES_IN_A_PART), warn)
}

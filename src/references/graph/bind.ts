import { join } from 'node:path'
import glob from 'fast-glob'
import { diskPath, type LoadedSource } from '../../corpus/load.js'
import { RecallError } from '../../model/errors.js'
import type { Rejection } from '../../model/measurement.js'
import { validate } from '../../model/validate.js'
import { readCached, writeCached } from '../../system/cache/store.js'
import type { RunContext } from '../../system/context.js'
import { digest, sha256OfFile } from '../../system/files/hash.js'
import { isInside } from '../../system/paths.js'
import { adaptersVersion } from '../catalog.js'
import type { Binder, FileGraph, Import } from './contract.js'
import { fileGraphSchema, rejectedFileSchema } from './schema.js'

/** What the compiler saw in a source. Its paths are the corpus's, and its files are in the corpus's order. */
export interface BoundSource {
  files: FileGraph[]
  rejected: Rejection[]
}

/** Binds a source, or reads it from the cache. Any file can change what another means, so one key covers them all. */
export async function bindSource(
  language: string,
  binder: Binder,
  source: LoadedSource,
  context: RunContext,
): Promise<BoundSource> {
  const readable = source.files.filter((file) => !file.unreadable)
  const files = readable.map((file) => file.absolutePath)
  const others = otherInputs(binder, source, context)
  const bind = async () => checked(await binder.bind({ root: source.root, files, others, context }), source, language)
  if (binder.cacheKey === undefined) return bind()
  const keyOf = (selected: string[]) => digest([...selected, ...others.map(stamp)], 32)
  // Suites that select other files of a source, or another version of it, must not take turns at one entry.
  const selection = [source.name, source.root, source.files.map((file) => diskPath(source, file))]
  const identity = [adaptersVersion(), language, binder.name, binder.version, binder.cacheKey, selection]
  const cachePath = join(context.cacheDir, 'bound', digest(identity, 24))
  const key = keyOf(readable.map(({ absolutePath, hash }) => `${absolutePath} ${hash}`))
  const cached = readCached<{ key: string; bound: BoundSource }>(cachePath)
  if (cached?.key === key) return cached.bound
  context.progress(`${binder.name} is binding ${source.name}`)
  const bound = await bind()
  // A file that was saved meanwhile would leave its new graph under its old key.
  if (keyOf(files.map(stamp)) === key) writeCached(cachePath, { key, bound }, context.warn)
  return bound
}

function otherInputs({ inputs }: Binder, { root, files }: LoadedSource, { cacheDir }: RunContext): string[] {
  const selected = new Set(files.map((file) => file.absolutePath))
  const ignore = ['**/node_modules/**', '**/.git/**']
  const holdsCache = isInside(root, cacheDir)
  return glob
    .sync([...inputs], { cwd: root, ignore, dot: true, followSymbolicLinks: false, suppressErrors: true })
    .map((path) => join(root, path))
    .filter((path) => !selected.has(path) && !(holdsCache && isInside(cacheDir, path)))
    .sort()
}

function stamp(path: string): string {
  try {
    return `${path} ${sha256OfFile(path)}`
  } catch {
    return `${path} unreadable`
  }
}

function checked(answers: unknown[], source: LoadedSource, language: string): BoundSource {
  const subject = `The ${language} reference's graph of ${source.name}`
  const byFile = new Map(
    answers.map((answer) => {
      const isRejection = typeof answer === 'object' && answer !== null && 'error' in answer && answer.error
      const result = isRejection ? validate(rejectedFileSchema, answer, subject) : validate(fileGraphSchema, answer, subject)
      return [join(result.file), result]
    }),
  )
  const corpusPaths = new Map(source.files.map((file) => [file.absolutePath, file.path]))
  const bound: BoundSource = { files: [], rejected: [] }
  for (const { path, absolutePath, unreadable } of source.files) {
    const result = byFile.get(absolutePath)
    const place = { source: source.name, file: path }
    if (unreadable) bound.rejected.push({ ...place, reason: 'unreadable', message: unreadable })
    else if (!result) throw new RecallError(`${subject} has no answer for ${path}. Add it to the source's \`exclude\`.`)
    else if ('error' in result) {
      const message = result.error.replaceAll(absolutePath, path).trim().slice(0, 300)
      bound.rejected.push({ ...place, reason: result.reason ?? 'syntax error', message })
    } else bound.files.push({ ...result, file: path, imports: result.imports.map((each) => withCorpusPaths(each, corpusPaths)) })
  }
  return bound
}

function withCorpusPaths(imported: Import, corpusPaths: Map<string, string>): Import {
  const also = imported.also?.flatMap((path) => corpusPaths.get(join(path)) ?? [])
  if (typeof imported.to === 'string' || 'package' in imported.to) return { ...imported, also }
  const file = corpusPaths.get(join(imported.to.file))
  return { ...imported, also, to: file === undefined ? 'outside' : { file } }
}

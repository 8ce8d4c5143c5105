import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { RecallError } from '../../model/errors.js'
import { clean, readText } from '../../system/files/text.js'
import { LIMITS } from '../../system/limits.js'
import { isInside } from '../../system/paths.js'
import { temporaryFolder } from '../../system/process/cleanup.js'
import { timeLimit } from '../../system/process/debugger.js'
import type { BindJob } from './contract.js'

/** A job's files in a folder of their own, with no BOM and `\n` for every line ending. */
export interface Copy {
  root: string
  /** A folder around `root`, for what the compiler writes. */
  scratch: string
  /** Aborts when the run is cancelled, the time is up or the work is done. */
  signal: AbortSignal
  /** These three take a file's path in the source. */
  pathOf(file: string): string
  textOf(file: string): string
  write(file: string, text: string): void
  /** The source's path for one of the copy. Any other stays as it is. */
  original(path: string): string
}

/**
 * Lets a compiler work on a copy that holds the job's files and nothing else. So it meets none of the source's settings,
 * which can name programs for it to run, and whatever it writes is thrown away.
 */
export async function withCopy<Result>(job: BindJob, work: (copy: Copy) => Promise<Result>): Promise<Result> {
  const scratch = temporaryFolder()
  const root = join(scratch.path, 'source')
  const texts = new Map<string, string>()
  const ending = new AbortController()
  const tooSlow = `The reference's compiler did not finish in ${LIMITS.processMs / 1000} s. Narrow the source's \`include\`.`
  const timer = setTimeout(() => ending.abort(new RecallError(tooSlow)), timeLimit(LIMITS.processMs))
  const copy: Copy = {
    root,
    scratch: scratch.path,
    signal: AbortSignal.any([job.context.signal, ending.signal]),
    pathOf: (file) => join(root, relative(job.root, file)),
    textOf: (file) => texts.get(file) ?? '',
    write(file, text) {
      texts.set(file, text)
      mkdirSync(dirname(copy.pathOf(file)), { recursive: true })
      writeFileSync(copy.pathOf(file), text)
    },
    original: (path) => (isInside(root, path) ? join(job.root, relative(root, path)) : path),
  }
  try {
    for (const file of job.files) copy.write(file, clean(readText(file)))
    for (const file of job.others) copy.write(file, readIfPossible(file))
    return await work(copy)
  } catch (error) {
    copy.signal.throwIfAborted()
    throw error
  } finally {
    clearTimeout(timer)
    ending.abort()
    scratch.remove()
  }
}

// A file that is not selected only helps to bind, and what it would have bound is unresolved.
function readIfPossible(file: string): string {
  try {
    return clean(readText(file))
  } catch {
    return ''
  }
}

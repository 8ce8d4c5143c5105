import { realpathSync, statSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { isUnmeasured, messageOf, RecallError } from '../model/errors.js'
import { readCached, writeCached } from '../system/cache/store.js'
import type { RunContext } from '../system/context.js'
import { digest } from '../system/files/hash.js'
import { trackedFiles } from '../system/git.js'
import { run } from '../system/process/run.js'
import { buildsIn, runFolder } from '../system/process/run-folder.js'
import { pathWith } from '../system/process/search-paths.js'
import { turnsIn } from '../system/process/turns.js'

interface Build {
  startedAt: number
  failure?: string
}

const BUILD_MS = 3_600_000
/** Of each end of the output. Compilers differ in whether the cause comes first or last. */
const LINES_SHOWN = 40

/** Runs a build command, unless a worker has done so in this run. A failure is thrown to all that ask. */
export async function buildTool(words: readonly string[], context: RunContext, watchesRepository: boolean): Promise<void> {
  const { startedAt, failure } = await oncePerRun(words, context)
  if (watchesRepository && context.watching) {
    // A file that the build has written is none of its inputs.
    const isInput = (path: string) => {
      const stats = statSync(path, { throwIfNoEntry: false })
      return stats?.isFile() && stats.mtimeMs < startedAt
    }
    for (const path of trackedFiles(realpathSync.native(context.root)).filter(isInput)) context.watch(path)
  }
  if (failure) throw new RecallError(failure)
}

async function oncePerRun(words: readonly string[], context: RunContext): Promise<Build> {
  const folder = runFolder()
  if (!folder) return build(words, context)
  const record = join(buildsIn(folder), digest([context.root, words]))
  const progress = () => context.progress('waiting for a build')
  const buildFirst = async () => {
    const done = readCached<Build>(record) ?? (await build(words, context))
    writeCached(record, done)
    return done
  }
  return readCached<Build>(record) ?? turnsIn(join(folder, 'building'), { ...context, progress }).alone(buildFirst)
}

async function build(words: readonly string[], { root, signal, progress }: RunContext): Promise<Build> {
  const [program = '', ...args] = words
  const subject = `The build \`${words.join(' ')}\``
  const isBare = basename(program) === program
  const startedAt = Date.now()
  progress(`building with ${words.join(' ')}`)
  try {
    const options = { cwd: root, env: pathWith([join(root, 'node_modules', '.bin')]), signal, timeout: BUILD_MS, reject: false }
    const { exitCode, stdout, stderr } = await run(isBare ? program : resolve(root, program), args, options)
    if (exitCode === 0) return { startedAt }
    return { startedAt, failure: `${subject} exited with code ${exitCode}.\n${shortened(`${stdout}\n${stderr}`)}`.trim() }
  } catch (error) {
    signal.throwIfAborted()
    if (!isUnmeasured(error)) return { startedAt, failure: `${subject} failed: ${messageOf(error)}` }
    if (/^\S+$/.test(program) && isBare) throw error
    const remedy = 'A path starts at the Vitest root, and each argument is a string of its own.'
    return { startedAt, failure: `${subject} cannot start: there is no program ${JSON.stringify(program)}. ${remedy}` }
  }
}

function shortened(output: string): string {
  const lines = stripVTControlCharacters(output).trim().split(/\r?\n/)
  const excess = lines.length - 2 * LINES_SHOWN
  if (excess > 1) lines.splice(LINES_SHOWN, excess, `… ${excess} more lines`)
  return lines.join('\n')
}

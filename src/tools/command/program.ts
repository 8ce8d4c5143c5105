import { existsSync, statSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { type CorpusFile, diskPath } from '../../corpus/load.js'
import type { Definition } from '../../model/definition.js'
import { RecallError } from '../../model/errors.js'
import type { RunContext } from '../../system/context.js'
import { LIMITS } from '../../system/limits.js'
import { OverLimit } from '../../system/process/run.js'
import { searchPathsFrom } from '../../system/process/search-paths.js'
import { refuseMissingPath } from '../missing-path.js'
import { attempt, withWorkspace } from '../per-repo/repo.js'
import type { ExtractionJob, Listing } from '../population.js'
import { timeoutBudget } from '../timeouts.js'
import { corpusPath } from '../tool-path.js'

/** A program that takes files as its last arguments and prints their definitions. */
export interface Program {
  command: string
  args: readonly string[]
  env?: Record<string, string>
  /** For one run, in milliseconds. */
  timeout: number | undefined
  read(stdout: string): ProgramRecord[]
}

export type ProgramRecord = { file: string } & ({ definition: Definition } | { error: string })

const FILES_IN_A_RUN = 256
// Windows allows a command line 8,191 characters where it goes through cmd.exe.
const CHARACTERS_IN_A_RUN = process.platform === 'win32' ? 6000 : 64_000
// Each level of splitting waits out a hang once more, so there are few levels.
const PARTS = 16
const FAILURES_WITHOUT_SUCCESS = 20

/** Runs a program on many files at a time, in a scratch copy. A run that fails is split until one file is to blame. */
export function extractByProgram(program: Program, job: ExtractionJob): Promise<Map<string, Listing>> {
  const { source } = job
  return withWorkspace(source, job.context, job.arm, async ({ repo, context }) => {
    const listings = new Map<string, Listing>()
    const budget = timeoutBudget()
    const env = { ...program.env, ...searchPathsFrom(context.root, program.env ?? {}) }
    const options = { env, timeout: program.timeout ?? LIMITS.fileMs }
    let worked = false

    const refusal = () =>
      !worked && listings.size >= FAILURES_WITHOUT_SUCCESS
        ? { error: `not tried, since the tool failed on all of the first ${FAILURES_WITHOUT_SUCCESS} files` }
        : budget.refusal()

    const runOn = async (files: CorpusFile[]): Promise<void> => {
      context.progress(`the tool has read ${listings.size} of ${source.files.length} files of ${source.name}`)
      // A name that starts with one of these would be read as an option.
      const paths = files.map((file) => diskPath(source, file).replace(/^[-@+]/, './$&'))
      const refused = refusal()
      const exec = () =>
        repo.exec(program.command, [...program.args, ...paths], options).catch((error) => {
          if (error instanceof OverLimit && files.length === 1) budget.spend()
          throw error
        })
      const result = refused ?? (await attempt(exec, context))
      if ('answer' in result) {
        worked = true
        for (const entry of byFile(program, result.answer.stdout, files, repo.root)) listings.set(...entry)
      } else if (refused || files.length === 1) {
        // The copy's path differs in every run, and a report must not.
        for (const { path } of files) listings.set(path, { error: result.error.replaceAll(repo.root, '.') })
      } else {
        const size = Math.ceil(files.length / PARTS)
        for (let from = 0; from < files.length; from += size) await runOn(files.slice(from, from + size))
      }
    }

    for await (const files of inRuns(job.files)) await runOn(files)
    return listings
  })
}

/** A command line whose relative paths start at the Vitest root, though it runs in a scratch copy. Its files are watched. */
export function fromRoot(command: string, args: readonly string[], context: RunContext): { command: string; args: string[] } {
  // Else it would be a program that is not installed, and its tests would be skipped.
  if (/^[^\\/\s]+\s/.test(command) && !existsSync(resolve(context.root, command))) {
    const [program, ...rest] = command.trim().split(/\s+/)
    throw new RecallError(
      `There is no program ${JSON.stringify(command)}. No shell splits it, so give the program ${JSON.stringify(program)} and the arguments ${JSON.stringify([...rest, ...args])}.`,
    )
  }
  refuseMissingPath(command, context.root)
  const watched = (word: string) => {
    const path = resolve(context.root, word)
    if (path !== process.execPath) context.watch(path)
    return path
  }
  for (const path of pythonModulePaths(args, context.root)) context.watch(path)
  const namesFile = (word: string) => existsSync(resolve(context.root, word)) && statSync(resolve(context.root, word)).isFile()
  return {
    command: basename(command) === command ? command : watched(command),
    args: args.map((word) => (namesFile(word) ? watched(word) : word)),
  }
}

/** Where the project has the code of `-m tool.cli`: tool.py, or the folder tool. */
function pythonModulePaths(args: readonly string[], root: string): string[] {
  const name = args.includes('-m') ? args[args.indexOf('-m') + 1]?.split('.')[0] : undefined
  return name ? [join(root, name), join(root, `${name}.py`)].filter((path) => existsSync(path)) : []
}

async function* inRuns(files: AsyncIterable<CorpusFile>): AsyncGenerator<CorpusFile[]> {
  let run: CorpusFile[] = []
  let characters = 0
  for await (const file of files) {
    run.push(file)
    characters += file.path.length + 3
    if (run.length < FILES_IN_A_RUN && characters < CHARACTERS_IN_A_RUN) continue
    yield run
    run = []
    characters = 0
  }
  if (run.length > 0) yield run
}

function byFile(program: Program, stdout: string, files: CorpusFile[], root: string): Map<string, Listing> {
  const listings = new Map<string, { definitions: Definition[] } | { error: string }>(
    files.map(({ path }) => [path, { definitions: [] }]),
  )
  for (const record of program.read(stdout)) {
    const path = listings.has(record.file) ? record.file : corpusPath(record.file, root)
    const listing = listings.get(path)
    if (!listing) {
      // A program may say more than it was asked. A path that exists nowhere would make a zero that is not the tool's.
      if (existsSync(join(root, path)) || existsSync(resolve(root, record.file))) continue
      throw new RecallError(
        `${program.command} lists the file ${JSON.stringify(record.file)}, which is not in the source. ` +
          `Print each path as it was given, such as ${JSON.stringify(files[0]?.path)}.`,
      )
    }
    if ('error' in record) listings.set(path, { error: record.error })
    else if ('definitions' in listing) listing.definitions.push(record.definition)
  }
  return listings
}

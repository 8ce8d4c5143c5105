import { statSync } from 'node:fs'
import { isAbsolute, resolve } from 'node:path'
import { z } from 'zod'
import { diskPath, type LoadedSource } from '../../corpus/load.js'
import { type ScratchOptions, scratchCopy } from '../../corpus/scratch.js'
import { isRecallError, isUnmeasured } from '../../model/errors.js'
import { validate } from '../../model/validate.js'
import type { RunContext } from '../../system/context.js'
import { LIMITS } from '../../system/limits.js'
import { isInside } from '../../system/paths.js'
import { withDeadline } from '../../system/process/deadline.js'
import { run } from '../../system/process/run.js'
import { guardSearchPaths } from '../../system/process/search-paths.js'
import { refuseMissingPath } from '../missing-path.js'
import type { Arm, McpOptions, Repo, RepoPopulation } from '../population.js'
import { readyTool } from '../ready.js'
import { thrownOf, toolFailure } from '../tool-failure.js'

/** A scratch copy that is open for one population. */
export interface Workspace {
  repo: Repo
  /** What was copied. */
  source: LoadedSource
  /** The scratch HOME and PATH, for adapters that start a server. */
  env: Record<string, string>
  context: RunContext
  /** Puts a fresh copy at the same path. */
  reset(): Promise<void>
  /** Ends the population's processes and removes the copy. */
  close(): void
}

export type Attempt<Answer> = { answer: Answer } | { error: string }

const argumentsSchema = z.array(z.string(), 'expected an array of arguments: no shell splits a command line')

/** By default the copy lacks what git ignores, but for the installed packages that the code imports. */
export async function openWorkspace(
  source: LoadedSource,
  context: RunContext,
  arm?: Arm,
  {
    leaveOut = ({ entry, absolutePath }) => entry.name !== 'node_modules' && !!source.ignored?.has(absolutePath),
    place,
  }: Omit<ScratchOptions, 'binFolder'> = {},
): Promise<Workspace> {
  const scratch = await scratchCopy(source, context, { binFolder: arm?.binFolder, leaveOut, place })
  const closing = new AbortController()
  const signal = AbortSignal.any([context.signal, closing.signal])
  const prepare = (caller: string, command: string, args: readonly string[], options: McpOptions) => {
    validate(argumentsSchema, args, `${caller}(${JSON.stringify(command)})`)
    const env = guardSearchPaths(scratch, context.root, options.env)
    const cwd = resolve(scratch.root, options.cwd ?? '.')
    refuseMissingPath(command, cwd)
    return { cwd, env, signal }
  }
  const exec: Repo['exec'] = (command, args = [], options = {}) =>
    run(command, args, { ...options, ...prepare('exec', command, args, options) })
  const mcp: Repo['mcp'] = async (command, args = [], options = {}) =>
    (await import('../mcp/client.js')).openMcp({ command, args, place: prepare('mcp', command, args, options) }, options)
  const files = source.files.map((file) => diskPath(source, file))
  return {
    repo: { root: scratch.root, source: source.name, files, exec, mcp, signal, arm },
    source,
    env: scratch.env,
    context: { ...context, signal },
    reset: scratch.reset,
    close() {
      closing.abort()
      scratch.remove()
    },
  }
}

export async function withWorkspace<Result>(
  source: LoadedSource,
  context: RunContext,
  arm: Arm | undefined,
  use: (workspace: Workspace) => Promise<Result>,
  leaveOut?: ScratchOptions['leaveOut'],
): Promise<Result> {
  const workspace = await openWorkspace(source, context, arm, { leaveOut })
  try {
    return await use(workspace)
  } finally {
    workspace.close()
  }
}

/** Builds a population and calls it, within its time limit. */
export async function callPopulation<Answer>(population: RepoPopulation<Answer>, workspace: Workspace): Promise<Attempt<Answer>> {
  const context = await readyTool(population.options, workspace.context, workspace.repo.arm)
  const repo = watchingScripts(workspace.repo, context)
  context.progress(`running the tool on ${repo.source}`)
  const limit = { ms: population.options.timeout ?? LIMITS.processMs, subject: repo.source, signal: context.signal }
  const result = await attempt(() => withDeadline(() => population.run(repo, context), limit), context)
  // The copy's path differs in every run, and a report must not.
  return 'error' in result ? { error: result.error.replaceAll(repo.root, '.') } : result
}

/** Turns a tool's throw into data for `errors`. Unmeasured, misuse and cancellation are not the tool's errors. */
export async function attempt<Answer>(work: () => Answer | Promise<Answer>, context: RunContext): Promise<Attempt<Answer>> {
  try {
    return { answer: await work() }
  } catch (error) {
    context.signal.throwIfAborted()
    if (isUnmeasured(error) || isRecallError(error)) throw error
    return toolFailure(thrownOf(error), context)
  }
}

/** An argument that names a file outside the copy is taken for a script of the tool. */
function watchingScripts(repo: Repo, context: RunContext): Repo {
  const watching =
    <Options, Result>(launch: (command: string, args?: readonly string[], options?: Options) => Result): typeof launch =>
    (command, args, options) => {
      for (const word of [command, args].flat()) if (isScript(word, repo.root)) context.watch(word)
      return launch(command, args, options)
    }
  return { ...repo, exec: watching(repo.exec), mcp: watching(repo.mcp) }
}

function isScript(word: unknown, scratchRoot: string): word is string {
  if (typeof word !== 'string' || !isAbsolute(word) || word === process.execPath || isInside(scratchRoot, word)) return false
  try {
    return statSync(word).isFile()
  } catch {
    // Not a path after all.
    return false
  }
}

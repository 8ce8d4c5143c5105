import { z } from 'zod'
import type { LoadedSource } from '../../corpus/load.js'
import { validate } from '../../model/validate.js'
import type { RunContext } from '../../system/context.js'
import { LIMITS } from '../../system/limits.js'
import { withDeadline } from '../../system/process/deadline.js'
import { type Attempt, attempt, callPopulation, openWorkspace, type Workspace } from '../../tools/per-repo/repo.js'
import type { Arm, RepoPopulation } from '../../tools/population.js'
import { type Index, readIndex } from '../facts/read.js'
import type { Updatable } from './contract.js'
import { prepareFolder } from './folder.js'
import { commit, startRepository } from './git.js'
import { type Step, titleOf } from './plan/step.js'
import { type Changes, changesBetween, type Tree } from './tree.js'

/** One population at work on one source. */
export interface Job {
  name: string
  population: RepoPopulation
  arm: Arm | undefined
  source: LoadedSource
  /** Whether the source's globs select a path. */
  selects(path: string): boolean
  context: RunContext
  /** The milliseconds of each of the tool's calls are added here. */
  times: { clean: number[]; update: number[] }
}

/** A scratch copy of one tree, which the tool has indexed. */
export interface Copy {
  root: string
  /** What its clean build held. */
  built: Index
  /** Makes the edit, has the tool update, and reads its index. */
  take(step: Step): Promise<Index>
  close(): void
}

/** The tool threw or ran out of time. The message names the step. */
export class ToolFailed extends Error {
  override name = 'ToolFailed'
}

// Its last part is the usual one, since a tool may name the project after its folder.
const OTHER_FOLDER = 'on-a-path-that-is-longer-than-the-first/repo'

const method = z.custom<() => unknown>((value) => typeof value === 'function', 'expected a function')
const updatableSchema = z.object({ update: method, read: method }, 'expected { update, read }')

/**
 * A clean build, in a new folder with a new HOME. `when` names it in errors. An `other` build differs in all that should
 * not matter: the folder's path, and the order in which the files were written and are listed.
 */
export async function buildCopy(job: Job, tree: Tree, when: string, other = false): Promise<Copy> {
  const context = { ...job.context, progress() {} }
  const workspace = await openWorkspace(job.source, context, job.arm, other ? { place: OTHER_FOLDER } : {})
  try {
    const { root, files, signal } = workspace.repo
    const folder = prepareFolder(root, tree.changes, other)
    listChanges(files, tree.changes, job.selects, other)
    await startRepository(root, folder.paths, signal)
    const started = await timed(job.times.clean, () => callPopulation(job.population, workspace))
    const answer = answerOf(started, `the clean build ${when}`, root)
    validate(updatableSchema, answer, `The population ${job.name}, in the clean build ${when}`)
    // Not the checked copy: its methods may need their `this`.
    const tool = answer as Updatable
    const read = async (moment: string) => {
      const facts = answerOf(await withinLimit(() => tool.read(), job, workspace), `read() ${moment}`, root)
      return readIndex(facts, root, job.population.options, `The population ${job.name}, in read() ${moment}`)
    }
    return {
      root,
      built: await read(`of the clean build ${when}`),
      async take(step) {
        const changes = changesBetween(step.from, step.to)
        folder.edit(changes, step.keepsMtime ?? false)
        listChanges(files, changes, job.selects, other)
        if (step.committed) await commit(root, [...changes.keys()], signal)
        const updated = await timed(job.times.update, () => withinLimit(() => tool.update([...changes.keys()]), job, workspace))
        answerOf(updated, `update() after ${titleOf(step)}`, root)
        return read(`after ${titleOf(step)}`)
      },
      close: workspace.close,
    }
  } catch (error) {
    workspace.close()
    throw error
  }
}

/** In place, since the population holds this very array. */
function listChanges(files: string[], changes: Changes, selects: Job['selects'], inReverse: boolean): void {
  const listed = new Set(files)
  for (const [path, content] of changes) {
    if (!content) listed.delete(path)
    else if (selects(path)) listed.add(path)
  }
  files.length = 0
  for (const path of [...listed].sort()) files.push(path)
  if (inReverse) files.reverse()
}

function withinLimit<Answer>(work: () => Answer, { population }: Job, { repo, context }: Workspace) {
  const limit = { ms: population.options.timeout ?? LIMITS.processMs, subject: repo.source, signal: context.signal }
  return attempt(() => withDeadline(work, limit), context)
}

async function timed<Answer>(times: number[], work: () => Promise<Attempt<Answer>>): Promise<Attempt<Answer>> {
  const began = performance.now()
  const result = await work()
  if ('answer' in result) times.push(performance.now() - began)
  return result
}

// The copy's path differs in every run, and a report must not.
function answerOf<Answer>(result: Attempt<Answer>, step: string, root: string): Answer {
  if ('error' in result) throw new ToolFailed(`in ${step}: ${result.error.replaceAll(root, '.')}`)
  return result.answer
}

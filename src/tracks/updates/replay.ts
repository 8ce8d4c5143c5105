import { type Difference, differences } from '../facts/compare.js'
import { refuseForeignFacts } from '../facts/paths.js'
import { asAnswer, type Index } from '../facts/read.js'
import { hashAnswers } from '../hash-answers.js'
import { type CleanBuilds, cleanBuilds } from './clean-builds.js'
import { type Copy, type Job, ToolFailed } from './copy.js'
import { type Case, type Step, titleOf } from './plan/step.js'
import { treeOf } from './tree.js'

/** What became of one source's steps. */
export interface Replay {
  /** Empty if the tool has no facts. */
  outcomes: Outcome[]
  /** For the source and for each tree that was built twice, the facts in which two clean builds differ. */
  unstable: Difference[][]
  /** Why the source itself could not be built. Every step has then failed. */
  error?: string
  /** For each step, a hash of the indexes that it compared. */
  answers: unknown[]
}

export interface Outcome {
  step: Step
  /** Those that a clean index has a fact about. Undefined where the tool failed, or was not tried. */
  cases?: Case[]
  /** Between a clean index and the updated one. */
  differences: Difference[]
  error?: string
}

/** Called for a step that did not converge, while its two folders are still there. */
export type Onlooker = (outcome: Outcome, folders: { updated: string; clean: string }) => void

/** After this many, the other steps fail untried, so that a tool that hangs still fails soon. */
const ERRORS_ALLOWED = 3

export async function replay(job: Job, steps: readonly Step[], onlooker?: Onlooker): Promise<Replay> {
  const builds = cleanBuilds(job)
  const result: Replay = { outcomes: [], unstable: [], answers: [] }
  const run: Run = { job, builds, result, onlooker, live: undefined }
  const original = treeOf(job.source.root)
  try {
    job.context.progress(`building ${job.source.name} twice`)
    const index = await builds.indexOf(original, 'of the unedited source')
    refuseForeignFacts(index, job.source, job.name)
    if (index.facts.size === 0) return result
    result.unstable.push(await builds.unstableIn(original, 'of the unedited source, repeated'))
    await takeSteps(steps, run)
    return result
  } catch (error) {
    if (!(error instanceof ToolFailed)) throw error
    return { ...result, error: error.message, outcomes: steps.map((step) => ({ step, differences: [] })) }
  } finally {
    run.live?.close()
    builds.keepFor([])
  }
}

interface Run {
  job: Job
  builds: CleanBuilds
  result: Replay
  onlooker: Onlooker | undefined
  /** The copy that the last step left, if that converged. */
  live: Copy | undefined
}

async function takeSteps(steps: readonly Step[], run: Run): Promise<void> {
  const { job, builds, result } = run
  for (const [index, step] of steps.entries()) {
    job.context.progress(`${job.source.name}, step ${index + 1} of ${steps.length}: ${titleOf(step)}`)
    builds.keepFor(steps.slice(index))
    const isGivenUp = result.outcomes.filter(({ error }) => error).length >= ERRORS_ALLOWED
    const outcome = isGivenUp ? { step, differences: [] } : await takeStep(step, run).catch((error) => failed(step, error))
    result.outcomes.push(outcome)
    // One fault must not fail every later step.
    if (!outcome.cases || outcome.differences.length > 0) closeLive(run)
  }
}

async function takeStep(step: Step, run: Run): Promise<Outcome> {
  const { builds, result } = run
  const [before, after] = [`before ${titleOf(step)}`, `after ${titleOf(step)}`]
  if (step.startsClean) closeLive(run)
  run.live ??= await builds.take(step.from, before)
  const previous = await builds.indexOf(step.from, before)
  const updated = await run.live.take(step)
  const clean = await builds.indexOf(step.to, after)

  const unstable = new Set([...(result.unstable[0] ?? []), ...builds.knownUnstableIn(step.from)].map(({ key }) => key))
  const settled = () => differences(clean, updated).filter(({ key }) => !unstable.has(key))
  let found = settled()
  if (found.length > 0) {
    // The edit itself may have made a tie, which any two builds break differently. That is not the update's fault.
    const ties = await builds.unstableIn(step.to, `${after}, repeated`)
    result.unstable.push(ties)
    for (const { key } of ties) unstable.add(key)
    if (ties.length > 0) found = settled()
  }
  const outcome = { step, cases: casesThatCount(step, previous, clean, unstable), differences: found }
  if (found.length > 0) run.onlooker?.(outcome, { updated: run.live.root, clean: (await builds.peek(step.to, after)).root })

  // Hashed at once, or every step's facts would stay in memory.
  const facts = { previous: asAnswer(previous, unstable), clean: asAnswer(clean, unstable), updated: asAnswer(updated, unstable) }
  result.answers.push(hashAnswers([{ source: titleOf(step), answer: facts }]))
  return outcome
}

function casesThatCount({ cases, keepsMtime }: Step, before: Index, after: Index, unstable: ReadonlySet<string>): Case[] {
  // A tool that trusts the mtime would pass an edit that changes none of its facts.
  if (keepsMtime && differences(before, after).every(({ key }) => unstable.has(key))) return []
  const facts = [...before.facts, ...after.facts].flatMap(([key, { fact }]) => (unstable.has(key) ? [] : fact))
  return cases.filter(({ isAbout }) => facts.some(isAbout))
}

function failed(step: Step, error: unknown): Outcome {
  if (!(error instanceof ToolFailed)) throw error
  return { step, differences: [], error: error.message }
}

function closeLive(run: Run): void {
  run.live?.close()
  run.live = undefined
}

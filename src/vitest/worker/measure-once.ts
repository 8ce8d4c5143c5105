import { statSync } from 'node:fs'
import { join } from 'node:path'
import { isCI } from 'std-env'
import { isRecallError, isUnmeasured, messageOf, RecallError } from '../../model/errors.js'
import type { RunContext, SourceFiles } from '../../system/context.js'
import { isInside, packageFile } from '../../system/paths.js'
import { loadedScripts, requiredScripts } from '../../system/process/loaded-scripts.js'
import { joinRun } from '../../system/process/run-folder.js'
import { turnsIn } from '../../system/process/turns.js'
import type { ArmsSession, Session, Suite, Track } from '../../tracks/track.js'
import type { Outcome, Result } from '../meta.js'
import { progressFolder, type Settings } from '../settings.js'
import { type Progress, progressIn, warnOnce } from './progress.js'

/** Measures each population of one suite once, however many of its tests ask. */
export interface Measurer {
  /** The stacks of a population's tool errors: the first for each message. */
  stacksOf(population: string): ReadonlyMap<string, string>
  result(population: string, signal: AbortSignal): Promise<Result>
  /** Resolves once some long work has started elsewhere, such as a download or the tool, so that this thread has time. */
  underWay: Promise<void>
  close(): Promise<void>
}

export function createMeasurer(suite: string, track: Suite['track'], settings: Settings): Measurer {
  const cancel = new AbortController()
  const watched = new Set<string>()
  const sources: SourceFiles[] = []
  const results = new Map<string, Promise<Result>>()
  const stacks = new Map<string, Map<string, string>>()
  let currentStacks = new Map<string, string>()
  let progress: Progress | undefined
  let opening: Promise<Session> | undefined
  let openingArms: Promise<ArmsSession> | undefined
  let onProgress = () => {}
  const underWay = new Promise<void>((resolve) => {
    onProgress = resolve
  })
  const { root, cacheDir, profile } = settings
  const context: RunContext = {
    root,
    cacheDir,
    profile,
    signal: cancel.signal,
    progress(text) {
      onProgress()
      progress?.say(text)
    },
    warn: warnOnce(suite),
    watch: (path) => watched.add(path),
    watching: settings.listsInputs,
    onSource: (source) => sources.push(source),
    onToolError: (message, stack) => currentStacks.set(message, currentStacks.get(message) ?? stack),
  }

  joinRun(settings.runFolder)
  const turns = turnsIn(join(settings.runFolder, 'turns'), context)

  const measure = async (population: string): Promise<Outcome> => {
    if ('openArms' in track) {
      if (settings.request.job?.type === 'shrink')
        throw new RecallError(`${suite} is a release, and only extraction can be shrunk.`)
      openingArms ??= track.openArms(context, turns)
      return { measurements: (await (await openingArms).measure(population)).map((each) => ({ suite, population, ...each })) }
    }
    // One turn for both, since opening may leave a parser at work.
    return turns.shared(async () => {
      opening ??= open(track, population, context)
      return runJob(await opening, { suite, population, track, settings })
    })
  }

  const resultOf = async (population: string): Promise<Result> => {
    progress = progressIn(progressFolder(settings), `${suite} > ${population}`)
    currentStacks = new Map()
    stacks.set(population, currentStacks)
    const { hasOwnThreads } = track.populations.find(({ name }) => name === population) ?? {}
    // Listing them takes a tenth of a second, which is free while a tool works in its own threads.
    let scripts: string[] | undefined
    if (settings.listsInputs && hasOwnThreads) {
      void underWay.then(() => {
        scripts = loadedScripts()
      })
    }
    let outcome: Outcome
    try {
      outcome = await measure(population)
    } catch (error) {
      cancel.signal.throwIfAborted()
      outcome = isUnmeasured(error) ? { unmeasured: error.message } : { failed: failureText(error) }
    } finally {
      progress.stop()
    }
    // Whoever types `explain` at their own machine has the files before them.
    const embedding = settings.request.job?.type === 'explain' && !isCI ? 'all' : settings.embedding
    if (embedding !== 'all') outcome = (await import('./withhold.js')).withheld(outcome, sources, embedding, root)
    const corpusFolders = [...watched].filter((path) => statSync(path, { throwIfNoEntry: false })?.isDirectory())
    const inputs = settings.listsInputs ? [...watched, ...nativeScripts(scripts ?? loadedScripts())] : []
    return { ...outcome, corpusFolders, inputs }
  }

  return {
    underWay,
    stacksOf: (population) => stacks.get(population) ?? new Map(),
    result(population, signal) {
      const stop = () => cancel.abort(new RecallError('The measurement was cancelled.'))
      signal.addEventListener('abort', stop)
      const result = results.get(population) ?? resultOf(population)
      results.set(population, result)
      return result.finally(() => signal.removeEventListener('abort', stop))
    },
    async close() {
      // Ends what a failure left running, such as a parser whose population is unmeasured.
      cancel.abort(new RecallError('The suite has ended.'))
      await (await (opening ?? openingArms)?.catch(() => undefined))?.close?.()
    },
  }
}

async function open(track: Track, population: string, context: RunContext): Promise<Session> {
  await track.populations.find(({ name }) => name === population)?.prepare?.(context)
  return track.open(context)
}

async function runJob(
  session: Session,
  { suite, population, track, settings }: { suite: string; population: string; track: Track; settings: Settings },
): Promise<Outcome> {
  const { job, file } = settings.request
  if (job?.type === 'explain' && session.explainSteps)
    return { steps: await session.explainSteps(population, { file, keep: job.keep }) }
  if (job?.type === 'explain' && job.keep)
    throw new RecallError(`${suite} is no updates suite, so it has no folders to keep. Leave --keep out.`)
  if (job?.type === 'explain' && session.explain) return { explanations: await session.explain(population, file) }
  if (job?.type === 'shrink') {
    if (!session.shrink) throw new RecallError(`${suite} is a ${track.name} suite, and only extraction can be shrunk.`)
    return { shrunk: await session.shrink(population, job.target) }
  }
  return {
    measurements: [{ suite, population, track: track.name, language: track.language, ...(await session.measure(population)) }],
  }
}

// Anything but a RecallError is a bug, in a skip rule or in us, and needs its stack.
function failureText(error: unknown): string {
  return !isRecallError(error) && error instanceof Error && error.stack ? error.stack : messageOf(error)
}

/** What Node loaded behind Vite's back, such as a `require()`d helper. A skip rule may have required one since the listing. */
function nativeScripts(listed: readonly string[]): string[] {
  return [...listed, ...requiredScripts()].filter((path) => !isInside(packageFile('dist'), path))
}

import { resolve } from 'node:path'
import type { RunContext } from '../../system/context.js'
import type { ExtractionJob } from '../population.js'
import { startThread, type Thread } from './start-thread.js'

/** One population's module. A relative path starts at the Vitest root. */
export interface ExtractorModule {
  path: string
}

/** For each module, a thread that has never been given a file. */
const fresh = new WeakMap<ExtractorModule, { context: RunContext; starting: Promise<Thread> }>()

/** By a job's `keepUntil`, a thread that has done its work. */
const kept = new WeakMap<AbortSignal, Thread>()

/** Starts a module's first thread, which then loads while the corpus and the reference do. */
export function prepareThread(module: ExtractorModule, context: RunContext): void {
  const starting = startThread(resolve(context.root, module.path), undefined, context)
  // Whoever takes the thread gets the error.
  starting.catch(() => {})
  fresh.set(module, { context, starting })
}

/** A thread that is there already and may do this job, if there is one. */
export function takeThread(
  module: ExtractorModule,
  { context, keepUntil, isFollowUp }: ExtractionJob,
): Thread | Promise<Thread> | undefined {
  if (isFollowUp && keepUntil) {
    const thread = kept.get(keepUntil)
    kept.delete(keepUntil)
    return thread
  }
  const entry = fresh.get(module)
  if (entry?.context !== context) return undefined
  fresh.delete(module)
  return entry.starting
}

/** Keeps one thread that has answered for all its files, in case of a follow-up. Any other is ended. */
export function keepOrEnd(thread: Thread, { keepUntil }: ExtractionJob): void {
  if (!keepUntil || keepUntil.aborted || kept.has(keepUntil)) thread.end()
  else {
    kept.set(keepUntil, thread)
    keepUntil.addEventListener('abort', thread.end)
  }
}

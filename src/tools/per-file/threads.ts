import { existsSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { resolve } from 'node:path'
import type { CorpusFile } from '../../corpus/load.js'
import { RecallError } from '../../model/errors.js'
import type { RunContext } from '../../system/context.js'
import { isDebugging } from '../../system/process/debugger.js'
import type { ExtractionJob, Listing } from '../population.js'
import { timeoutBudget } from '../timeouts.js'
import { toolFailure } from '../tool-failure.js'
import { type Reply, startThread, type Thread } from './start-thread.js'
import { type ExtractorModule, keepOrEnd, takeThread } from './waiting-thread.js'

// Each thread loads and warms up the extractor again, which a small corpus does not repay.
const BYTES_PER_THREAD = 4 * 1024 * 1024
// A thread holds up to twice as many, so that it never waits for us.
const FILES_AT_ONCE = 16

/** Runs a module's extractor on all cores. A thread that dies or hangs costs one file, and is replaced. */
export async function extractInThreads(module: ExtractorModule, job: ExtractionJob, ms: number): Promise<Map<string, Listing>> {
  const { source, arm, context } = job
  const path = resolve(context.root, module.path)
  context.watch(path)
  if (!existsSync(path)) throw new RecallError(`perFile(): ${path} does not exist. Correct the module's URL.`)
  const listings = new Map<string, Listing>()
  const budget = timeoutBudget()
  const queue = job.files[Symbol.asyncIterator]()

  const take = async () => {
    const files: CorpusFile[] = []
    while (files.length < FILES_AT_ONCE) {
      const next = await queue.next()
      if (next.done) break
      files.push(next.value)
    }
    return files
  }

  const work = async () => {
    let thread: Thread | undefined = await (takeThread(module, job) ?? startThread(path, arm, context))
    const unanswered: CorpusFile[] = []
    try {
      for (;;) {
        while (unanswered.length <= FILES_AT_ONCE) {
          const files = await take()
          if (files.length === 0) break
          if (!budget.refusal()) thread?.give(files)
          unanswered.push(...files)
        }
        const file = unanswered.shift()
        if (!file) break
        context.progress(`the tool has read ${listings.size} of ${source.files.length} files of ${source.name}`)
        context.signal.throwIfAborted()
        let reply: Reply | Listing | undefined = budget.refusal()
        if (!reply && !thread) {
          thread = await startThread(path, arm, context)
          thread.give([file, ...unanswered])
        }
        reply ??= await (thread as Thread).reply(ms)
        if ('ended' in reply) {
          if (reply.outOfTime) budget.spend()
          thread?.end()
          thread = undefined
        }
        context.signal.throwIfAborted()
        const listing = listingOf(reply, context)
        listings.set(file.path, listing)
        job.onListing?.(file.path, listing)
      }
    } catch (error) {
      thread?.end()
      throw error
    }
    // Once the budget is spent, it may still be at work on files whose answers nobody took.
    if (budget.refusal()) thread?.end()
    else if (thread) keepOrEnd(thread, job)
  }

  const bytes = source.files.reduce((sum, file) => sum + file.bytes, 0)
  // In a debugger, a second thread would stop at the same breakpoints.
  const cores = isDebugging() ? 1 : availableParallelism()
  await Promise.all(Array.from({ length: Math.max(1, Math.min(cores, Math.ceil(bytes / BYTES_PER_THREAD))) }, work))
  return listings
}

function listingOf(reply: Reply | Listing, context: RunContext): Listing {
  if ('ended' in reply) return toolFailure(reply.ended, context)
  return 'thrown' in reply ? toolFailure(reply.thrown, context) : reply
}

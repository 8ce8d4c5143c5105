import { existsSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { fileURLToPath } from 'node:url'
import type { CorpusFile } from '../../corpus/load.js'
import { RecallError } from '../../model/errors.js'
import type { RunContext } from '../../system/context.js'
import type { ExtractionJob, Listing } from '../population.js'
import { timeoutBudget } from '../timeouts.js'
import { type Reply, startThread, type Thread } from './start-thread.js'

// Each thread loads and warms up the extractor again, which a small corpus does not repay.
const BYTES_PER_THREAD = 4 * 1024 * 1024
// A thread holds up to twice as many, so that it never waits for us.
const FILES_AT_ONCE = 16

const prepared = new WeakMap<URL, { context: RunContext; starting: Promise<Thread> }>()

/** Starts a module's first thread, which then loads while the corpus and the reference do. */
export function prepareThread(module: URL, context: RunContext): void {
  const starting = startThread(module, undefined, context)
  // Whoever takes the thread gets the error.
  starting.catch(() => {})
  prepared.set(module, { context, starting })
}

/** Runs a module's extractor on all cores. A thread that dies or hangs costs one file, and is replaced. */
export async function extractInThreads(module: URL, job: ExtractionJob, ms: number): Promise<Map<string, Listing>> {
  const { source, arm, context } = job
  const path = fileURLToPath(module)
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
    let thread: Thread | undefined = await (takePrepared(module, context) ?? startThread(module, arm, context))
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
        if (!file) return
        context.progress(`the tool has read ${listings.size} of ${source.files.length} files of ${source.name}`)
        context.signal.throwIfAborted()
        let reply: Reply | undefined = budget.refusal()
        if (!reply && !thread) {
          thread = await startThread(module, arm, context)
          thread.give([file, ...unanswered])
        }
        reply ??= await (thread as Thread).reply(ms)
        if ('ended' in reply) {
          if (reply.outOfTime) budget.spend()
          thread?.end()
          thread = undefined
        }
        context.signal.throwIfAborted()
        const listing = 'ended' in reply ? { error: reply.ended } : reply
        listings.set(file.path, listing)
        job.onListing?.(file.path, listing)
      }
    } finally {
      thread?.end()
    }
  }

  const bytes = source.files.reduce((sum, file) => sum + file.bytes, 0)
  await Promise.all(
    Array.from({ length: Math.max(1, Math.min(availableParallelism(), Math.ceil(bytes / BYTES_PER_THREAD))) }, work),
  )
  return listings
}

function takePrepared(module: URL, context: RunContext): Promise<Thread> | undefined {
  const entry = prepared.get(module)
  if (entry?.context !== context) return undefined
  prepared.delete(module)
  return entry.starting
}

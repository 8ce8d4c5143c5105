import { existsSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { fileURLToPath } from 'node:url'
import { Worker } from 'node:worker_threads'
import type { CorpusFile } from '../corpus/load.js'
import { messageOf, RecallError } from '../model/errors.js'
import type { RunContext } from '../system/context.js'
import { LIMITS } from '../system/limits.js'
import { packageFile } from '../system/paths.js'
import type { ExtractionJob, Listing } from './population.js'
import type { ThreadReply, ThreadSetup } from './thread.js'
import { timeoutBudget } from './timeouts.js'

type Reply = ThreadReply | { ended: string; outOfTime?: boolean }

interface Thread {
  /** Hands over files, which it answers one at a time and in order. */
  give(files: CorpusFile[]): void
  reply(ms: number): Promise<Reply>
  end(): void
}

// Each thread loads and warms up the extractor again, which a small corpus does not repay.
const BYTES_PER_THREAD = 4 * 1024 * 1024
// So that a thread never waits for us between two files.
const FILES_AT_ONCE = 16

/** Runs a module's extractor on all cores. A thread that dies or hangs costs one file, and is replaced. */
export async function extractInThreads(module: URL, job: ExtractionJob, ms: number): Promise<Map<string, Listing>> {
  const { source, context } = job
  const path = fileURLToPath(module)
  context.watch(path)
  if (!existsSync(path)) throw new RecallError(`perFile(): ${path} does not exist. Correct the module's URL.`)
  const listings = new Map<string, Listing>()
  const budget = timeoutBudget()
  const queue = job.files[Symbol.asyncIterator]()
  const setup = { module: module.href, root: context.root, arm: job.arm, watching: context.watching !== false }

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
    let thread: Thread | undefined = await startThread(setup, context)
    try {
      for (let files = await take(); files.length > 0; files = await take()) {
        context.progress(`the tool has read ${listings.size} of ${source.files.length} files of ${source.name}`)
        if (!budget.refusal()) thread?.give(files)
        for (const [index, { path }] of files.entries()) {
          context.signal.throwIfAborted()
          let reply: Reply | undefined = budget.refusal()
          if (!reply && !thread) {
            thread = await startThread(setup, context)
            thread.give(files.slice(index))
          }
          reply ??= await (thread as Thread).reply(ms)
          if ('ended' in reply) {
            if (reply.outOfTime) budget.spend()
            thread?.end()
            thread = undefined
          }
          context.signal.throwIfAborted()
          listings.set(path, 'ended' in reply ? { error: reply.ended } : reply)
        }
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

async function startThread(setup: ThreadSetup, context: RunContext): Promise<Thread> {
  // Extractors make many short-lived strings, and a larger nursery saves about a tenth of their time.
  const resourceLimits = { maxYoungGenerationSizeMb: 128 }
  const worker = new Worker(packageFile('dist/tools/thread.js'), { workerData: setup, execArgv: [], resourceLimits })
  const replies: Reply[] = []
  let wake = () => {}
  const receive = (reply: Reply) => {
    replies.push(reply)
    wake()
  }
  worker.on('message', ({ inputs = [], ...reply }: ThreadReply & { inputs?: string[] }) => {
    for (const input of inputs) context.watch(input)
    receive(reply)
  })
  let failure: string | undefined
  worker.on('error', (error) => {
    failure = messageOf(error)
  })
  // Node delivers a thread's last messages before its exit, so this falls to the file that it died on.
  worker.on('exit', (code) => receive({ ended: failure ?? `called process.exit(${code})` }))
  const end = () => {
    context.signal.removeEventListener('abort', end)
    void worker.terminate()
  }
  context.signal.addEventListener('abort', end)
  const reply = async (ms: number): Promise<Reply> => {
    if (replies.length === 0) {
      const timer = setTimeout(() => wake(), ms)
      await new Promise<void>((resolve) => {
        wake = resolve
      })
      clearTimeout(timer)
    }
    return replies.shift() ?? { ended: `ran out of time after ${ms / 1000} s`, outOfTime: true }
  }
  const loaded = await reply(LIMITS.parserStallMs)
  if (!('definitions' in loaded)) {
    end()
    context.signal.throwIfAborted()
    throw new RecallError(
      `perFile(): ${fileURLToPath(setup.module)} cannot be loaded: ${'error' in loaded ? loaded.error : loaded.ended}`,
    )
  }
  return { end, reply, give: (files) => worker.postMessage(files.map(({ path, absolutePath }) => ({ path, absolutePath }))) }
}

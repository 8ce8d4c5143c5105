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
  ask(file: CorpusFile, ms: number): Promise<Reply>
  end(): void
}

// Each thread loads and warms up the extractor again, which a small corpus does not repay.
const BYTES_PER_THREAD = 2 * 1024 * 1024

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

  const work = async () => {
    let thread: Thread | undefined = await startThread(setup, context)
    try {
      for (let next = await queue.next(); !next.done; next = await queue.next()) {
        context.signal.throwIfAborted()
        context.progress(`the tool has read ${listings.size} of ${source.files.length} files of ${source.name}`)
        let reply: Reply | undefined = budget.refusal()
        if (!reply) {
          thread ??= await startThread(setup, context)
          reply = await thread.ask(next.value, ms)
        }
        if ('ended' in reply) {
          if (reply.outOfTime) budget.spend()
          thread?.end()
          thread = undefined
        }
        context.signal.throwIfAborted()
        listings.set(next.value.path, 'ended' in reply ? { error: reply.ended } : reply)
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
  const worker = new Worker(packageFile('dist/tools/thread.js'), { workerData: setup, execArgv: [] })
  let settle: (reply: Reply) => void = () => {}
  let death: Reply | undefined
  const die = (ended: string) => {
    death ??= { ended }
    settle(death)
  }
  worker.on('message', ({ inputs = [], ...reply }: ThreadReply & { inputs?: string[] }) => {
    for (const input of inputs) context.watch(input)
    settle(reply)
  })
  worker.on('error', (error) => die(messageOf(error)))
  worker.on('exit', (code) => die(`called process.exit(${code})`))
  const end = () => {
    context.signal.removeEventListener('abort', end)
    void worker.terminate()
  }
  context.signal.addEventListener('abort', end)
  const reply = (ms: number) => {
    const timer = setTimeout(() => settle({ ended: `ran out of time after ${ms / 1000} s`, outOfTime: true }), ms)
    return new Promise<Reply>((resolve) => {
      settle = resolve
      if (death) resolve(death)
    }).finally(() => clearTimeout(timer))
  }
  const loaded = await reply(LIMITS.parserStallMs)
  if (!('definitions' in loaded)) {
    end()
    context.signal.throwIfAborted()
    throw new RecallError(
      `perFile(): ${fileURLToPath(setup.module)} cannot be loaded: ${'error' in loaded ? loaded.error : loaded.ended}`,
    )
  }
  return {
    end,
    ask({ path, absolutePath }, ms) {
      worker.postMessage({ path, absolutePath })
      return reply(ms)
    },
  }
}

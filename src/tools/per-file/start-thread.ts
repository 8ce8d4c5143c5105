import { pathToFileURL } from 'node:url'
import { Worker } from 'node:worker_threads'
import type { CorpusFile } from '../../corpus/load.js'
import { RecallError } from '../../model/errors.js'
import type { RunContext } from '../../system/context.js'
import { LIMITS } from '../../system/limits.js'
import { packageFile } from '../../system/paths.js'
import { timeLimit } from '../../system/process/debugger.js'
import type { Arm } from '../population.js'
import { type Thrown, thrownOf } from '../tool-failure.js'
import type { ThreadReply, ThreadSetup } from './thread.js'

export type Reply = ThreadReply | { ended: Thrown; outOfTime?: boolean }

export interface Thread {
  /** Hands over files, which it answers one at a time and in order. */
  give(files: CorpusFile[]): void
  reply(ms: number): Promise<Reply>
  end(): void
}

/** Resolves once the thread has loaded the module. It ends with the run at the latest. */
export async function startThread(path: string, arm: Arm | undefined, context: RunContext): Promise<Thread> {
  context.signal.throwIfAborted()
  const setup: ThreadSetup = { module: pathToFileURL(path).href, root: context.root, arm, watching: context.watching !== false }
  // Extractors make many short-lived strings, and a larger nursery saves about a tenth of their time.
  const resourceLimits = { maxYoungGenerationSizeMb: 128 }
  const worker = new Worker(packageFile('dist/tools/per-file/thread.js'), { workerData: setup, execArgv: [], resourceLimits })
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
  let failure: Thrown | undefined
  worker.on('error', (error) => {
    failure = thrownOf(error)
  })
  // Node delivers a thread's last messages before its exit, so this falls to the file that it died on.
  worker.on('exit', (code) => receive({ ended: failure ?? { message: `called process.exit(${code})` } }))
  const end = () => {
    context.signal.removeEventListener('abort', end)
    void worker.terminate()
  }
  context.signal.addEventListener('abort', end)
  const reply = async (ms: number): Promise<Reply> => {
    if (replies.length === 0) {
      const timer = setTimeout(() => wake(), timeLimit(ms))
      await new Promise<void>((resolve) => {
        wake = resolve
      })
      clearTimeout(timer)
    }
    return replies.shift() ?? { ended: { message: `ran out of time after ${ms / 1000} s` }, outOfTime: true }
  }
  const loaded = await reply(LIMITS.parserStallMs)
  if (!('definitions' in loaded)) {
    end()
    context.signal.throwIfAborted()
    const { message, stack } = 'thrown' in loaded ? loaded.thrown : loaded.ended
    if (stack) context.onToolError?.(message, stack)
    throw new RecallError(`perFile(): ${path} cannot be loaded: ${message}`)
  }
  return { end, reply, give: (files) => worker.postMessage(files.map(({ path, absolutePath }) => ({ path, absolutePath }))) }
}

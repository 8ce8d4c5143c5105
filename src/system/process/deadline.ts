import { createContext, Script } from 'node:vm'
import { Worker } from 'node:worker_threads'
import { codeOf } from '../../model/errors.js'
import { packageFile } from '../paths.js'
import { isDebugging } from './debugger.js'
import { groupListeners, runningGroups } from './run.js'
import type { WatchdogOrder } from './watchdog.js'

export interface Limit {
  ms: number
  /** What the tool is working on, for the message. */
  subject: string
  signal: AbortSignal
}

export class OutOfTime extends Error {
  override name = 'OutOfTime'
}

const script = new Script('work()')
const sandbox = createContext({ work: undefined })

/**
 * Calls a user's function and throws OutOfTime at the limit, whether it loops, backtracks or never resolves.
 * Vitest's own timeout cannot stop synchronous code.
 */
export async function withDeadline<Result>(work: () => Result | Promise<Result>, limit: Limit): Promise<Result> {
  if (isDebugging()) return unlessAborted(work(), limit.signal)
  const outOfTime = () => new OutOfTime(`ran out of time after ${limit.ms / 1000} s`)
  let result: Result | Promise<Result>
  try {
    sandbox.work = work
    result = script.runInContext(sandbox, { timeout: limit.ms, displayErrors: false })
  } catch (error) {
    throw codeOf(error) === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? outOfTime() : error
  }
  if (typeof (result as Partial<Promise<Result>> | undefined)?.then !== 'function') return result
  const stopWatchdog = startWatchdog(limit)
  let timer: NodeJS.Timeout | undefined
  const overdue = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(outOfTime()), limit.ms)
  })
  try {
    return await unlessAborted(Promise.race([result, overdue]), limit.signal)
  } finally {
    clearTimeout(timer)
    stopWatchdog()
  }
}

async function unlessAborted<Result>(result: Result | Promise<Result>, signal: AbortSignal): Promise<Result> {
  let onAbort = () => {}
  const aborted = new Promise<never>((_, reject) => {
    onAbort = () => reject(signal.reason)
    signal.addEventListener('abort', onAbort)
    if (signal.aborted) onAbort()
  })
  try {
    return await Promise.race([result, aborted])
  } finally {
    signal.removeEventListener('abort', onAbort)
  }
}

let watchdog: Worker | undefined
let orders = 0

// A loop that starts after an `await` blocks our timer too. Only another thread can end that.
function startWatchdog({ ms, subject }: Limit): () => void {
  if (!watchdog) {
    watchdog = new Worker(packageFile('dist/system/process/watchdog.js'), { execArgv: [] })
    watchdog.unref()
    const tell = () => watchdog?.postMessage({ groups: [...runningGroups] } satisfies WatchdogOrder)
    groupListeners.add(tell)
    tell()
  }
  const id = orders++
  watchdog.postMessage({ id, guard: { ms, subject } } satisfies WatchdogOrder)
  return () => watchdog?.postMessage({ id } satisfies WatchdogOrder)
}

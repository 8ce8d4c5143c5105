import { setTimeout as sleep } from 'node:timers/promises'
import { LIMITS } from '../../system/limits.js'
import { OutOfTime } from '../../system/process/deadline.js'
import { isDebugging, timeLimit } from '../../system/process/debugger.js'
import { type Connection, Refusal } from './connection.js'

/** ContentModified and ServerCancelled. LSP 3.17 asks a client to send such a request again. */
const RETRY_CODES = [-32801, -32802]
const POLL_MS = 20
/** Servers end one stage of loading a moment before they begin the next. */
const QUIET_MS = 100
/** A server that reports progress on the request itself would be asked for ever. */
const MOST_REPEATS = 3

/** Sends a request, and again for as long as the server says that it changed meanwhile. `ms` is for all tries. */
export async function requestWithRetries(connection: Connection, method: string, params: object, ms: number): Promise<unknown> {
  const deadline = performance.now() + timeLimit(ms)
  for (;;) {
    try {
      return await connection.request(method, params, ms)
    } catch (error) {
      if (!(error instanceof Refusal && RETRY_CODES.includes(error.code))) throw error
      if (performance.now() > deadline) throw new OutOfTime(`${error.message}, again and again for ${ms / 1000} s`)
      await sleep(POLL_MS)
    }
  }
}

/** Asks when the server is ready, and asks again if it turns out to have started more work meanwhile. */
export async function askWhenReady<Answer>(
  connection: Connection,
  silenceMs: number,
  ask: () => Promise<Answer>,
): Promise<Answer> {
  for (let repeats = 0; ; repeats++) {
    await untilReady(connection, silenceMs)
    const starts = connection.activity.starts()
    const answer = await ask()
    if (connection.activity.starts() === starts || repeats === MOST_REPEATS) return answer
  }
}

async function untilReady(connection: Connection, silenceMs: number): Promise<void> {
  const { activity, name } = connection
  const limitMs = Math.max(silenceMs, LIMITS.processMs)
  const start = performance.now()
  // If it dies, the next request says why.
  while (activity.busyWith() && connection.isAlive()) {
    const now = performance.now()
    const isSilent = now - Math.max(start, activity.lastHeard()) > silenceMs
    if (isSilent) activity.forgetProgress()
    const work = activity.busyWith()
    if (work && (isSilent || now - start > limitMs) && !isDebugging()) {
      const seconds = (isSilent ? silenceMs : limitMs) / 1000
      connection.end(new OutOfTime(`${name} was still busy with "${work}" after ${seconds} s. Raise \`timeout\`.`))
    }
    await sleep(POLL_MS)
    if (!activity.busyWith()) await sleep(QUIET_MS)
  }
}

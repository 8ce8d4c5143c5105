import {
  Client,
  deserializeMessage,
  ProtocolError,
  SdkErrorCode,
  serializeMessage,
  type Transport,
} from '@modelcontextprotocol/client'
import { codeOf, messageOf, Unmeasured } from '../../model/errors.js'
import { linesOf } from '../../system/files/lines.js'
import { OutOfTime } from '../../system/process/deadline.js'
import { timeLimit } from '../../system/process/debugger.js'
import { type Child, describeExit, type StartOptions, start } from '../../system/process/run.js'

export interface Server {
  command: string
  args: readonly string[]
  place: StartOptions
  /** In milliseconds, for each request. */
  timeout: number
}

export interface Connection {
  isOpen(): boolean
  /** Calls a tool, and words its failure. */
  call(name: string, input: Record<string, unknown>): Promise<unknown>
}

// A server may build its index before it answers.
const MINIMUM_START_MS = 60_000

/**
 * One run of a server, after the handshake. `initialize` is tried first, since some servers that expect it exit or fall
 * silent on anything else. The revision of 2026-07-28 has none, so a server that refuses it is asked `server/discover`.
 */
export function connect(server: Server): Promise<Connection> {
  return connectBy('legacy', server).catch((error) => {
    if (!(error?.cause instanceof ProtocolError)) throw error
    return connectBy('auto', server)
  })
}

async function connectBy(mode: 'legacy' | 'auto', { command, args, place, timeout }: Server): Promise<Connection> {
  const child = await start(command, args, place)
  const client = new Client({ name: 'vitest-recall', version: '1' }, { versionNegotiation: { mode } })
  let open = true
  const stop = () => {
    open = false
    child.kill()
  }
  const send = async (subject: string, ms: number, work: () => Promise<unknown>) => {
    try {
      return await work()
    } catch (error) {
      if (open && codeOf(error) !== SdkErrorCode.RequestTimeout)
        throw new Error(`${subject} failed: ${messageOf(error)}`, { cause: error })
      if (open) {
        // It may be in a loop, and would then fail every later request too.
        stop()
        throw new OutOfTime(`${subject} ran out of time after ${ms / 1000} s`)
      }
      const exit = await child.exit
      if (exit.missing) throw new Unmeasured(`${command} is not installed, or not on PATH`)
      throw new Error(`${subject} got no answer: ${describeExit(command, exit)}`)
    }
  }
  const startMs = Math.max(timeout, MINIMUM_START_MS)
  await send('the MCP handshake', startMs, () => client.connect(transport(child, stop), { timeout: timeLimit(startMs) })).catch(
    (error) => {
      stop()
      throw error
    },
  )
  return {
    isOpen: () => open,
    call: (name, input) =>
      send(name, timeout, () => client.callTool({ name, arguments: input }, { timeout: timeLimit(timeout) })),
  }
}

// The SDK's own transport would leave the server's children running, and forget how it ended.
function transport(child: Child, stop: () => void): Transport {
  const deliver = (line: string) => {
    try {
      pipe.onmessage?.(deserializeMessage(line))
    } catch {
      // A log line on stdout. The SDK's transport passes over it too.
    }
  }
  const read = async () => {
    for await (const line of linesOf(child.stdout)) deliver(line)
  }
  const end = () => {
    stop()
    pipe.onclose?.()
  }
  const pipe: Transport = {
    async start() {
      read().then(end, end)
    },
    async send(message) {
      child.stdin.write(serializeMessage(message))
    },
    // The SDK calls this after a failed handshake, whose own error says more than our kill would.
    async close() {},
  }
  return pipe
}

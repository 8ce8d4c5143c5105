import type { Client } from '@modelcontextprotocol/sdk/client/index.js'
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js'
import { codeOf, messageOf, Unmeasured } from '../../model/errors.js'
import { OutOfTime } from '../../system/deadline.js'
import { timeLimit } from '../../system/debugger.js'
import { linesOf } from '../../system/lines.js'
import type { Peer } from '../../system/peer.js'
import { type Child, describeExit, type StartOptions, start } from '../../system/process.js'

type Framing = typeof import('@modelcontextprotocol/sdk/shared/stdio.js')

export interface Server {
  sdk: Peer
  command: string
  args: readonly string[]
  place: StartOptions
  /** In milliseconds, for each request. */
  timeout: number
}

// The SDK's types stay out of this module's declarations, since users need not install it.
interface Requests {
  callTool(call: { name: string; arguments: Record<string, unknown> }, schema: undefined, limit: Limit): Promise<unknown>
}

interface Limit {
  timeout: number
}

export interface Connection {
  isOpen(): boolean
  /** Sends a request, and words its failure. */
  request(subject: string, send: (client: Requests, limit: Limit) => Promise<unknown>): Promise<unknown>
}

const TIMED_OUT = '-32001'

// A server may build its index before it answers.
const MINIMUM_START_MS = 60_000

/** One run of a server, after the handshake. */
export async function connect({ sdk, command, args, place, timeout }: Server): Promise<Connection> {
  const [clients, framing] = await Promise.all([
    sdk.load<{ Client: typeof Client }>('/client/index.js'),
    sdk.load<Framing>('/shared/stdio.js'),
  ])
  const child = await start(command, args, place)
  const client = new clients.Client({ name: 'vitest-recall', version: '1' })
  let open = true
  const stop = () => {
    open = false
    child.kill()
  }
  const send = async (subject: string, ms: number, work: () => Promise<unknown>) => {
    try {
      return await work()
    } catch (error) {
      if (open && codeOf(error) !== TIMED_OUT) throw new Error(`${subject} failed: ${messageOf(error)}`)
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
  await send('the MCP handshake', startMs, () =>
    client.connect(transport(child, framing, stop), { timeout: timeLimit(startMs) }),
  ).catch((error) => {
    stop()
    throw error
  })
  return {
    isOpen: () => open,
    request: (subject, work) => send(subject, timeout, () => work(client, { timeout: timeLimit(timeout) })),
  }
}

// The SDK's own transport would leave the server's children running, and forget how it ended.
function transport(child: Child, { deserializeMessage, serializeMessage }: Framing, stop: () => void): Transport {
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

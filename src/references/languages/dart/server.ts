import { z } from 'zod'
import { validate } from '../../../model/validate.js'
import { linesOf } from '../../../system/files/lines.js'
import { describeExit, start } from '../../../system/process/run.js'

interface AnalysisServer {
  /** Sends a request without waiting. If it fails, the next wait throws. */
  send(method: string, params: object): void
  /** Sends a request and returns its result. One at a time. */
  request(method: string, params: object): Promise<unknown>
  /** Waits for the outline of a file that is subscribed to. */
  outline(file: string): Promise<unknown>
  /** Waits for the next message that is an event. */
  nextEvent(): Promise<{ event: string; params: Record<string, unknown> }>
  close(): Promise<unknown>
}

const messageSchema = z.object({
  id: z.string().optional(),
  result: z.unknown().optional(),
  error: z.object({ message: z.string() }).optional(),
  event: z.string().optional(),
  params: z.looseObject({}).optional(),
})

/** Starts the SDK's analysis server, which speaks JSON lines. What it caches goes into `cache`, not the user's home. */
export async function startServer(command: string, cache: string, signal?: AbortSignal): Promise<AnalysisServer> {
  const args = ['--suppress-analytics', 'language-server', '--protocol=analyzer', `--cache=${cache}`]
  const child = await start(command, args, { signal })
  const lines = linesOf(child.stdout)
  const outlines = new Map<unknown, unknown>()
  let requests = 0

  const receive = async () => {
    const { value, done } = await lines.next()
    if (done) throw new Error(describeExit("Dart's analysis server", await child.exit))
    const message = value.startsWith('{') ? validate(messageSchema, JSON.parse(value), "The analysis server's message") : {}
    const problem = message.event === 'server.error' ? message.params : message.error
    if (problem) throw new Error(`Dart's analysis server failed: ${problem.message}`)
    if (message.event === 'analysis.outline') outlines.set(message.params?.file, message.params?.outline)
    return message
  }
  const send = (method: string, params: object) => {
    const id = String(++requests)
    child.stdin.write(`${JSON.stringify({ id, method, params })}\n`)
    return id
  }

  return {
    send,
    async request(method, params) {
      const id = send(method, params)
      for (;;) {
        const message = await receive()
        if (message.id === id) return message.result
      }
    },
    async outline(file) {
      while (!outlines.has(file)) await receive()
      const outline = outlines.get(file)
      outlines.clear()
      return outline
    },
    async nextEvent() {
      for (;;) {
        const { event, params = {} } = await receive()
        if (event) return { event, params }
      }
    },
    close() {
      child.kill()
      child.stdout.destroy()
      return child.exit
    },
  }
}

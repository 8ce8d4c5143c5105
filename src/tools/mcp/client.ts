import { z } from 'zod'
import { validate } from '../../model/validate.js'
import type { StartOptions } from '../../system/process/run.js'
import type { McpClient, McpOptions } from '../population.js'
import { connect, type Server } from './connection.js'

const REQUEST_MS = 30_000

const optionsSchema = z.strictObject({
  cwd: z.string().optional(),
  env: z.record(z.string(), z.string().optional()).optional(),
  timeout: z
    .int()
    .positive()
    .max(2 ** 31 - 1)
    .default(REQUEST_MS),
})

const withText = z.object({ text: z.string().optional() })

const resultSchema = z.object({
  content: z.array(withText.extend({ resource: withText.optional() })).default([]),
  structuredContent: z.unknown().optional(),
  isError: z.boolean().optional(),
})

/** Starts an MCP server. One that has crashed or stalled is started again for the next request, so one fault is one error. */
export async function openMcp(
  { command, args, place }: { command: string; args: readonly string[]; place: StartOptions },
  options: McpOptions,
): Promise<McpClient> {
  const { timeout } = validate(optionsSchema, options, 'mcp() options')
  const server: Server = { command, args, place, timeout }
  let current = Promise.resolve(await connect(server))
  const connection = () => {
    // Chained, so that requests made together share one new server.
    current = current.then(
      (each) => (each.isOpen() ? each : connect(server)),
      () => connect(server),
    )
    return current
  }
  return {
    async call(name, input = {}) {
      const answer = await (await connection()).call(name, input)
      const { content, structuredContent, isError } = resultSchema.parse(answer)
      const text = content.flatMap((part) => part.text ?? part.resource?.text ?? []).join('\n')
      if (isError) throw new Error(`${name} answered with an error: ${text}`)
      return { text, structured: structuredContent }
    },
  }
}

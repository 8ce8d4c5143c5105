import { sep } from 'node:path'
import { messageOf } from '../model/errors.js'
import type { RunContext } from '../system/context.js'

/** What a tool threw, as plain data that can cross threads. */
export interface Thrown {
  message: string
  stack?: string | undefined
}

export function thrownOf(error: unknown): Thrown {
  const { stack } = Object(error) as { stack?: unknown }
  return { message: messageOf(error), stack: typeof stack === 'string' ? stack : undefined }
}

/** The message goes into reports, so its paths start at the project's root. The stack goes to the failing test alone. */
export function toolFailure({ message, stack }: Thrown, { root, onToolError }: RunContext): { error: string } {
  const error = message.replaceAll(`file://${encodeURI(root)}/`, '').replaceAll(root + sep, '')
  if (stack) onToolError?.(error, stack)
  return { error }
}

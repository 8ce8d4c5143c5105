import type { z } from 'zod'
import { RecallError } from './errors.js'

/** Checks a value from outside. The error names `subject`, the field, and what was there. */
export function validate<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  subject: string,
  options?: { jitless: boolean },
): z.output<Schema> {
  const result = schema.safeParse(value, options)
  if (result.success) return result.data
  throw new RecallError(`${subject}: ${firstProblem(result.error, value).message}`)
}

export function firstProblem(error: z.ZodError, value: unknown): { path: PropertyKey[]; message: string } {
  const { path, message } = deepest(error.issues)
  const found = path.reduce<unknown>((parent, key) => (parent as Record<PropertyKey, unknown> | null)?.[key], value)
  const where = path.length > 0 ? `${fieldPath(path)} is` : 'got'
  const wanted = message
    .replace(/^Invalid (input|option): /, '')
    .replace(/, received \w+$/, '')
    .replace(/^Too small: expected string.*/, 'expected some text')
    .replace(/^Too (small|big): /, '')
  if (wanted.startsWith('Unrecognized key')) {
    return { path, message: `${wanted.replace('Unrecognized', 'unknown')}${path.length > 0 ? ` in ${fieldPath(path)}` : ''}` }
  }
  return { path, message: `${where} ${preview(found)}; ${wanted}` }
}

// Of a union's alternatives, the one that got furthest is the one that the user meant.
function deepest(issues: readonly z.core.$ZodIssue[]): { path: PropertyKey[]; message: string; reach: number } {
  const [issue] = issues
  if (!issue) return { path: [], message: 'invalid', reach: 0 }
  const { path, message } = issue
  if (issue.code !== 'invalid_union')
    return { path, message, reach: 2 * path.length + (['invalid_type', 'invalid_value'].includes(issue.code) ? 0 : 1) }
  const [best] = issue.errors.map(deepest).sort((a, b) => b.reach - a.reach)
  if (!best || (best.reach === 0 && message !== 'Invalid input')) return { path, message, reach: 2 * path.length }
  return { path: [...path, ...best.path], message: best.message, reach: 2 * path.length + best.reach }
}

function fieldPath(path: PropertyKey[]): string {
  const step = (key: PropertyKey) => (typeof key === 'string' && /^\w+$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`)
  return path.map(step).join('').replace(/^\./, '')
}

function preview(value: unknown): string {
  if (value === undefined) return 'nothing'
  if (typeof value === 'function') return 'a function'
  if (Array.isArray(value)) return 'an array'
  if (typeof value === 'object' && value !== null) return 'an object'
  const text = typeof value === 'string' ? JSON.stringify(value) : String(value)
  return text.length > 60 ? `${text.slice(0, 60)}…` : text
}

import { z } from 'zod'
import { type FileGraph, type RejectedFile, SHAPES } from './contract.js'

const line = z.int().positive()
const text = z.string().min(1)

// Helpers in other languages print null for what is unset.
const optional = <Schema extends z.ZodType>(schema: Schema) => schema.nullish().transform((value) => value ?? undefined)
const list = <Schema extends z.ZodType>(schema: Schema) =>
  z
    .array(schema)
    .nullish()
    .transform((value) => value ?? [])

const declaration = z.object({
  id: text,
  kind: z.enum(['function', 'constructor', 'type', 'other']),
  of: optional(text),
  name: text,
  owner: optional(z.string()),
  line,
  headerLine: optional(line),
  endLine: line,
  within: optional(text),
  prototype: optional(z.boolean()),
  callback: optional(z.boolean()),
  abstract: optional(z.boolean()),
  implicit: optional(z.boolean()),
  overrides: optional(z.array(text)),
  bases: optional(z.array(z.object({ name: z.string(), line, to: text }))),
  satisfies: optional(z.array(text)),
})

const callSite = z.object({
  caller: optional(text),
  line,
  name: optional(text),
  shape: z.enum(SHAPES),
  to: text,
  candidates: optional(z.array(text)),
  orValue: optional(z.boolean()),
})

const importSchema = z.object({
  name: z.string(),
  line,
  to: z.union([z.object({ file: text }), z.object({ package: text }), z.enum(['outside', 'unresolved'])]),
  names: optional(z.array(z.string())),
  reexport: optional(z.boolean()),
  also: optional(z.array(text)),
})

export const fileGraphSchema = z.object({
  file: text,
  declarations: list(declaration),
  calls: list(callSite),
  uses: list(z.object({ caller: optional(text), line: optional(line), to: text, name: optional(text) })),
  imports: list(importSchema),
  packages: optional(z.array(text)),
  visible: optional(z.array(text)),
  unread: optional(z.array(z.tuple([line, line]))),
  omits: optional(z.array(z.enum(['imports', 'inherits']))),
}) satisfies z.ZodType<FileGraph>

export const rejectedFileSchema = z.object({
  file: text,
  error: z.string(),
  reason: optional(text),
}) satisfies z.ZodType<RejectedFile>

import { z } from 'zod'
import type { ReferenceDefinition } from '../../../model/definition.js'
import type { Parsed } from '../../contract.js'

// Each label is one level of keys, and the blocks that share their labels are an array.
const bodies = z.array(z.record(z.string(), z.unknown()))
const oneLabel = z.record(z.string().min(1), bodies).default({})
const twoLabels = z.record(z.string().min(1), oneLabel).default({})
const checks = z.record(z.string().min(1), z.array(z.object({ data: twoLabels }))).default({})

const fileSchema = z.object({
  resource: twoLabels,
  data: twoLabels,
  ephemeral: twoLabels,
  module: oneLabel,
  provider: oneLabel,
  variable: oneLabel,
  output: oneLabel,
  check: checks,
  locals: bodies.default([]),
})

export function definitionsOf(tree: unknown): Parsed {
  const { data: file, error } = fileSchema.safeParse(tree)
  if (!file) return { error: `a ${String(error.issues[0]?.path[0])} block has the wrong labels` }
  return [
    ...(['resource', 'data', 'ephemeral'] as const).flatMap((kind) => typed(kind, file[kind], 0)),
    ...(['module', 'provider', 'variable', 'output', 'check'] as const).flatMap((kind) => named(kind, file[kind])),
    ...file.locals.flatMap((body) => Object.keys(body).map((name) => ({ name, kind: 'local' }))),
    ...Object.values(file.check).flatMap((blocks) => blocks.flatMap(({ data }) => typed('data', data, 1))),
  ]
}

function named(kind: string, byName: Record<string, unknown[]>): ReferenceDefinition[] {
  return Object.entries(byName).flatMap(([name, blocks]) => blocks.map(() => ({ name, kind })))
}

function typed(kind: string, byType: Record<string, Record<string, unknown[]>>, depth: number): ReferenceDefinition[] {
  return Object.entries(byType).flatMap(([owner, byName]) => named(kind, byName).map((each) => ({ ...each, owner, depth })))
}

import { z } from 'zod'
import { own } from '../model/order.js'

/** From a tool's own name for a kind to the reference's. It wins over the adapter's mapping. */
export type KindOverrides = Record<string, string | readonly string[]>

const kindSchema = z.string().min(1)

export const kindOverridesSchema = z.record(
  z.string(),
  z.union([kindSchema, z.array(kindSchema).min(1)], "expected a kind or a list of kinds, such as ['class', 'struct']"),
  "expected an object such as { struct: 'class' }",
)

/** What else a reference may call a kind, best first. */
const SYNONYMS: Record<string, readonly string[]> = {
  constant: ['const'],
  constructor: ['method'],
  enum: ['type', 'class'],
  field: ['property'],
  interface: ['trait', 'protocol', 'type'],
  module: ['namespace'],
  namespace: ['module'],
  object: ['class'],
  property: ['field'],
  protocol: ['interface'],
  record: ['class', 'struct'],
  struct: ['type', 'class'],
  trait: ['interface'],
  type: ['typedef', 'alias'],
  union: ['struct', 'type'],
}

const TYPES = new Set([
  'class',
  'enum',
  'implementation',
  'interface',
  'object',
  'protocol',
  'record',
  'struct',
  'trait',
  'type',
  'union',
])

/** The reference's name for a kind, if it has one. A function that a type holds is a method. */
export function referenceKind(kind: string, ownerKind: string | undefined, known: readonly string[]): string | undefined {
  const asMember = kind === 'function' && TYPES.has(ownerKind ?? '') ? ['method'] : []
  return [...asMember, kind, ...(own(SYNONYMS, kind) ?? [])].find((each) => known.includes(each))
}

import { oneCopyOf } from '../../../model/order.js'
import type { Side } from '../rules.js'
import type { Entry, File } from './entries.js'

/** The tags of syntax that a tool takes up or leaves out as a whole, unlike `async` or `generic`. */
const FORM_TAGS = new Set([
  'accessor',
  'alias',
  'annotation only',
  'arrow',
  'attribute',
  'bare name',
  'chained',
  'computed name',
  'constant',
  'constructor',
  'constructor parameter',
  'deleted',
  'destructured',
  'destructor',
  'event',
  'exported',
  'function-like',
  'grouped',
  'in a block',
  'in a class',
  'in a literal',
  'in companion',
  'in initializer',
  'indexer',
  'macro-made',
  'named function',
  'pasted',
  'property',
  'prototype',
  'signature',
  'static',
  'value',
  'virtual',
  'wrapped',
])

/**
 * Equal for two definitions that are written alike and stand in the same sort of place, such as two macros with parameters.
 * A tool that lists one form, or gives its last lines, claims nothing about another.
 */
export function formOf(entry: Entry, sides: readonly Side[], file: File): string {
  return oneCopyOf(spellForm(entry, sides, file))
}

function spellForm({ definition, owners }: Entry, sides: readonly Side[], { byKey }: File): string {
  const { kind, name, line = 0, depth = 0, conditional, tags } = definition
  let form = kind
  for (const side of sides) form += ` ${side}`
  const holder = byKey
    .get(owners[0].at(-1) ?? '')
    ?.find(({ definition: each }) => each !== definition && (each.line ?? 0) <= line && line <= (each.endLine ?? 0))
  if (holder) form += ` in ${holder.definition.kind}`
  if (depth > 1) form += ' deep'
  if (conditional) form += ' conditional'
  if (name[0] === '@' || name[0] === '#') form += name[1] === name[0] ? name.slice(0, 2) : name[0]
  if (tags) for (const tag of tags) if (FORM_TAGS.has(tag)) form += `, ${tag}`
  return form
}

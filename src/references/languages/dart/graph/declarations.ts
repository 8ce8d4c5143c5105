import type { Declaration, Id } from '../../../graph/contract.js'
import type { Span } from '../../../graph/written.js'
import type { Outline } from './analysis.js'
import { type Code, idOf, type Name } from './code.js'

export interface Declared extends Span {
  declaration: Declaration
  /** The type that it is a member of. */
  holder: Id | undefined
}

const ABSTRACT = 1

const KINDS = new Map<string, Declaration['kind']>([
  ['CONSTRUCTOR', 'constructor'],
  ...['FUNCTION', 'METHOD', 'GETTER', 'SETTER'].map((kind) => [kind, 'function'] as const),
  ...['TOP_LEVEL_VARIABLE', 'FIELD', 'ENUM_CONSTANT'].map((kind) => [kind, 'other'] as const),
  ...['CLASS', 'CLASS_TYPE_ALIAS', 'MIXIN', 'ENUM', 'EXTENSION', 'EXTENSION_TYPE', 'TYPE_ALIAS', 'FUNCTION_TYPE_ALIAS'].map(
    (kind) => [kind, 'type'] as const,
  ),
])

/** What the outline has. */
export function declarationsOf(code: Code): Declared[] {
  const { file, bare, lineOf } = code
  const names = new Map(code.names.map((name) => [name.offset, name]))
  const read = (node: Outline, owners: string[], holder: Id | undefined, within: Id | undefined): Declared[] => {
    const { element, offset, codeOffset: start, codeLength, children = [] } = node
    const kind = KINDS.get(element.kind)
    // The constructor `Point.origin` is `origin`, and the unnamed one is `Point`.
    const name = kind === 'constructor' ? element.name.replace(/^.*\./, '') : element.name
    if (!kind || !name || !element.location) return children.flatMap((child) => read(child, owners, undefined, within))
    const id = idOf({ file, offset: element.location.offset })
    const end = start + codeLength
    const line = lineOf(element.location.offset)
    const headerLine = lineOf(start - bare.slice(offset, start).trimStart().length)
    const declaration: Declaration = {
      id,
      kind,
      name,
      owner: owners.join('.') || undefined,
      line,
      headerLine: headerLine < line ? headerLine : undefined,
      endLine: lineOf(end - 1),
      within,
      of: kind === 'constructor' ? holder : undefined,
      abstract: kind === 'function' && (element.flags & ABSTRACT) !== 0,
      // Calling an object runs it.
      implicit: name === 'call' && holder !== undefined,
      overrides: code.overrides.get(element.location.offset)?.map(idOf),
      ...(kind === 'type' && basesOf(code, names, element.location.offset, end)),
    }
    const inside = kind === 'function' || kind === 'constructor' ? (within ?? id) : within
    const held = children.flatMap((child) => read(child, [...owners, name], kind === 'type' ? id : undefined, inside))
    return [{ declaration, start, end, holder }, ...held]
  }
  return code.outline.flatMap((node) => read(node, [], undefined, undefined))
}

// The types in a header, outside its brackets. What follows `on`, or the `=` of a typedef, is related and no base.
function basesOf(code: Code, names: Map<number, Name>, start: number, end: number): Pick<Declaration, 'bases' | 'satisfies'> {
  const bases: NonNullable<Declaration['bases']> = []
  const satisfies: Id[] = []
  const isTypedef = /\btypedef\s+$/.test(code.bare.slice(Math.max(0, start - 40), start))
  let depth = 0
  let clause: string | undefined
  for (const { 0: token, index } of code.bare.slice(start, end).matchAll(/[\w$]+\.?|[<>(){;=]/g)) {
    if (depth === 0 && '{;'.includes(token)) break
    if ('<('.includes(token)) depth += 1
    else if ('>)'.includes(token)) depth -= 1
    else if (depth > 0 || token.endsWith('.')) continue
    else if (['extends', 'with', 'implements', 'on', '='].includes(token)) clause = token
    else if (clause) {
      const target = names.get(start + index)?.target
      const to = target ? idOf(target) : 'unresolved'
      if (clause === 'on' || isTypedef) satisfies.push(to)
      else bases.push({ name: token, line: code.lineOf(start + index), to })
    }
  }
  return { bases, satisfies }
}

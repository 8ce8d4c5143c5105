import type { Declaration, Id } from '../../../graph/contract.js'
import { child, idOf, lastName, type Name, type Node, nameAt, tokensOf } from './tree.js'

/** A declaration, or an `impl`, which stands for the type that it is written for. */
export interface Item {
  /** The kind of its node, such as `FN`. */
  syntax: string
  name: Name
  declaration: Declaration
  /** A trait's supertraits, or the trait of an `impl`. */
  traits: Name[]
  /** What a type alias stands for. */
  aliased?: Name | undefined
  /** The item around it, such as a variant's enum. */
  parent: Id | undefined
  /** A method of `impl Trait for Type`. */
  implements: boolean
}

export interface Scope {
  owners: string[]
  caller?: Id | undefined
  parent?: Id | undefined
  holder?: 'trait' | 'trait impl' | undefined
  /** The type of the `impl` around. */
  self?: Name | undefined
}

const KINDS = new Map<string, Declaration['kind']>([
  ['FN', 'function'],
  ...['STRUCT', 'ENUM', 'UNION', 'TRAIT', 'TYPE_ALIAS', 'IMPL'].map((kind) => [kind, 'type'] as const),
  ...['CONST', 'STATIC', 'RECORD_FIELD', 'VARIANT', 'MODULE', 'MACRO_RULES'].map((kind) => [kind, 'other'] as const),
])

/** What a node declares, if anything, and the scope of its children. */
export function readItem(file: string, node: Node, scope: Scope): { item?: Item; inside: Scope } {
  const kind = KINDS.get(node.kind)
  if (!kind) return { inside: scope }
  const types = node.children.filter((each) => each.kind.endsWith('_TYPE'))
  const name = node.kind === 'IMPL' ? typeName(file, types.at(-1)) : nameAt(file, child(node, 'NAME')?.children[0])
  if (!name) return { inside: scope }
  const { owners, caller, holder } = scope
  const id = idOf(name)
  const hasNoBody = kind === 'function' && !child(node, 'BLOCK_EXPR')
  const declaration: Declaration = {
    id,
    kind,
    name: name.text,
    owner: owners.join('.') || undefined,
    line: name.line,
    headerLine: node.line < name.line ? node.line : undefined,
    endLine: node.endLine,
    within: caller,
    abstract: hasNoBody && holder === 'trait',
  }
  const isTraitImpl = node.kind === 'IMPL' && types.length > 1
  // `impl !Send for T` takes a trait away.
  const written = isTraitImpl && !child(node, 'BANG') ? types.slice(0, 1) : supertraits(node)
  const item = {
    syntax: node.kind,
    name,
    declaration,
    parent: scope.parent,
    traits: written.flatMap((type) => nameAt(file, lastName(type)) ?? []),
    aliased: node.kind === 'TYPE_ALIAS' ? nameAt(file, lastName(types[0])) : undefined,
    implements: kind === 'function' && holder === 'trait impl',
  }
  const inside: Scope = {
    owners: [...owners, name.text],
    caller: caller ?? (kind === 'function' ? id : undefined),
    parent: id,
    holder: isTraitImpl ? 'trait impl' : node.kind === 'TRAIT' ? 'trait' : undefined,
    self: node.kind === 'IMPL' ? name : scope.self,
  }
  return { item, inside }
}

function supertraits(node: Node): Node[] {
  const bounds = node.kind === 'TRAIT' ? (child(node, 'TYPE_BOUND_LIST')?.children ?? []) : []
  return bounds.flatMap((bound) => child(bound, 'PATH_TYPE') ?? [])
}

// The `Name` of `&mut a::Name<T>` or `dyn Name`. A slice or a tuple has no name, and goes by its text.
function typeName(file: string, type: Node | undefined): Name | undefined {
  if (!type || type.kind === 'PATH_TYPE') return nameAt(file, lastName(type))
  if (type.kind === 'DYN_TRAIT_TYPE')
    return typeName(file, child(child(child(type, 'TYPE_BOUND_LIST'), 'TYPE_BOUND'), 'PATH_TYPE'))
  if (['REF_TYPE', 'PTR_TYPE', 'PAREN_TYPE'].includes(type.kind)) {
    return typeName(
      file,
      type.children.find(({ kind }) => kind.endsWith('_TYPE')),
    )
  }
  const text = tokensOf(type).map(({ text }) => (/^[,;]$/.test(text) ? `${text} ` : text))
  return { file, line: type.line, column: type.column, text: text.join('').replace(/(?:\p{XID_Continue}*::)+/gu, '') }
}

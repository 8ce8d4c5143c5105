import type { ReferenceDefinition } from '../../model/definition.js'
import { definitionAt, type Place as Surroundings, TOP } from '../syntax/place.js'
import { at, identOf, type Node, spanOf, variantOf } from './tree.js'

interface Place extends Surroundings {
  /** What holds the items directly. */
  holder?: 'impl' | 'trait impl' | 'trait' | undefined
}

const KINDS: Record<string, string> = {
  Struct: 'struct',
  Enum: 'enum',
  Union: 'union',
  Trait: 'trait',
  TraitAlias: 'trait',
  TyAlias: 'type',
  Type: 'type',
  Mod: 'module',
  MacroDef: 'macro',
  Fn: 'function',
}

/** The items of a crate's tree. `lines` is its source. */
export function definitionsOf(tree: Node, lines: string[]): ReferenceDefinition[] {
  const found: ReferenceDefinition[] = []
  const stack: [Node, Place][] = [[tree, TOP]]
  for (let next = stack.pop(); next; next = stack.pop()) {
    const [node, place] = next
    const inside =
      node.text === 'Item {'
        ? visitItem(node, place, lines, found)
        : node.text.endsWith('Block {')
          ? { ...place, local: true, holder: undefined }
          : place
    for (const child of node.children.toReversed()) if (child.children.length > 0) stack.push([child, inside])
  }
  return found
}

function visitItem(item: Node, outer: Place, lines: string[], found: ReferenceDefinition[]): Place {
  const variant = variantOf(at(item, 'kind')) ?? ''
  const body = at(item, 'kind', '*')
  const attributes = (at(item, 'attrs')?.children ?? []).flatMap((each) => pathName(at(each, 'kind', '*', 'item', 'path')) ?? [])
  const { owners, local, holder } = outer
  const conditional = outer.conditional || attributes.includes('cfg')
  if (variant === 'Impl') {
    const selfType = at(body, 'self_ty')
    const owner = typeName(selfType) ?? sourceOf(selfType, lines)
    const ofTrait = variantOf(at(body, 'of_trait')) === 'Some'
    return { owners: [...owners, owner], local, conditional, holder: ofTrait ? 'trait impl' : 'impl' }
  }
  // Some variants hold the name, others a struct that does, and before Rust 1.88 the item did.
  const parts = [at(item, 'ident'), ...(at(item, 'kind')?.children ?? []), at(body, 'ident')]
  const name = parts.map(identOf).find(Boolean)
  const kind = variant === 'Fn' && holder ? 'method' : KINDS[variant]
  if (!name || !kind) return { owners, local, conditional }
  const line = lineOfName(name, item, lines)
  const generics = at(body, 'generics') ?? parts.find((part) => part?.text === 'Generics {')
  const header = at(body, 'sig', 'header')
  const visibility = variantOf(at(item, 'vis', 'kind'))
  const tags: Record<string, unknown> = {
    // The items of a trait, and of its implementations, take the trait's visibility.
    'not public': visibility !== 'Public' && !holder?.startsWith('trait') && !attributes.includes('macro_export'),
    'in trait': holder === 'trait',
    'in trait impl': holder === 'trait impl',
    decorated: attributes.length > 0,
    generic: at(generics, 'params', '*'),
    async: at(header, 'coroutine_kind', '*'),
    const: variantOf(at(header, 'constness')) === 'Yes',
    unsafe: variantOf(at(header, 'safety')) === 'Unsafe',
    extern: header && variantOf(at(header, 'ext')) !== 'None',
    signature: header && !at(body, 'body', '*'),
    'multi-line signature': header && spanOf(at(body, 'sig')).endLine > line,
  }
  found.push(definitionAt({ owners, local, conditional }, { name, kind, line, tags }))
  return { owners: [...owners, name], local, conditional, holder: variant === 'Trait' ? 'trait' : undefined }
}

function pathName(path: Node | undefined): string | undefined {
  return identOf(at(at(path, 'segments')?.children.at(-1), 'ident'))
}

// The `Name` of `&mut a::Name<T>` or `dyn Name`. A tuple or a slice has none.
function typeName(type: Node | undefined): string | undefined {
  const kind = at(type, 'kind')
  const last = kind?.children.at(-1)
  switch (variantOf(kind)) {
    case 'Path':
      return pathName(last)
    case 'Ref':
    case 'Ptr':
      return typeName(at(last, 'ty'))
    case 'Paren':
      return typeName(last)
    case 'TraitObject':
      return pathName(at(kind, '*', '*', '*', 'trait_ref', 'path'))
    default:
      return undefined
  }
}

function sourceOf(node: Node | undefined, lines: string[]): string {
  const { line, column, endLine, endColumn } = spanOf(node)
  const covered = lines.slice(line - 1, endLine).map((text, index) => {
    return [...text].slice(index === 0 ? column - 1 : 0, line + index === endLine ? endColumn - 1 : undefined).join('')
  })
  return covered.join(' ').replace(/\s+/g, ' ')
}

// Names have no span. An item's starts after its attributes, so only keywords and comments come before the name.
function lineOfName(name: string, item: Node, lines: string[]): number {
  const { line, endLine } = spanOf(item)
  for (let each = line; each <= endLine; each += 1) {
    const code = (lines[each - 1] ?? '').replace(/\/\*.*?\*\/|\/\/.*/g, ' ').normalize('NFC')
    if (code.split(/\P{XID_Continue}+/u).includes(name)) return each
  }
  return line
}

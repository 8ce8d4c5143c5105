import type { Also, LineRange, ReferenceDefinition } from '../../../model/definition.js'
import type { Parsed } from '../../contract.js'
import { definitionAt, type Named, type Place as Surroundings, TOP, within } from '../syntax/place.js'
import { ownerOf } from './owner.js'
import { parametersOf, visibilityOf } from './signature.js'
import { at, identOf, type Node, pathName, spanOf, variantOf } from './tree.js'

interface Place extends Surroundings {
  /** What holds the items directly. */
  holder?: 'impl' | 'trait impl' | 'trait' | 'variant' | undefined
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

/** The items of a crate's tree. `lines` is its source, of which the first `above` are not the file's. */
export function definitionsOf(tree: Node, lines: string[], above = 0): Parsed {
  const found: ReferenceDefinition[] = []
  const unread: LineRange[] = []
  const stack: [Node, Place][] = [[tree, TOP]]
  for (let next = stack.pop(); next; next = stack.pop()) {
    const [node, place] = next
    if (mayHideItems(node)) unread.push([spanOf(node).line - above, spanOf(node).endLine - above])
    let inside = place
    if (node.text === 'Item {') inside = visitItem(node, place, lines, found)
    else if (node.text === 'Variant {') inside = visitMember(node, 'enum-member', place, lines, found)
    else if (node.text === 'FieldDef {') visitMember(node, 'field', place, lines, found)
    else if (node.text.endsWith('Pat {')) visitPattern(node, place, found)
    else if (node.text.endsWith('Block {')) inside = { ...place, local: true, holder: undefined }
    for (const child of node.children.toReversed()) if (child.children.length > 0) stack.push([child, inside])
  }
  for (const definition of found) {
    for (const key of ['headerLine', 'line', 'endLine'] as const) if (definition[key]) definition[key] -= above
  }
  return unread.length > 0 ? { definitions: found, unread } : found
}

// A macro's tokens are not parsed. Among statements, braces tell `cfg_if! { … }` from `println!(…)`.
// In an expression or an attribute, several lines do.
function mayHideItems(node: Node): boolean {
  const hasTokens =
    node.text === 'Expr {' ? variantOf(at(node, 'kind')) === 'MacCall' : node.text === 'Attribute {' && attributeName(node)
  if (hasTokens) return spanOf(node).endLine > spanOf(node).line
  if (node.text === 'Stmt {') return variantOf(at(node, 'kind', '*', 'style')) === 'Braces'
  return node.text === 'Item {' && ['MacCall', 'MacroDef'].includes(variantOf(at(node, 'kind')) ?? '')
}

function visitPattern(pattern: Node, place: Place, found: ReferenceDefinition[]): void {
  const kind = at(pattern, 'kind')
  const name = variantOf(kind) === 'Ident' && kind?.children.map(identOf).find(Boolean)
  if (!name) return
  found.push(definitionAt({ ...place, local: true }, { name, kind: 'variable', line: spanOf(pattern).line, debatable: true }))
}

// The fields of a tuple have no name.
function visitMember(member: Node, kind: Also, outer: Place, lines: string[], found: ReferenceDefinition[]): Place {
  const name = identOf(at(member, 'ident')) ?? identOf(at(member, 'ident', '*'))
  if (!name) return outer
  const place = { ...outer, conditional: outer.conditional || attributeNames(member).includes('cfg') }
  const visibility = kind === 'field' && place.holder !== 'variant' && !place.local ? visibilityOf(member) : undefined
  found.push(definitionAt(place, { name, kind, also: kind, visibility, ...extentOf(name, member, lines) }))
  return { ...within(place, name), holder: 'variant' }
}

function visitItem(item: Node, outer: Place, lines: string[], found: ReferenceDefinition[]): Place {
  const variant = variantOf(at(item, 'kind')) ?? ''
  const body = at(item, 'kind', '*')
  const attributes = attributeNames(item)
  const { owners, local, holder, anyOwner } = outer
  const place = { owners, local, anyOwner, conditional: outer.conditional || attributes.includes('cfg') }
  if (variant === 'Impl') {
    const { name, isNameless } = ownerOf(at(body, 'self_ty'), lines)
    const ofTrait = variantOf(at(body, 'of_trait')) === 'Some'
    return { ...within(place, name), holder: ofTrait ? 'trait impl' : 'impl', anyOwner: isNameless }
  }
  // Some variants hold the name, others a struct that does, and before Rust 1.88 the item did.
  const parts = [at(item, 'ident'), ...(at(item, 'kind')?.children ?? []), at(body, 'ident')]
  const name = parts.map(identOf).find(Boolean)
  // A `macro_rules!` is seen by what follows it, or by all with `#[macro_export]`.
  const visibility = local || holder?.startsWith('trait') || variant === 'MacroDef' ? undefined : visibilityOf(item)
  if (name && name !== '_' && (variant === 'Const' || variant === 'Static')) {
    const also = holder ? 'field' : 'variable'
    found.push(
      definitionAt(place, {
        name,
        kind: also,
        also,
        visibility,
        tags: { constant: variant === 'Const' },
        ...extentOf(name, item, lines),
      }),
    )
  }
  const kind = variant === 'Fn' && holder ? 'method' : KINDS[variant]
  if (!name || !kind) return place
  const extent = extentOf(name, item, lines)
  const generics = at(body, 'generics') ?? parts.find((part) => part?.text === 'Generics {')
  const header = at(body, 'sig', 'header')
  const isPublic = variantOf(at(item, 'vis', 'kind')) === 'Public'
  const tags: Record<string, unknown> = {
    // The items of a trait, and of its implementations, take the trait's visibility.
    'not public': !isPublic && !holder?.startsWith('trait') && !attributes.includes('macro_export'),
    'in trait': holder === 'trait',
    'in trait impl': holder === 'trait impl',
    decorated: attributes.length > 0,
    generic: at(generics, 'params', '*'),
    async: at(header, 'coroutine_kind', '*'),
    const: variantOf(at(header, 'constness')) === 'Yes',
    unsafe: variantOf(at(header, 'safety')) === 'Unsafe',
    extern: header && variantOf(at(header, 'ext')) !== 'None',
    signature: header && !at(body, 'body', '*'),
    'multi-line signature': header && spanOf(at(body, 'sig')).endLine > extent.line,
  }
  found.push(definitionAt(place, { name, kind, ...extent, parameters: parametersOf(at(body, 'sig')), visibility, tags }))
  return { ...within(place, name), holder: variant === 'Trait' ? 'trait' : undefined }
}

// A doc comment is an attribute with no name.
function attributeName(attribute: Node): string | undefined {
  return pathName(at(attribute, 'kind', '*', 'item', 'path'))
}

function attributeNames(node: Node): string[] {
  return (at(node, 'attrs')?.children ?? []).flatMap((attribute) => attributeName(attribute) ?? [])
}

function extentOf(name: string, node: Node, lines: string[]): Pick<Named, 'headerLine' | 'line' | 'endLine'> {
  const { line: start, endLine } = spanOf(node)
  // An inner attribute, `#![…]`, stands below the start.
  const firstAttribute = at(node, 'attrs')?.children.find(attributeName)
  const headerLine = Math.min(start, spanOf(firstAttribute ?? node).line)
  return { headerLine, line: lineOfName(name, node, lines), endLine }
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

import type * as TreeSitter from 'web-tree-sitter'

/** One name that a tags query captures. Offsets and columns count UTF-16 units, and only `\n` ends a line. */
export interface Tag {
  role: 'definition' | 'reference'
  /** What follows the role in the capture's name: `class`, `call`. */
  kind: string
  name: string
  /** Of the name, from 1. */
  line: number
  /** Of the name, from 0. */
  column: number
  /** The offsets of the whole definition or reference. */
  start: number
  end: number
  /** The last line of a definition, where the query captures all of it. */
  endLine?: number
  /** What the query captures as the qualifier of a definition's name: the `Shape` of `Shape::area`. */
  qualifier?: string
  /** The offset at which the construct that directly holds a definition starts, whether that has a tag or not. */
  holderStart?: number
}

/** A node that a match names. With no `role`, the query asks that it gets no tag. */
interface Named {
  node: TreeSitter.Node
  /** The capture's name that gives the role and the kind: `definition.class`. */
  role?: string
  whole?: TreeSitter.Node
  qualifier?: TreeSitter.Node
}

const ROLE = /^(definition|reference)\./
/** aider's and repomix's queries put the role in the name's capture. */
const NAME_WITH_ROLE = /^name\.(definition|reference)\./

/** The types of nodes that can stand between a type and its own member, in the published grammars. */
const WRAPPER =
  /body|block|_list$|_declarator$|^(decorated|function)_definition$|^((field|template)_)?declaration$|^singleton_(class|method)$|^method$|^(preproc_)?(if|ifdef|unless|then|elif|elsif|else|case|when|begin|rescue|try|except|finally|with)(_|$)/

/** Some queries capture a method as the whole body that holds it. */
const CONTAINER = /^declaration_list$|_body$/

export function isTagsQuery({ captureNames }: TreeSitter.Query): boolean {
  if (captureNames.some((name) => name.startsWith('name.definition.'))) return true
  return captureNames.includes('name') && captureNames.some((name) => name.startsWith('definition.'))
}

/** In the order of their names. As in `tree-sitter tags`, a name gets one tag, from the first pattern that captures it. */
export function tagsIn(source: string, tree: TreeSitter.Tree, query: TreeSitter.Query): Tag[] {
  const byPlace = new Map<string, Named & { pattern: number }>()
  for (const { captures, patternIndex: pattern } of query.matches(tree.rootNode)) {
    for (const named of namesIn(captures)) {
      if (named.node.isMissing) continue
      const place = `${named.node.startIndex} ${named.node.endIndex}`
      const earlier = byPlace.get(place)
      if (!earlier || pattern < earlier.pattern) byPlace.set(place, { ...named, pattern })
    }
  }
  return [...byPlace.values()]
    .sort((a, b) => a.node.startIndex - b.node.startIndex)
    .flatMap((named) => tagOf(named, source) ?? [])
}

function namesIn(captures: TreeSitter.QueryCapture[]): Named[] {
  const whole = captures.find(({ name }) => ROLE.test(name))
  const withRoles = captures.filter(({ name }) => NAME_WITH_ROLE.test(name))
  if (withRoles.length > 0 && !captures.some(({ name }) => name === 'name')) {
    return withRoles.map(({ name, node }) => ({ node, role: name.slice('name.'.length), whole: whole?.node }))
  }
  // tree-sitter's tagger takes the last of these. Elixir's query captures the keyword `def` as `@ignore`, then the name.
  const candidates = captures.filter(({ name }) => name === 'name' || name === 'ignore')
  const last = candidates.at(-1)
  if (!last) return []
  if (!whole) return candidates.some(({ name }) => name === 'ignore') ? [{ node: last.node }] : []
  const scope = captures.find(({ name, node }) => name === 'local.scope' && node.endIndex <= last.node.startIndex)
  return [{ node: last.node, role: whole.name, whole: whole.node, qualifier: scope?.node }]
}

function tagOf({ node, role, whole, qualifier }: Named, source: string): Tag | undefined {
  const name = source.slice(node.startIndex, node.endIndex)
  if (!role || !name) return undefined
  const extent = whole ?? node
  const tag: Tag = {
    role: role.startsWith('definition') ? 'definition' : 'reference',
    kind: role.slice(role.indexOf('.') + 1),
    name,
    line: node.startPosition.row + 1,
    column: node.startPosition.column,
    start: extent.startIndex,
    end: extent.endIndex,
  }
  if (tag.role === 'reference') return tag
  const isWhole = tag.end - tag.start > name.length && !isHead(extent) && !CONTAINER.test(extent.type)
  return {
    ...tag,
    endLine: isWhole ? lastLine(extent) : undefined,
    qualifier: qualifier?.text,
    holderStart: holderOf(extent)?.startIndex,
  }
}

/** C's declarator and Dart's signature leave out the body. JavaScript's declarator holds its value. */
function isHead(node: TreeSitter.Node): boolean {
  if (node.type.endsWith('_declarator')) return node.childForFieldName('value') === null
  if (!node.type.endsWith('_signature')) return false
  return node.nextNamedSibling?.type.endsWith('body') === true || (node.parent !== null && isHead(node.parent))
}

// A node that ends with its line break, as `#define` does, has nothing on the next line.
function lastLine({ endPosition }: TreeSitter.Node): number {
  return endPosition.column === 0 ? endPosition.row : endPosition.row + 1
}

function holderOf(node: TreeSitter.Node): TreeSitter.Node | null {
  const isRubyDef = node.type === 'method' || node.type === 'singleton_method'
  let holder = node.parent
  while (holder && WRAPPER.test(holder.type)) {
    // In Ruby's `private def run`, the call is only a modifier.
    // A `def` in a block is taken for a method of the class around the call.
    if (holder.type === 'argument_list' || (isRubyDef && holder.type.endsWith('block'))) holder = holder.parent
    holder = holder?.parent ?? null
  }
  return holder
}

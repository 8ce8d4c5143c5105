import type luaparse from 'luaparse'
import type { Expression, FunctionDeclaration, Node } from 'luaparse'
import type { ReferenceDefinition } from '../../model/definition.js'
import type { Parsed } from '../contract.js'
import { definitionAt, type Place, TOP, within } from '../syntax/place.js'
import { walk } from '../syntax/walk.js'

type Failure = SyntaxError & { index: number; line: number }

/** The name that a function or a table is stored under. */
interface Binding {
  /** The tables on the way: `a.b` of `a.b.c`. */
  tables: string[]
  name: string
  line: number
  tags: Record<string, unknown>
}

const VERSIONS = ['5.3', 'LuaJIT', '5.1'] as const
const ATTRIBUTE = /^<\s*(const|close)\s*>/
const BRANCHES = new Set(['IfStatement', 'WhileStatement', 'RepeatStatement', 'ForNumericStatement', 'ForGenericStatement'])

export function parseLua(parser: typeof luaparse, source: string): Parsed {
  // Lua's strings are bytes, which luaparse takes as one character each.
  const bytes = Buffer.from(source).toString('latin1')
  const failures: Failure[] = []
  for (const version of VERSIONS) {
    const tree = parseAs(parser, bytes, version)
    if (!(tree instanceof Error)) return definitions(tree)
    failures.push(tree)
  }
  const { line, message } = failures.reduce((a, b) => (b.index > a.index ? b : a))
  return { error: `line ${line}: ${decoded(message).replace(/^\[\d+:\d+\] /, '')}` }
}

// All that 5.4 adds to the syntax of 5.3 is an attribute after a local's name. One is blanked where the parser stops at it.
function parseAs(parser: typeof luaparse, bytes: string, luaVersion: (typeof VERSIONS)[number]): Node | Failure {
  // The published types allow only `false`.
  const extendedIdentifiers = (luaVersion === 'LuaJIT') as false
  const options = { luaVersion, extendedIdentifiers, locations: true, comments: false }
  let text = bytes
  for (;;) {
    try {
      return parser.parse(text, { ...options, encodingMode: 'pseudo-latin1' })
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error
      const failure = error as Failure
      const [before, after] = [text.slice(0, failure.index), text.slice(failure.index)]
      if (luaVersion !== '5.3' || !ATTRIBUTE.test(after) || !/\blocal\s[\w\s,]+$/.test(before)) return failure
      text = before + after.replace(ATTRIBUTE, (attribute) => attribute.replace(/\S/g, ' '))
    }
  }
}

function definitions(tree: Node): ReferenceDefinition[] {
  const found: ReferenceDefinition[] = []
  const bindings = new Map<Node, Binding | undefined>()
  walk<Node, Place>(tree, TOP, (node, place) => {
    if (!node.type) return undefined
    for (const [value, binding] of bindingsIn(node)) bindings.set(value, binding)
    const binding = bindings.get(node)
    const holder = binding?.tables.length ? within(place, binding.tables.join('.')) : place
    const inside = binding ? within(holder, binding.name) : place
    if (node.type === 'FunctionDeclaration') {
      if (binding) found.push(definitionAt(holder, { ...binding, kind: 'function', tags: tagsOf(node, binding) }))
      return { ...inside, local: true }
    }
    return BRANCHES.has(node.type) ? { ...place, conditional: true } : inside
  })
  return found
}

function bindingsIn(node: Node): [Node, Binding | undefined][] {
  const bind = (target: Expression, value: Expression, tags: Binding['tags']): [Node, Binding | undefined][] => {
    const path = pathOf(target)
    return valuesOf(value).map((each) => [each, path && { ...path, tags }])
  }
  switch (node.type) {
    case 'FunctionDeclaration': {
      const colon = node.identifier?.type === 'MemberExpression' && node.identifier.indexer === ':'
      return node.identifier ? bind(node.identifier, node, { colon, 'not exported': node.isLocal }) : []
    }
    case 'LocalStatement':
    case 'AssignmentStatement':
      return node.init.flatMap((value, index) => {
        const target = node.variables[index]
        return target ? bind(target, value, { value: true, 'not exported': node.type === 'LocalStatement' }) : []
      })
    case 'TableKeyString':
      return bind(node.key, node.value, { 'table field': true })
    case 'TableKey':
      return node.key.type === 'StringLiteral' ? bind(node.key, node.value, { 'table field': true }) : []
    default:
      return []
  }
}

// `f = f or function() end` is how Lua gives a default.
function valuesOf(value: Expression): Expression[] {
  if (value.type === 'LogicalExpression')
    return [...(value.operator === 'or' ? valuesOf(value.left) : []), ...valuesOf(value.right)]
  return value.type === 'FunctionDeclaration' || value.type === 'TableConstructorExpression' ? [value] : []
}

function pathOf(target: Expression): Omit<Binding, 'tags'> | undefined {
  if (target.type === 'Identifier' || target.type === 'StringLiteral') {
    const name = decoded(target.type === 'Identifier' ? target.name : target.value)
    return name ? { tables: [], name, line: target.loc?.start.line ?? 1 } : undefined
  }
  if (target.type !== 'MemberExpression' && target.type !== 'IndexExpression') return undefined
  const key = target.type === 'MemberExpression' ? target.identifier : target.index.type === 'StringLiteral' && target.index
  const last = key ? pathOf(key) : undefined
  const base = pathOf(target.base)
  return last && { ...last, tables: base ? [...base.tables, base.name] : [] }
}

function tagsOf(node: FunctionDeclaration, { tags, tables, line }: Binding): Binding['tags'] {
  return {
    ...tags,
    'qualified name': tables.length > 0,
    'multi-line signature': (node.parameters.at(-1)?.loc?.end.line ?? line) > line,
  }
}

function decoded(bytes: string): string {
  return Buffer.from(bytes, 'latin1').toString()
}

import type luaparse from 'luaparse'
import type { FunctionDeclaration, Node } from 'luaparse'
import type { ReferenceDefinition } from '../../../model/definition.js'
import type { Parsed } from '../../contract.js'
import { definitionAt, type Place, TOP, within } from '../syntax/place.js'
import { walk } from '../syntax/walk.js'
import { type Binding, bindingsIn, decoded } from './bindings.js'
import { variablesIn } from './variables.js'

type Failure = SyntaxError & { index: number; line: number }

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
  const variables: ReferenceDefinition[] = []
  const declared = new Set<string>()
  walk<Node, Place>(tree, TOP, (node, place) => {
    if (!node.type) return undefined
    for (const [value, binding] of bindingsIn(node)) bindings.set(value, binding)
    const binding = bindings.get(node)
    const holder = binding?.tables.length ? within(place, binding.tables.join('.')) : place
    const inside = binding ? within(holder, binding.name) : place
    const isListedTable = node.type === 'TableConstructorExpression' && (binding || place.owners.length === 0)
    if (isListedTable || node.type.endsWith('Statement')) {
      for (const variable of variablesIn(node, inside, declared)) variables.push(variable)
    }
    if (node.type === 'FunctionDeclaration') {
      const extent = { headerLine: node.loc?.start.line, endLine: node.loc?.end.line }
      if (binding) found.push(definitionAt(holder, { ...binding, ...extent, kind: 'function', tags: tagsOf(node, binding) }))
      return { ...inside, local: true }
    }
    return BRANCHES.has(node.type) ? { ...place, conditional: true } : inside
  })
  // `local f`, and later `f = function() end`, is one function.
  const functions = new Set(found.map(({ owner, name }) => `${owner} ${name}`))
  const asDeclaration = ({ also, ...variable }: ReferenceDefinition) => ({
    ...variable,
    kind: 'function',
    debatable: true,
    tags: ['value'],
  })
  return [...found, ...variables.map((each) => (functions.has(`${each.owner} ${each.name}`) ? asDeclaration(each) : each))]
}

function tagsOf(node: FunctionDeclaration, { tags, tables, line }: Binding): Binding['tags'] {
  return {
    ...tags,
    'qualified name': tables.length > 0,
    'multi-line signature': (node.parameters.at(-1)?.loc?.end.line ?? line) > line,
  }
}

import type { Expression, Node } from 'luaparse'

/** The name that a function or a table is stored under. */
export interface Binding {
  /** The tables on the way: `a.b` of `a.b.c`. */
  tables: string[]
  name: string
  line: number
  tags: Record<string, unknown>
}

/** The functions and tables that a node stores, each with its name. */
export function bindingsIn(node: Node): [Node, Binding | undefined][] {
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
export function valuesOf(value: Expression): Expression[] {
  if (value.type === 'LogicalExpression')
    return [...(value.operator === 'or' ? valuesOf(value.left) : []), ...valuesOf(value.right)]
  return value.type === 'FunctionDeclaration' || value.type === 'TableConstructorExpression' ? [value] : []
}

export function pathOf(target: Expression): Omit<Binding, 'tags'> | undefined {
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

/** The parser takes each byte as one character. */
export function decoded(bytes: string): string {
  return Buffer.from(bytes, 'latin1').toString()
}

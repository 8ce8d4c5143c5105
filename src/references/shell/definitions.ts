import type { ReferenceDefinition } from '../../model/definition.js'
import { definitionAt, type Place, TOP, within } from '../syntax/place.js'
import { walk } from '../syntax/walk.js'

interface Node {
  Type?: string
  Pos: { Line: number }
  Value?: string | Node
  Name?: Node
  Variant?: Node
  Args?: Node[]
  Parts?: Node[]
  Body?: Statement
  X?: Statement
  Y?: Statement
  RsrvWord?: boolean
  Parens?: boolean
  Naked?: boolean
}

interface Statement {
  Cmd?: Node
}

const BRANCHES = new Set(['IfClause', 'CaseClause', 'WhileClause', 'ForClause', 'BinaryCmd'])

/** The functions and exported variables in the tree that `shfmt --to-json` prints. */
export function shellDefinitions(tree: unknown): ReferenceDefinition[] {
  const found: ReferenceDefinition[] = []
  const afterFunctions = new Map<unknown, Place>()
  walk<Node, Place>(tree, TOP, (node, around) => {
    const place = afterFunctions.get(node) ?? around
    const record = (name: Node, kind: string, tags: Record<string, unknown>) =>
      found.push(definitionAt(place, { name: String(name.Value), kind, line: name.Pos.Line, tags }))
    if (node.Type === 'FuncDecl' && node.Name) {
      // shfmt takes all of `f() { a; } && b` for the body, which in a shell ends at the brace.
      let body = node.Body?.Cmd
      for (; body?.Type === 'BinaryCmd'; body = body.X?.Cmd) afterFunctions.set(body.Y, { ...place, conditional: true })
      record(node.Name, 'function', {
        'function keyword': node.RsrvWord,
        'no parentheses': node.RsrvWord && !node.Parens,
        'body without braces': body?.Type !== 'Block',
      })
      return { ...within(place, String(node.Name.Value)), local: true }
    }
    if (node.Type === 'DeclClause' && exportsVariables(node)) {
      for (const { Name, Naked } of node.Args ?? []) if (Name) record(Name, 'export', { 'no value': Naked })
    }
    return BRANCHES.has(node.Type ?? '') ? { ...place, conditional: true } : place
  })
  return found
}

// `-f` exports a function, and `export -n` takes an export back.
function exportsVariables({ Variant, Args = [] }: Node): boolean {
  const flags = Args.map(({ Name, Value }) => (Name || typeof Value !== 'object' ? '' : String(Value.Parts?.[0]?.Value)))
    .filter((word) => word.startsWith('-'))
    .join('')
  return !/[fn]/.test(flags) && (Variant?.Value === 'export' || flags.includes('x'))
}

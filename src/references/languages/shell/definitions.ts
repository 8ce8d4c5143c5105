import type { ReferenceDefinition } from '../../../model/definition.js'
import { definitionAt, type Named, type Place, TOP, within } from '../syntax/place.js'
import { walk } from '../syntax/walk.js'

interface Node {
  Type?: string
  Pos: { Line: number }
  End: { Line: number }
  Value?: string | Node
  Name?: Node
  Variant?: Node
  Args?: Node[]
  Assigns?: Node[]
  Parts?: Node[]
  Body?: Statement
  X?: Statement
  Y?: Statement
  RsrvWord?: boolean
  Parens?: boolean
  Naked?: boolean
  Append?: boolean
  Index?: Node
}

interface Statement {
  Cmd?: Node
}

const BRANCHES = new Set(['IfClause', 'CaseClause', 'WhileClause', 'ForClause', 'BinaryCmd'])

/** The functions and variables in the tree that `shfmt --to-json` prints. */
export function shellDefinitions(tree: unknown): ReferenceDefinition[] {
  const found: ReferenceDefinition[] = []
  const afterFunctions = new Map<unknown, Place>()
  const declared = new Set<unknown>()
  walk<Node, Place>(tree, TOP, (node, around) => {
    const place = afterFunctions.get(node) ?? around
    const record = (name: Node, last: Node | undefined, rest: Pick<Named, 'kind' | 'also' | 'debatable' | 'tags'>) =>
      found.push(definitionAt(place, { name: String(name.Value), line: name.Pos.Line, endLine: last?.End.Line, ...rest }))
    if (node.Type === 'FuncDecl' && node.Name) {
      // shfmt takes all of `f() { a; } && b` for the body, which in a shell ends at the brace.
      let body = node.Body?.Cmd
      for (; body?.Type === 'BinaryCmd'; body = body.X?.Cmd) afterFunctions.set(body.Y, { ...place, conditional: true })
      const tags = {
        'function keyword': node.RsrvWord,
        'no parentheses': node.RsrvWord && !node.Parens,
        'body without braces': body?.Type !== 'Block',
      }
      record(node.Name, body, { kind: 'function', tags })
      return { ...within(place, String(node.Name.Value)), local: true }
    }
    if (node.Type === 'WordIter' && node.Name && !place.local) record(node.Name, node.Name, { kind: 'variable', debatable: true })
    const exported = node.Type === 'DeclClause' && exportsVariables(node)
    for (const each of assignmentsOf(node)) {
      const { Name, Naked, Append, Index } = each
      if (!Name) continue
      // To assign to a variable again defines nothing, though some tools list it.
      const isNew = !place.local && !Append && !Index && !declared.has(Name.Value)
      if (exported) record(Name, each, { kind: 'export', tags: { 'no value': Naked } })
      else if (isNew) record(Name, each, { kind: 'variable', also: 'variable' })
      else if (!place.local) record(Name, each, { kind: 'variable', debatable: true })
      if (isNew) declared.add(Name.Value)
    }
    return BRANCHES.has(node.Type ?? '') ? { ...place, conditional: true } : place
  })
  return found
}

// `A=1 command` sets nothing for the script. With `-f` the names are functions, and `export -n` takes an export back.
function assignmentsOf(node: Node): Node[] {
  if (node.Type === 'CallExpr') return node.Args?.length ? [] : (node.Assigns ?? [])
  if (node.Type !== 'DeclClause' || /[fn]/.test(flagsOf(node))) return []
  // `-p` and `-F` only print.
  return exportsVariables(node) || !/[pF]/.test(flagsOf(node)) ? (node.Args ?? []) : []
}

function exportsVariables(clause: Node): boolean {
  return clause.Variant?.Value === 'export' || flagsOf(clause).includes('x')
}

function flagsOf({ Args = [] }: Node): string {
  return Args.map(({ Name, Value }) => (Name || typeof Value !== 'object' ? '' : String(Value.Parts?.[0]?.Value)))
    .filter((word) => word.startsWith('-'))
    .join('')
}

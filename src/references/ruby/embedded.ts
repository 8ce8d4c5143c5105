// Lists what Prism says each file defines, by the same conventions as dump.rb.
import * as prism from '@ruby/prism'
import type { ReferenceDefinition } from '../../model/definition.js'
import type { Parsed } from '../contract.js'
import { lineFinder } from '../lines.js'
import { serveBytes } from '../serve.js'
import { tagsOf } from '../tags.js'

interface Place {
  owners: string[][]
  local?: boolean
  conditional?: boolean
  singleton?: boolean
  block?: boolean
}

const { IfNode, UnlessNode, CaseNode, CaseMatchNode, WhileNode, UntilNode, ForNode, RescueNode, RescueModifierNode } = prism
const CONDITIONAL = [IfNode, UnlessNode, CaseNode, CaseMatchNode, WhileNode, UntilNode, ForNode, RescueNode, RescueModifierNode]

/** The suffixes of the methods that a call makes of each name. Only the `attr` family takes more than one name. */
const MAKERS = new Map(
  Object.entries({
    attr: [''],
    attr_reader: [''],
    attr_writer: ['='],
    attr_accessor: ['', '='],
    alias_method: [''],
    define_method: [''],
    define_singleton_method: [''],
  }),
)

const parse = await prism.loadPrism()

await serveBytes((bytes): Parsed => {
  const { value, errors } = parse(bytes)
  const lineOf = lineFinder(bytes)
  const [problem] = errors
  return problem ? { error: `line ${lineOf(problem.location.startOffset)}: ${problem.message}` } : definitions(value, lineOf)
})

function definitions(tree: prism.Node, lineOf: (offset: number) => number): ReferenceDefinition[] {
  const found: ReferenceDefinition[] = []
  const stack: [prism.Node, Place][] = [[tree, { owners: [] }]]
  for (let next = stack.pop(); next; next = stack.pop()) {
    const [node, place] = next
    const record = (
      name: string,
      kind: string,
      line: number,
      qualifiers: string[],
      tags: Record<string, unknown>,
      debatable?: true,
    ) => {
      const owner = [...place.owners.flat(), ...qualifiers].join('.') || undefined
      const { local, conditional, block } = place
      const present = tagsOf({ ...tags, 'in a block': block })
      found.push({ name, kind, line, owner, depth: place.owners.length, local, conditional, debatable, tags: present })
    }
    for (const { name, offset } of madeMethods(node)) record(name, 'method', lineOf(offset), [], {}, true)
    let inner = place
    if (node instanceof prism.ClassNode || node instanceof prism.ModuleNode) {
      const path = constantPath(node.constantPath)
      const kind = node instanceof prism.ClassNode ? 'class' : 'module'
      record(node.name, kind, lineOf(endOf(node.constantPath.location)), path.slice(0, -1), { 'qualified name': path.length > 1 })
      inner = { ...place, owners: [...place.owners, path], singleton: false }
    } else if (node instanceof prism.DefNode) {
      const line = lineOf(node.nameLoc.startOffset)
      record(node.name, 'method', line, [], {
        singleton: place.singleton || node.receiver,
        operator: !/^[\w\P{ASCII}]/u.test(node.name),
        'multi-line signature': lineOf(endOf(node.rparenLoc ?? node.parameters?.location ?? node.nameLoc)) > line,
      })
      inner = { ...place, local: true }
    } else if (node instanceof prism.SingletonClassNode) inner = { ...place, singleton: true }
    else if (node instanceof prism.BlockNode || node instanceof prism.LambdaNode)
      inner = { ...place, conditional: true, block: true }
    else if (isConditional(node)) inner = { ...place, conditional: true }
    for (const child of node.compactChildNodes().reverse()) stack.push([child, inner])
  }
  return found
}

// The methods that `alias`, or a call with no receiver, makes of a literal.
function madeMethods(node: prism.Node): { name: string; offset: number }[] {
  if (node instanceof prism.AliasMethodNode) return namesOf([node.newName], [''])
  if (!(node instanceof prism.CallNode) || node.receiver) return []
  const given = node.arguments_?.arguments_ ?? []
  return namesOf(node.name.startsWith('attr') ? given : given.slice(0, 1), MAKERS.get(node.name) ?? [])
}

function namesOf(nodes: prism.Node[], suffixes: string[]): { name: string; offset: number }[] {
  return nodes
    .filter((node) => node instanceof prism.SymbolNode || node instanceof prism.StringNode)
    .filter(({ unescaped }) => unescaped.value)
    .flatMap(({ unescaped, location }) =>
      suffixes.map((suffix) => ({ name: unescaped.value + suffix, offset: location.startOffset })),
    )
}

function isConditional(node: prism.Node): boolean {
  return node instanceof prism.BeginNode ? node.beginKeywordLoc !== null : CONDITIONAL.some((type) => node instanceof type)
}

function constantPath(node: prism.Node | null): string[] {
  if (node instanceof prism.ConstantReadNode) return [node.name]
  return node instanceof prism.ConstantPathNode && node.name ? [...constantPath(node.parent), node.name] : []
}

function endOf({ startOffset, length }: { startOffset: number; length: number }): number {
  return startOffset + length - 1
}

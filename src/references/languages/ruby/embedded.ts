// Lists what Prism says each file defines, by the same conventions as dump.rb.
import * as prism from '@ruby/prism'
import type { Also, LineRange, ReferenceDefinition } from '../../../model/definition.js'
import type { Parsed } from '../../contract.js'
import { lineFinder } from '../../lines.js'
import { serveBytes } from '../../serve.js'
import { tagsOf } from '../../tags.js'
import type { Named } from '../syntax/place.js'
import { assignedVariables, constantPath, endOf, evaluatedText, heldType, madeMethods } from './assignments.js'
import { addToSection, newSection, parametersOf, type Section, setVisibility } from './signature.js'

interface Place {
  owners: string[][]
  local?: boolean
  conditional?: boolean
  singleton?: boolean
  block?: boolean
  /** A method here may go to an object other than the class around it. */
  foreign?: boolean
  section?: Section
  /** Set among the arguments of a call such as `private`. */
  visibility?: Named['visibility']
}

const { IfNode, UnlessNode, CaseNode, CaseMatchNode, WhileNode, UntilNode, ForNode, RescueNode, RescueModifierNode } = prism
const CONDITIONAL = [IfNode, UnlessNode, CaseNode, CaseMatchNode, WhileNode, UntilNode, ForNode, RescueNode, RescueModifierNode]

const parse = await prism.loadPrism()

await serveBytes((bytes): Parsed => {
  const { value, errors } = parse(bytes)
  const lineOf = lineFinder(bytes)
  const [problem] = errors
  return problem ? { error: `line ${lineOf(problem.location.startOffset)}: ${problem.message}` } : definitions(value, lineOf)
})

function definitions(tree: prism.Node, lineOf: (offset: number) => number): Parsed {
  const found: ReferenceDefinition[] = []
  const unread: LineRange[] = []
  const stack: [prism.Node, Place][] = [[tree, { owners: [] }]]
  for (let next = stack.pop(); next; next = stack.pop()) {
    const [node, place] = next
    const endLine = () => lineOf(endOf(node.location))
    for (const { name, header, offset, end, tags } of madeMethods(node)) {
      const lines = { headerLine: lineOf(header), line: lineOf(offset), endLine: lineOf(end) }
      found.push(describe(place, [], { name, kind: 'method', ...lines, tags, debatable: true, also: 'assigned' }))
    }
    for (const { name, offset, qualifiers, global } of assignedVariables(node)) {
      const isLocal = /^[^@$\p{Lu}]/u.test(name)
      if (isLocal && place.local) continue
      const owners = global ? [] : place.owners
      const kind: Also = !isLocal && owners.length + qualifiers.length > 0 ? 'field' : 'variable'
      // An instance variable has no declaration: any method may set it. A local one is seen nowhere else.
      const counted = isLocal || /^@[^@]/.test(name) ? { debatable: true } : { also: kind }
      const tags = {
        ...heldType(node),
        constant: !isLocal && !/^[@$]/.test(name),
        destructured: node instanceof prism.MultiWriteNode,
      }
      const named = { name, kind, line: lineOf(offset), endLine: endLine(), tags, ...counted }
      found.push(describe({ ...place, owners }, qualifiers, named))
    }
    const code = evaluatedText(node)
    if (code) unread.push([lineOf(code.start), lineOf(code.end)])
    const section = place.local || place.foreign ? undefined : place.section
    let inner = place
    if (node instanceof prism.ClassNode || node instanceof prism.ModuleNode) {
      const path = constantPath(node.constantPath)
      const kind = node instanceof prism.ClassNode ? 'class' : 'module'
      const line = lineOf(endOf(node.constantPath.location))
      const tags = { 'qualified name': path.length > 1 }
      found.push(describe(place, path.slice(0, -1), { name: node.name, kind, line, endLine: endLine(), tags }))
      inner = { ...place, owners: [...place.owners, path], singleton: false, foreign: false, section: newSection() }
    } else if (node instanceof prism.DefNode) {
      const line = lineOf(node.nameLoc.startOffset)
      const tags = {
        singleton: place.singleton || node.receiver,
        operator: !/^[\w\P{ASCII}]/u.test(node.name),
        'multi-line signature': lineOf(endOf(node.rparenLoc ?? node.parameters?.location ?? node.nameLoc)) > line,
      }
      const foreign = place.foreign || (node.receiver !== null && !(node.receiver instanceof prism.SelfNode))
      const named = { name: node.name, kind: 'method', line, endLine: endLine(), parameters: parametersOf(node), tags }
      const method = describe({ ...place, foreign }, [], named)
      if (section && !foreign) addToSection(section, method, node.receiver !== null, place.visibility)
      found.push(method)
      inner = { ...place, local: true }
    } else if (node instanceof prism.SingletonClassNode) {
      // Some tools list `class << Logger` as that class.
      const name = constantPath(node.expression).at(-1)
      if (name)
        found.push(describe(place, [], { name, kind: 'class', line: lineOf(endOf(node.expression.location)), debatable: true }))
      const foreign = place.foreign || !(node.expression instanceof prism.SelfNode)
      inner = { ...place, singleton: true, foreign, section: newSection() }
    } else if (node instanceof prism.BlockNode || node instanceof prism.LambdaNode)
      inner = { ...place, conditional: true, block: true, foreign: true }
    else if (section && node instanceof prism.CallNode) inner = { ...place, visibility: setVisibility(section, node) }
    else if (isConditional(node)) inner = { ...place, conditional: true }
    for (const child of node.compactChildNodes().reverse()) stack.push([child, inner])
  }
  return unread.length > 0 ? { definitions: found, unread } : found
}

// `qualifiers` are owners that the definition names itself, and add nothing to its depth.
function describe(place: Place, qualifiers: string[], { headerLine, tags, ...named }: Named): ReferenceDefinition {
  const { owners, local, conditional, block, foreign } = place
  return {
    ...named,
    headerLine: headerLine === named.line ? undefined : headerLine,
    owner: [...owners.flat(), ...qualifiers].join('.') || undefined,
    anyOwner: (foreign && named.kind === 'method') || undefined,
    depth: owners.length,
    local,
    conditional,
    tags: tagsOf({ ...tags, 'in a block': block }),
  }
}

function isConditional(node: prism.Node): boolean {
  return node instanceof prism.BeginNode ? node.beginKeywordLoc !== null : CONDITIONAL.some((type) => node instanceof type)
}

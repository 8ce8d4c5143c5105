import type ts from 'typescript'
import type { Id } from '../../graph/contract.js'
import type { Compiler } from '../compiler.js'
import { isAssignment, lastName, nameText, unwrap } from '../declaration.js'
import { idOf, type Named, named } from './named.js'

/** A node, and the outermost named function around it. */
export interface Sited<Node> {
  node: Node
  caller: Id | undefined
}

export type Call = ts.CallExpression | ts.TaggedTemplateExpression | ts.JsxOpeningLikeElement

/** What the syntax of one file holds, before anything is bound. */
export interface Scan {
  file: ts.SourceFile
  declared: (Sited<ts.Node> & Named & { owners: string[] })[]
  calls: Sited<Call>[]
  /** Every identifier but the names that are called. */
  mentions: Sited<ts.MemberName>[]
  /** `import`, `export … from`, `require(…)` and `import(…)`, each by the expression that names the module. */
  modules: ts.Node[]
  /** Names that are assigned to, and so may hold another function than the one that they were declared with. */
  assigned: string[]
  /** The names of properties that may hold a function from elsewhere. */
  stored: string[]
}

interface Place {
  caller: Id | undefined
  owners: string[]
}

export function scanFile(compiler: Compiler, file: ts.SourceFile): Scan {
  const scan: Scan = { file, declared: [], calls: [], mentions: [], modules: [], assigned: [], stored: [] }
  const called = new Set<ts.Node | undefined>()
  // By a list of its own: a minified file nests too deeply to recurse on.
  const stack: [ts.Node, Place][] = [[file, { caller: undefined, owners: [] }]]
  for (let next = stack.pop(); next; next = stack.pop()) {
    const [node, place] = next
    const { caller } = place
    if (compiler.isMemberName(node)) {
      if (!called.has(node)) scan.mentions.push({ node, caller })
      continue
    }
    const declared = named(compiler, node)
    if (declared) scan.declared.push({ ...declared, ...place, node })
    const module = moduleNamedBy(compiler, node)
    if (module) scan.modules.push(module)
    else if (isCall(compiler, node)) {
      scan.calls.push({ node, caller })
      called.add(lastName(compiler, calleeOf(compiler, node)))
    }
    if (!declared) noteStores(compiler, node, scan)
    if (compiler.isJsxClosingElement(node)) continue
    const inner = placeInside(compiler, node, place, declared)
    const children: ts.Node[] = []
    compiler.forEachChild(node, (child) => void children.push(child))
    for (const child of children.reverse()) stack.push([child, inner])
  }
  return scan
}

export function calleeOf(compiler: Compiler, call: Call): ts.Node {
  if (compiler.isCallExpression(call)) return unwrap(compiler, call.expression) ?? call.expression
  return compiler.isTaggedTemplateExpression(call) ? call.tag : call.tagName
}

// A decorator runs outside the method that it stands on, so it is only a use.
function isCall(compiler: Compiler, node: ts.Node): node is Call {
  if (compiler.isJsxOpeningLikeElement(node)) return !/^[a-z][^.]*$/.test(node.tagName.getText())
  if (!compiler.isCallExpression(node)) return compiler.isTaggedTemplateExpression(node)
  const callee = calleeOf(compiler, node)
  return (
    !compiler.isDecorator(node.parent) && !compiler.isFunctionLike(callee) && callee.kind !== compiler.SyntaxKind.SuperKeyword
  )
}

function moduleNamedBy(compiler: Compiler, node: ts.Node): ts.Node | undefined {
  if (compiler.isImportDeclaration(node) || compiler.isExportDeclaration(node)) return node.moduleSpecifier
  if (compiler.isExternalModuleReference(node)) return node.expression
  if (compiler.isImportTypeNode(node)) return compiler.isLiteralTypeNode(node.argument) ? node.argument.literal : undefined
  if (!compiler.isCallExpression(node)) return undefined
  const callee = node.expression
  const loads = callee.kind === compiler.SyntaxKind.ImportKeyword || (compiler.isIdentifier(callee) && callee.text === 'require')
  return loads ? node.arguments[0] : undefined
}

function noteStores(compiler: Compiler, node: ts.Node, { assigned, stored }: Scan): void {
  if (isAssignment(compiler, node)) {
    const name = lastName(compiler, node.left)?.text
    if (name) assigned.push(name)
  } else if (compiler.isPropertyAssignment(node) || compiler.isShorthandPropertyAssignment(node)) {
    stored.push(nameText(compiler, node.name))
  } else if (compiler.isPropertyDeclaration(node) || compiler.isParameterPropertyDeclaration(node, node.parent ?? node)) {
    stored.push(nameText(compiler, node.name))
  }
}

function placeInside(compiler: Compiler, node: ts.Node, place: Place, declared: Named | undefined): Place {
  if (compiler.isModuleDeclaration(node)) return { ...place, owners: [...place.owners, node.name.text] }
  if (!declared) return place
  if (declared.kind === 'type') return { ...place, owners: [...place.owners, declared.name] }
  return { ...place, caller: place.caller ?? idOf(node) }
}

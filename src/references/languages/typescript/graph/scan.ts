import type ts from 'typescript'
import type { Id } from '../../../graph/contract.js'
import type { Compiler } from '../compiler.js'
import { isAssignment, lastName, nameText, unwrap } from '../declaration.js'
import { idOf, type Named, named, namedOther } from './named.js'

/** A node, and the outermost named function around it. */
export interface Sited<Node> {
  node: Node
  caller: Id | undefined
}

export type Call = ts.CallExpression | ts.NewExpression | ts.Decorator | ts.TaggedTemplateExpression | ts.JsxOpeningLikeElement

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
  assigned: (ts.MemberName | ts.StringLiteralLike)[]
  /** The names of properties that may hold a function from elsewhere. */
  stored: string[]
}

interface Place {
  caller: Id | undefined
  owners: string[]
  /** It is in a function, with a name or without. */
  isLocal: boolean
}

export function scanFile(compiler: Compiler, file: ts.SourceFile): Scan {
  const scan: Scan = { file, declared: [], calls: [], mentions: [], modules: [], assigned: [], stored: [] }
  const called = new Set<ts.Node | undefined>()
  // By a list of its own: a minified file nests too deeply to recurse on.
  const stack: [ts.Node, Place][] = [[file, { caller: undefined, owners: [], isLocal: false }]]
  for (let next = stack.pop(); next; next = stack.pop()) {
    const [node, place] = next
    const { caller } = place
    if (compiler.isMemberName(node)) {
      if (!called.has(node)) scan.mentions.push({ node, caller })
      continue
    }
    const declared = named(compiler, node)
    const listed = declared ?? callbackOrOther(compiler, node, place)
    if (listed) scan.declared.push({ ...listed, ...place, node })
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
    // A decorator runs outside the method that it stands on.
    for (const child of children.reverse()) stack.push([child, compiler.isDecorator(child) ? place : inner])
  }
  return scan
}

// A function expression that is passed or returned is no callee, but where it has a name, tools start and end edges at it.
function callbackOrOther(compiler: Compiler, node: ts.Node, { isLocal }: Place): Named | undefined {
  if (!compiler.isFunctionExpression(node)) return isLocal ? undefined : namedOther(compiler, node)
  const holder = compiler.findAncestor(node.parent, (each) => named(compiler, each) !== undefined)
  if (!node.name || (holder && named(compiler, holder)?.value === node)) return undefined
  return { kind: 'other', name: node.name.text, at: node.name, value: node }
}

export function calleeOf(compiler: Compiler, call: Call): ts.Node {
  if ('expression' in call) return unwrap(compiler, call.expression) ?? call.expression
  return compiler.isTaggedTemplateExpression(call) ? call.tag : call.tagName
}

function isCall(compiler: Compiler, node: ts.Node): node is Call {
  if (compiler.isJsxOpeningLikeElement(node)) return !/^[a-z][^.]*$/.test(node.tagName.getText())
  if (compiler.isDecorator(node)) return !compiler.isCallExpression(node.expression)
  if (!compiler.isCallExpression(node) && !compiler.isNewExpression(node)) return compiler.isTaggedTemplateExpression(node)
  return !compiler.isFunctionLike(calleeOf(compiler, node))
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
    const name = lastName(compiler, node.left)
    if (name) assigned.push(name)
  } else if (compiler.isPropertyAssignment(node) || compiler.isShorthandPropertyAssignment(node)) {
    stored.push(nameText(compiler, node.name))
  } else if (compiler.isPropertyDeclaration(node) || compiler.isParameterPropertyDeclaration(node, node.parent ?? node)) {
    stored.push(nameText(compiler, node.name))
  }
}

function placeInside(compiler: Compiler, node: ts.Node, place: Place, declared: Named | undefined): Place {
  if (compiler.isModuleDeclaration(node)) return { ...place, owners: [...place.owners, node.name.text] }
  if (!declared) return compiler.isFunctionLike(node) ? { ...place, isLocal: true } : place
  if (declared.kind === 'type') return { ...place, owners: [...place.owners, declared.name] }
  return { ...place, caller: place.caller ?? idOf(node), isLocal: true }
}

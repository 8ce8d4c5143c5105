import type ts from 'typescript'
import type { Place } from '../syntax/place.js'
import type { Compiler } from './compiler.js'
import { boundNames, type Declaration, heldValue, isAssignment, isNamedOwner, lastName, nameText, unwrap } from './declaration.js'

/** The variables, fields and enum members of a node that holds no function or class. */
export function valueDeclarations(compiler: Compiler, node: ts.Node, place: Place): Declaration[] {
  if (compiler.isEnumMember(node)) return [counted(compiler, 'enum-member', node.name, node)]
  if (compiler.isPropertyDeclaration(node) || compiler.isPropertySignature(node)) {
    if (isNamedOwner(compiler, node.parent)) return [counted(compiler, 'field', node.name, node)]
    return [debatable(compiler, 'field', node.name, node)]
  }
  if (isAssignment(compiler, node) && compiler.isPropertyAccessExpression(node.left))
    return [debatable(compiler, 'field', node.left.name, node)]
  if (isAssignment(compiler, node) && compiler.isIdentifier(node.left) && holdsObject(compiler, node))
    return [debatable(compiler, 'variable', node.left, node)]
  if (compiler.isExportAssignment(node)) return [{ name: 'default', at: node, kind: 'variable', value: node, debatable: true }]
  if (compiler.isPropertyAssignment(node) || compiler.isShorthandPropertyAssignment(node))
    return [debatable(compiler, 'field', node.name, node)]
  if (isImportedName(compiler, node) && node.name) return [debatable(compiler, 'variable', node.name, node)]
  if (compiler.isParameter(node))
    return boundNames(compiler, node.name).map((name) => debatable(compiler, 'variable', name, node))
  if (!compiler.isVariableDeclaration(node)) return []
  const describe = !place.local && belongsToModule(compiler, node) && !isImport(compiler, node.initializer) ? counted : debatable
  return boundNames(compiler, node.name).map((name) => describe(compiler, 'variable', name, node))
}

/** Its value is an object literal. */
export function holdsObject(compiler: Compiler, node: ts.Node): boolean {
  const value = unwrap(compiler, heldValue(compiler, node))
  return value !== undefined && compiler.isObjectLiteralExpression(value)
}

/** `var View = (function () { function View() {}; return View })()` */
export function returnsFunction(compiler: Compiler, node: ts.Node): boolean {
  const call = unwrap(compiler, heldValue(compiler, node))
  const callee = call && compiler.isCallExpression(call) ? unwrap(compiler, call.expression) : undefined
  const body = callee && compiler.isFunctionLike(callee) ? (callee as ts.FunctionExpression).body : undefined
  if (!body || !compiler.isBlock(body)) return false
  const result = unwrap(compiler, body.statements.find(compiler.isReturnStatement)?.expression)
  if (!result || !compiler.isIdentifier(result)) return result !== undefined && compiler.isFunctionLike(result)
  return body.statements.some((each) => compiler.isFunctionDeclaration(each) && each.name?.text === result.text)
}

/** `constructor(private size: number)` declares a field. */
export function parameterFields(compiler: Compiler, node: ts.Node): Declaration[] {
  if (!compiler.isConstructorDeclaration(node)) return []
  const describe = isNamedOwner(compiler, node.parent) ? counted : debatable
  return node.parameters
    .filter((parameter) => compiler.isParameterPropertyDeclaration(parameter, node))
    .map((parameter) => describe(compiler, 'field', parameter.name, parameter))
}

type Kind = 'variable' | 'field' | 'enum-member'

function counted(compiler: Compiler, kind: Kind, at: ts.Node, value: ts.Node): Declaration {
  return { name: nameText(compiler, at), at, kind, value, also: kind }
}

function debatable(compiler: Compiler, kind: Kind, at: ts.Node, value: ts.Node): Declaration {
  return { name: nameText(compiler, at), at, kind, value, debatable: true }
}

// Not a loop's counter, a caught error, or a `let` or `const` that ends with its block.
function belongsToModule(compiler: Compiler, { parent: list }: ts.VariableDeclaration): boolean {
  if (!compiler.isVariableStatement(list.parent)) return false
  const scope = list.parent.parent
  return compiler.isSourceFile(scope) || compiler.isModuleBlock(scope) || !(list.flags & compiler.NodeFlags.BlockScoped)
}

function isImportedName(compiler: Compiler, node: ts.Node): node is ts.NamedDeclaration {
  const { ImportClause, ImportSpecifier, NamespaceImport, ImportEqualsDeclaration, ExportSpecifier, NamespaceExport } =
    compiler.SyntaxKind
  return [ImportClause, ImportSpecifier, NamespaceImport, ImportEqualsDeclaration, ExportSpecifier, NamespaceExport].includes(
    node.kind,
  )
}

// `require('a')`, `require('a').b` and `await import('a')` name what another file defines.
function isImport(compiler: Compiler, value: ts.Node | undefined): boolean {
  let node = unwrap(compiler, value)
  while (node && (compiler.isPropertyAccessExpression(node) || compiler.isAwaitExpression(node)))
    node = unwrap(compiler, node.expression)
  if (!node || !compiler.isCallExpression(node)) return false
  return node.expression.kind === compiler.SyntaxKind.ImportKeyword || lastName(compiler, node.expression)?.text === 'require'
}

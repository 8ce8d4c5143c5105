import type ts from 'typescript'
import type { Use } from '../../../graph/contract.js'
import type { Compiler } from '../compiler.js'
import { isAssignment } from '../declaration.js'
import { nameAt } from './calls.js'
import { idOf } from './named.js'
import type { Scan } from './scan.js'
import type { Symbols } from './symbols.js'

/** The names by which a function or a class can be reached. Asking the checker about any other would be wasted work. */
export function functionNames(compiler: Compiler, scans: readonly Scan[]): Set<string> {
  const names = new Set<string>()
  for (const { declared, mentions } of scans) {
    for (const { kind, name } of declared) if (kind === 'function' || kind === 'type') names.add(name)
    for (const { node } of mentions)
      if (isImportOrExport(compiler, node.parent) || isRequired(compiler, node)) names.add(node.text)
  }
  return names
}

/** The functions and classes that a file names without calling them. */
export function bindUses(
  { mentions }: Scan,
  names: ReadonlySet<string>,
  symbols: Symbols,
  lineOf: (node: ts.Node) => number,
): Use[] {
  const { compiler, checker } = symbols
  const uses = new Map<string, Use>()
  const add = (use: Use) => uses.set(`${use.caller}\t${use.to}\t${use.name}\t${use.line}`, use)
  for (const { node, caller } of mentions) {
    if (!names.has(node.text)) continue
    const { parent } = node
    // `const { save: store } = api`
    if (compiler.isBindingElement(parent) && (parent.propertyName ?? parent.name) === node) {
      if (isRequired(compiler, node)) continue
      const functions = symbols.functionsOf(symbols.pastDestructuring(symbols.symbolAt(parent.name)))
      if (functions.length === 0) add({ caller, to: 'unresolved', name: node.text })
      for (const each of functions) add({ caller, to: idOf(each) })
      continue
    }
    const isShorthand = compiler.isShorthandPropertyAssignment(parent)
    if (!isShorthand && !isRead(compiler, node)) continue
    const symbol = isShorthand ? symbols.resolve(checker.getShorthandAssignmentValueSymbol(parent)) : symbols.symbolAt(node)
    if (!symbol) add({ caller, to: 'unresolved', name: nameAt(node, symbols) })
    const functions = symbols.functionsOf(symbol)
    const line = functions.length === 1 && isMention(compiler, node) ? lineOf(node) : undefined
    for (const each of functions) add({ caller, to: idOf(each), line: compiler.isAccessor(each) ? undefined : line })
    const type = symbol && symbol.flags & compiler.SymbolFlags.Value ? symbols.typeIdOf(symbol) : undefined
    if (type && !compiler.isExpressionWithTypeArguments(parent)) add({ caller, to: type })
  }
  return [...uses.values()]
}

// Whether code takes the function as a value. An export does not, nor `typeof f`, `f.prototype` or `f = g`.
function isMention(compiler: Compiler, name: ts.MemberName): boolean {
  const whole = compiler.isPropertyAccessExpression(name.parent) && name.parent.name === name ? name.parent : name
  const { parent } = whole
  if (compiler.isPropertyAccessExpression(parent)) return ['call', 'apply', 'bind'].includes(parent.name.text)
  if (compiler.isTypeNode(parent) || compiler.isQualifiedName(parent) || compiler.isTypeOfExpression(parent)) return false
  if (compiler.isBinaryExpression(parent) && parent.operatorToken.kind === compiler.SyntaxKind.InstanceOfKeyword) return false
  if (isAssignment(compiler, parent) && parent.left === whole) return false
  const holder = compiler.isObjectLiteralElement(parent) && !compiler.isJsxAttribute(parent) ? parent.parent.parent : parent
  return (
    !compiler.isExportAssignment(holder) &&
    !(isAssignment(compiler, holder) && /^(module\.)?exports\b/.test(holder.left.getText()))
  )
}

function isRead(compiler: Compiler, name: ts.MemberName): boolean {
  const { parent } = name
  if (compiler.isPropertyAccessExpression(parent) && parent.name.text === 'prototype') return false
  // Assigning to a property may run a setter.
  if (compiler.isPropertyAccessExpression(parent)) return !definesFunction(compiler, parent) && !isRequired(compiler, parent)
  const isDeclared = (parent as ts.NamedDeclaration).name === name
  return !isDeclared && !isImportOrExport(compiler, parent) && !compiler.isTypeReferenceNode(parent)
}

function definesFunction(compiler: Compiler, target: ts.Node): boolean {
  const { parent } = target
  return isAssignment(compiler, parent) && parent.left === target && compiler.isFunctionLike(parent.right)
}

function isImportOrExport(compiler: Compiler, node: ts.Node): boolean {
  return compiler.isImportOrExportSpecifier(node) || compiler.isImportClause(node) || compiler.isImportEqualsDeclaration(node)
}

// `const load = require('./load')`, and `const { load } = require('./io')`.
function isRequired(compiler: Compiler, name: ts.Node): boolean {
  const variable = compiler.isBindingElement(name.parent) ? name.parent.parent.parent : name.parent
  if (!compiler.isVariableDeclaration(variable) || !variable.initializer) return false
  const { initializer } = variable
  const call = compiler.isPropertyAccessExpression(initializer) ? initializer.expression : initializer
  return compiler.isCallExpression(call) && compiler.isIdentifier(call.expression) && call.expression.text === 'require'
}

import type ts from 'typescript'
import type { Declaration as GraphDeclaration, Id } from '../../../graph/contract.js'
import type { Compiler } from '../compiler.js'
import { declaration, isAssignment, isMethod, lastName, nameText, outerOf, unwrap } from '../declaration.js'

/** Something that has a name by which other code can reach it. */
export interface Named {
  kind: GraphDeclaration['kind']
  name: string
  /** Where the name is written. */
  at: ts.Node
  /** The function or class itself. */
  value: ts.Node
  /** The `A` of `A.prototype.m = …`, and the variable that holds an object literal. */
  holder?: string | undefined
}

const COMPONENT_WRAPPERS = new Set(['memo', 'forwardRef'])

export function idOf(node: ts.Node): Id {
  return `${node.getSourceFile().fileName}:${node.pos}:${node.kind}`
}

/** The function or type that the node declares. A callback is none, even if it has a name. */
export function named(compiler: Compiler, node: ts.Node): Named | undefined {
  const declared = declaration(compiler, node)
  if (declared?.kind === 'module') return undefined
  if (declared) {
    const isFunction = declared.kind === 'function' || declared.kind === 'method'
    const kind = compiler.isConstructorDeclaration(node) ? 'constructor' : 'function'
    return { kind: isFunction ? kind : 'type', name: declared.name, at: declared.at, value: declared.value }
  }
  if (compiler.isConstructorDeclaration(node)) return { kind: 'constructor', name: 'constructor', at: node, value: node }
  const byDefault = unnamedDefault(compiler, node)
  if (byDefault)
    return { kind: compiler.isClassLike(byDefault) ? 'type' : 'function', name: 'default', at: node, value: byDefault }
  const holding = (at: ts.Node | undefined, held: ts.Node | undefined, holder?: string): Named | undefined => {
    const value = functionIn(compiler, held)
    return at && value && { kind: 'function', name: nameText(compiler, at), at, value, holder }
  }
  if (isMethod(compiler, node) && node.kind !== compiler.SyntaxKind.MethodSignature && !compiler.isTypeLiteralNode(node.parent))
    return holding(node.name, node, literalHolder(compiler, node.parent))
  if (compiler.isPropertyAssignment(node)) return holding(node.name, node.initializer, literalHolder(compiler, node.parent))
  if (compiler.isVariableDeclaration(node) && compiler.isIdentifier(node.name)) return holding(node.name, node.initializer)
  if (!isAssignment(compiler, node) || compiler.isIdentifier(node.left)) return undefined
  const name = lastName(compiler, node.left)
  const value = unwrap(compiler, node.right)
  if (name?.text !== 'exports') return holding(name, value, assignedHolder(compiler, node.left))
  if (value && compiler.isFunctionExpression(value) && value.name) return holding(value.name, value)
  const exported = functionIn(compiler, value)
  return exported && { kind: 'function', name: 'default', at: name, value: exported }
}

/** The variable, field, enum member or namespace that the node declares, where `named` takes it for nothing. */
export function namedOther(compiler: Compiler, node: ts.Node): Named | undefined {
  const other = (at: ts.Node | undefined, holder?: string): Named | undefined =>
    at && { kind: 'other', name: nameText(compiler, at), at, value: node, holder }
  if (compiler.isVariableDeclaration(node) || compiler.isBindingElement(node))
    return compiler.isIdentifier(node.name) ? other(node.name) : undefined
  if (compiler.isPropertyDeclaration(node) || compiler.isEnumMember(node) || compiler.isModuleDeclaration(node))
    return other(node.name)
  if (compiler.isPropertySignature(node) || compiler.isMethodSignature(node)) return other(node.name)
  if (compiler.isExportAssignment(node) && !compiler.isIdentifier(node.expression))
    return { kind: 'other', name: 'default', at: node, value: node }
  if (!isAssignment(compiler, node) || !isAccess(compiler, node.left)) return undefined
  const name = lastName(compiler, node.left)
  return name?.text === 'exports' ? undefined : other(name, assignedHolder(compiler, node.left))
}

// `export default function () {}`, `export default class {}` and `export default () => {}`.
function unnamedDefault(compiler: Compiler, node: ts.Node): ts.Node | undefined {
  if (compiler.isFunctionDeclaration(node) || compiler.isClassDeclaration(node)) return node
  return compiler.isExportAssignment(node) ? functionIn(compiler, node.expression) : undefined
}

/** The node that `named` takes, for one of a symbol's declarations. */
export function declaringNode(compiler: Compiler, node: ts.Node): ts.Node {
  const isValue = compiler.isFunctionExpression(node) || compiler.isArrowFunction(node) || compiler.isClassExpression(node)
  if (isValue) {
    const holder = outerOf(compiler, node)
    return named(compiler, holder)?.value === node ? holder : node
  }
  return node.parent && isAssignment(compiler, node.parent) && node.parent.left === node ? node.parent : node
}

// Looks through `memo(forwardRef(…))`, which gives back the component that it takes.
function functionIn(compiler: Compiler, held: ts.Node | undefined): ts.Node | undefined {
  const node = unwrap(compiler, held)
  if (!node || compiler.isFunctionLike(node)) return node
  const isWrapped = compiler.isCallExpression(node) && COMPONENT_WRAPPERS.has(lastName(compiler, node.expression)?.text ?? '')
  return isWrapped ? functionIn(compiler, node.arguments[0]) : undefined
}

function literalHolder(compiler: Compiler, literal: ts.Node): string | undefined {
  const outer = outerOf(compiler, literal)
  if (compiler.isVariableDeclaration(outer) || compiler.isPropertyAssignment(outer)) return lastName(compiler, outer.name)?.text
  return isAssignment(compiler, outer) ? objectName(compiler, outer.left) : undefined
}

function assignedHolder(compiler: Compiler, target: ts.Node): string | undefined {
  return isAccess(compiler, target) ? objectName(compiler, target.expression) : undefined
}

function objectName(compiler: Compiler, object: ts.Node): string | undefined {
  const name = lastName(compiler, object)?.text
  if (name === 'prototype') return assignedHolder(compiler, object)
  return name === 'exports' ? undefined : name
}

export function isAccess(compiler: Compiler, node: ts.Node): node is ts.AccessExpression {
  return compiler.isPropertyAccessExpression(node) || compiler.isElementAccessExpression(node)
}

import type ts from 'typescript'
import { linksAfter } from './chains.js'
import type { Compiler } from './compiler.js'
import { heldValue, isAssignment, lastName, nameText, outerOf, unwrap, variablesOf } from './declaration.js'

// Calls that are known to return a function. The result of any other, such as `computed(() => …)`, may be data.
const COMPONENT_WRAPPER = /^(memo|forwardRef|observer|with[A-Z]\w*)$/
const FUNCTION_WRAPPER = /^(useCallback|debounce|throttle|memoize|once|curry|deprecate|promisify|callbackify|bind)$/

interface Assigned {
  /** What callers reach it through, as the `app` of `app.use = …`. */
  owner: string | undefined
}

/** For a node with a debatable function or method: set if it surely holds a function, under a name that callers use. */
export function assignedFunction(compiler: Compiler, node: ts.Node): Assigned | undefined {
  // `a = b = function () {}` defines one function, which its last name stands for.
  for (const link of linksAfter(compiler, node)) if (hasOwnName(compiler, link)) return undefined
  if (compiler.isVariableDeclaration(node) || compiler.isPropertyDeclaration(node))
    return isFunction(compiler, node.initializer) ? { owner: undefined } : undefined
  if (compiler.isBinaryExpression(node)) {
    if (!hasOwnName(compiler, node) || !isFunction(compiler, node.right)) return undefined
    const isMember = compiler.isPropertyAccessExpression(node.left) || compiler.isElementAccessExpression(node.left)
    return { owner: isMember ? objectName(compiler, node.left.expression) : undefined }
  }
  if (compiler.isFunctionExpression(node)) return definedOn(compiler, node)
  if (compiler.isClassLike(node.parent)) return ofNamelessClass(compiler, node.parent)
  if (!compiler.isObjectLiteralExpression(node.parent)) return undefined
  if (compiler.isPropertyAssignment(node) && !isFunction(compiler, node.initializer)) return undefined
  // The methods of an object that is only passed on are callbacks.
  const holder = outerOf(compiler, node.parent)
  if (compiler.isVariableDeclaration(holder) && compiler.isIdentifier(holder.name)) return { owner: holder.name.text }
  if (isAssignment(compiler, holder)) return { owner: objectName(compiler, holder.left) }
  return undefined
}

// One that is only passed on or returned has no name that callers use.
function ofNamelessClass(compiler: Compiler, node: ts.ClassLikeDeclaration): Assigned | undefined {
  const holder = outerOf(compiler, node)
  if (isAssignment(compiler, holder)) return { owner: objectName(compiler, holder.left) }
  return compiler.isClassDeclaration(node) ? { owner: undefined } : undefined
}

// A whole module or prototype has none, nor has `handlers[type]`.
function hasOwnName(compiler: Compiler, { left }: ts.BinaryExpression): boolean {
  const name = lastName(compiler, left)?.text
  return name !== undefined && name !== 'prototype' && !['module.exports', 'exports', 'exports.default'].includes(left.getText())
}

/** `exports.f = …`, or a member of `export const api = { … }`. */
export function isExported(compiler: Compiler, node: ts.Node): boolean {
  if (isAssignment(compiler, node)) return /^(module\.)?exports\.[^.]+$/.test(node.left.getText())
  const holder = compiler.isObjectLiteralExpression(node.parent) && outerOf(compiler, node.parent)
  if (!holder || !compiler.isVariableDeclaration(holder)) return false
  return (compiler.getCombinedModifierFlags(holder) & compiler.ModifierFlags.Export) !== 0
}

/** For `f = …`, the `let f` or `var f` of the nearest block that has one. */
export function assignedVariable(compiler: Compiler, node: ts.Node): ts.VariableDeclaration | undefined {
  if (!isAssignment(compiler, node) || !compiler.isIdentifier(node.left)) return undefined
  for (let outer: ts.Node | undefined = node.parent; outer; outer = outer.parent) {
    if (!compiler.isSourceFile(outer) && !compiler.isBlock(outer) && !compiler.isModuleBlock(outer)) continue
    const variable = variablesByName(compiler, outer).get(node.left.text)
    if (variable) return variable
  }
  return undefined
}

// Kept for each block, since a generated file has thousands of assignments in one.
const remembered = new WeakMap<ts.BlockLike, Map<string, ts.VariableDeclaration>>()

/** The first declaration of each name. */
function variablesByName(compiler: Compiler, block: ts.BlockLike): Map<string, ts.VariableDeclaration> {
  const known = remembered.get(block)
  if (known) return known
  const byName = new Map<string, ts.VariableDeclaration>()
  for (const each of variablesOf(compiler, block))
    if (compiler.isIdentifier(each.name) && !byName.has(each.name.text)) byName.set(each.name.text, each)
  remembered.set(block, byName)
  return byName
}

// `defineGetter(req, 'ip', function ip() {})`
function definedOn(compiler: Compiler, { parent: call, name }: ts.FunctionExpression): Assigned | undefined {
  if (!compiler.isCallExpression(call) || !lastName(compiler, call.expression)?.text.startsWith('define')) return undefined
  const [target, key] = call.arguments
  if (!target || !key || !compiler.isStringLiteralLike(key) || key.text !== name?.text) return undefined
  return { owner: objectName(compiler, target) }
}

function isFunction(compiler: Compiler, value: ts.Node | undefined): boolean {
  let node = unwrap(compiler, value)
  while (node && isAssignment(compiler, node)) node = unwrap(compiler, node.right)
  if (!node) return false
  if (compiler.isCallExpression(node))
    return isCallTo(COMPONENT_WRAPPER, compiler, node) || isCallTo(FUNCTION_WRAPPER, compiler, node)
  if (compiler.isConditionalExpression(node)) return isFunction(compiler, node.whenTrue) && isFunction(compiler, node.whenFalse)
  return compiler.isFunctionLike(node)
}

/** A tool that lists `const Badge = memo(…)` as a constant is right, yet has missed a component. Any other function may be listed as what holds it. */
export function holdsComponent(compiler: Compiler, node: ts.Node): boolean {
  return isCallTo(COMPONENT_WRAPPER, compiler, unwrap(compiler, heldValue(compiler, node)))
}

/** The `g` of `const f = wrap(function g() {})`. */
export function wrappedName(compiler: Compiler, node: ts.Node): string | undefined {
  const value = unwrap(compiler, heldValue(compiler, node))
  return value && compiler.isCallExpression(value) ? value.arguments.find(compiler.isFunctionExpression)?.name?.text : undefined
}

function isCallTo(names: RegExp, compiler: Compiler, node: ts.Node | undefined): boolean {
  return node !== undefined && compiler.isCallExpression(node) && names.test(lastName(compiler, node.expression)?.text ?? '')
}

// `ui.View.prototype` is `ui.View`. What a module exports has no owner.
function objectName(compiler: Compiler, node: ts.Node): string | undefined {
  const name = lastName(compiler, node)
  if (!name || name.text === 'exports') return undefined
  const outer = compiler.isPropertyAccessExpression(node) ? objectName(compiler, node.expression) : undefined
  if (name.text === 'prototype') return outer
  return outer ? `${outer}.${nameText(compiler, name)}` : nameText(compiler, name)
}

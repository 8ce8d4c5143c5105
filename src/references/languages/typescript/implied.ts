import type ts from 'typescript'
import type { ReferenceDefinition } from '../../../model/definition.js'
import type { Compiler } from './compiler.js'
import { type Declaration, isAssignment, lastName } from './declaration.js'

/** What a node implies without declaring it, and an outline may show. All of it is debatable. */
export function impliedBy(compiler: Compiler, node: ts.Node): Declaration[] {
  const at = (name: ts.Identifier | ts.StringLiteralLike | ts.PrivateIdentifier, kind: string, value = node) => ({
    name: name.text,
    at: name,
    kind,
    value,
    debatable: true,
  })
  const documented = typesInComments(compiler, node).flatMap((tag) => (tag.name ? at(tag.name, 'type', tag) : []))
  if (compiler.isModuleDeclaration(node) && node.flags & compiler.NodeFlags.GlobalAugmentation) return [at(node.name, 'module')]
  const key = definedProperty(compiler, node)?.[1]
  return key && compiler.isStringLiteralLike(key) ? [at(key, 'method')] : documented
}

/** The arguments of `Object.defineProperty(…)`. */
function definedProperty(compiler: Compiler, node: ts.Node): readonly ts.Node[] | undefined {
  const isNamed = compiler.isCallExpression(node) && lastName(compiler, node.expression)?.text === 'defineProperty'
  return isNamed && node.expression.getText() === 'Object.defineProperty' ? node.arguments : undefined
}

/** What `Array.prototype.last = …`, `ns.A.prototype = …` or `f.cache = …` adds to. A tool may list it there, as a class. */
export function addedTo(compiler: Compiler, node: ts.Node): { name: ts.Identifier | ts.PrivateIdentifier; isSure: boolean }[] {
  let access: ts.Node | undefined = isAssignment(compiler, node) ? node.left : definedProperty(compiler, node)?.[0]
  if (!access) return []
  const path: ts.Node[] = []
  for (; compiler.isPropertyAccessExpression(access) || compiler.isElementAccessExpression(access); access = access.expression)
    path.unshift(access)
  const names = [access, ...path].map((each) => (compiler.isElementAccessExpression(each) ? undefined : lastName(compiler, each)))
  const prototype = names.findIndex((each) => each?.text === 'prototype')
  const isDirect = names.length === (isAssignment(compiler, node) ? 2 : 1)
  const holders = prototype === -1 ? names.slice(0, Number(isDirect)) : names.slice(0, prototype)
  return holders.flatMap((name) => (name && compiler.isMemberName(name) ? { name, isSure: prototype !== -1 } : []))
}

/** A tool may show what is added to as a class that has a constructor. Without `prototype`, that holds only for a function. */
export function withClasses(
  found: ReferenceDefinition[],
  additions: [ReferenceDefinition, isSure: boolean][],
): ReferenceDefinition[] {
  const sure = additions.flatMap(([definition, isSure]) => (isSure ? definition : []))
  const functions = new Set([...sure, ...found.filter(({ kind }) => kind === 'function')].map(({ name }) => name))
  const classes = additions.map(([definition]) => definition).filter(({ name }) => functions.has(name))
  const names = new Set(classes.map(({ name }) => name))
  const all = found.flatMap((definition) => {
    const { name, kind, tags = [], line, headerLine, endLine, local, parameters } = definition
    const isConstructor = tags.includes('constructor function')
    if (!isConstructor && !(names.has(name) && (kind === 'function' || kind === 'variable'))) return definition
    const owner = definition.owner ? `${definition.owner}.${name}` : name
    const member = { name: 'constructor', kind: 'method', owner, line, headerLine, endLine, local, parameters, debatable: true }
    return [isConstructor ? definition : { ...definition, tags: [...tags, 'added to'] }, member]
  })
  return [...all, ...classes]
}

// The compiler keeps a node's comments, and has no public way to read more than the last.
function typesInComments(
  compiler: Compiler,
  node: ts.Node & { jsDoc?: ts.JSDoc[] },
): (ts.JSDocTypedefTag | ts.JSDocCallbackTag)[] {
  const tags = node.jsDoc?.flatMap((comment) => comment.tags ?? []) ?? []
  return tags.filter((tag) => compiler.isJSDocTypedefTag(tag) || compiler.isJSDocCallbackTag(tag))
}

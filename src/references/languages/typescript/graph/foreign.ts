import { isBuiltin } from 'node:module'
import type ts from 'typescript'
import type { Compiler } from '../compiler.js'
import { unwrap } from '../declaration.js'
import { isAccess } from './named.js'
import type { Symbols } from './symbols.js'

/** Globals through which the source's own functions can be reached. */
const OPEN_GLOBALS = new Set(['exports', 'module', 'global', 'globalThis', 'window', 'self', 'arguments'])

/**
 * Whether a callee that the compiler cannot resolve, such as `Buffer.from` or `fs.promises.rm`, starts at one of Node's modules
 * or at a global that the source does not define.
 */
export function isForeign(callee: ts.Node, { compiler, checker }: Symbols, isDefined: (name: string) => boolean): boolean {
  let root = callee
  while (isAccess(compiler, root)) root = unwrap(compiler, root.expression) ?? root.expression
  if (!compiler.isIdentifier(root)) return false
  const declaration = checker.getSymbolAtLocation(root)?.declarations?.[0]
  if (!declaration) return !OPEN_GLOBALS.has(root.text) && !isDefined(root.text)
  const module = moduleOf(compiler, declaration)
  return module !== undefined && compiler.isStringLiteralLike(module) && isBuiltin(module.text)
}

// What names the module that an import or a `require` takes this from.
function moduleOf(compiler: Compiler, declaration: ts.Node): ts.Node | undefined {
  const holder = compiler.isBindingElement(declaration) ? declaration.parent.parent : declaration
  if (!compiler.isVariableDeclaration(holder)) return compiler.findAncestor(holder, compiler.isImportDeclaration)?.moduleSpecifier
  let value: ts.Node | undefined = holder.initializer
  while (value && isAccess(compiler, value)) value = value.expression
  return value && compiler.isCallExpression(value) && value.expression.getText() === 'require' ? value.arguments[0] : undefined
}

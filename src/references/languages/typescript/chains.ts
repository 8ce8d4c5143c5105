import type ts from 'typescript'
import type { Compiler } from './compiler.js'
import { isAssignment, lastName } from './declaration.js'

/** The names that the same statement gives a value before this assignment does: `a` and `b` for `c` in `var a = x.b = c = …`. */
export function namesBefore(compiler: Compiler, node: ts.Node): ts.Node[] {
  const names: ts.Node[] = []
  for (let link = node; isAssignment(compiler, link); link = link.parent) {
    const { parent }: ts.Node = link
    if (compiler.isVariableDeclaration(parent)) names.push(parent.name)
    else if (isAssignment(compiler, parent)) names.push(lastName(compiler, parent.left) ?? parent.left)
  }
  return names
}

/** The assignments that its value passes through: `b = c = …` and `c = …` in `var a = b = c = …`. */
export function* linksAfter(compiler: Compiler, node: ts.Node): Generator<ts.BinaryExpression> {
  let value = isAssignment(compiler, node) ? node.right : (node as { initializer?: ts.Node }).initializer
  for (; value && isAssignment(compiler, value); value = value.right) yield value
}

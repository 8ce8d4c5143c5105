import type ts from 'typescript'
import type { Also } from '../../../model/definition.js'
import type { Compiler } from './compiler.js'

export interface Declaration {
  name: string
  /** Where the name is written. */
  at: ts.Node
  kind: string
  /** The function or class itself: the initialiser, where a variable or property holds it. */
  value: ts.Node
  debatable?: boolean
  also?: Also
}

/** What the node declares, if every tool should list it. */
export function declaration(compiler: Compiler, node: ts.Node): Declaration | undefined {
  const named = (kind: string, name: ts.Node | undefined, value = node) =>
    name && { name: nameText(compiler, name), at: name, kind, value }
  if (compiler.isFunctionDeclaration(node)) return named('function', node.name)
  if (compiler.isClassDeclaration(node)) return named('class', node.name)
  if (compiler.isInterfaceDeclaration(node)) return named('interface', node.name)
  if (compiler.isTypeAliasDeclaration(node)) return named('type', node.name)
  if (compiler.isEnumDeclaration(node)) return named('enum', node.name)
  if (compiler.isModuleDeclaration(node)) {
    if (node.flags & compiler.NodeFlags.GlobalAugmentation) return undefined
    // `declare module 'vue'` describes a module that is defined elsewhere.
    // In `namespace A.B`, only `B` has a body of its own.
    const debatable = compiler.isStringLiteral(node.name) || (node.body !== undefined && compiler.isModuleDeclaration(node.body))
    return { name: node.name.text, at: node.name, kind: 'module', value: node, debatable }
  }
  if (compiler.isVariableDeclaration(node) && compiler.isIdentifier(node.name)) {
    const value = unwrap(compiler, node.initializer)
    if (value && compiler.isClassExpression(value)) return named('class', node.name, value)
    return value && compiler.isFunctionLike(value) ? named('function', node.name, value) : undefined
  }
  if (compiler.isClassExpression(node))
    return compiler.isVariableDeclaration(outerOf(compiler, node)) ? undefined : named('class', node.name)
  if (!node.parent || !isNamedOwner(compiler, node.parent)) return undefined
  if (compiler.isConstructorDeclaration(node)) {
    const keyword = node.getChildren().find(({ kind }) => kind === compiler.SyntaxKind.ConstructorKeyword)
    return { name: 'constructor', at: keyword ?? node, kind: 'method', value: node }
  }
  if (isMethod(compiler, node)) return named('method', node.name)
  const value = compiler.isPropertyDeclaration(node) ? unwrap(compiler, node.initializer) : undefined
  return value && compiler.isFunctionLike(value) ? named('method', (node as ts.PropertyDeclaration).name, value) : undefined
}

export function isMethod(
  compiler: Compiler,
  node: ts.Node,
): node is ts.MethodDeclaration | ts.MethodSignature | ts.AccessorDeclaration {
  return compiler.isMethodDeclaration(node) || compiler.isMethodSignature(node) || compiler.isAccessor(node)
}

/** Looks through brackets and casts. */
export function unwrap(compiler: Compiler, node: ts.Node | undefined): ts.Node | undefined {
  return node && isWrapper(compiler, node) ? unwrap(compiler, node.expression) : node
}

export function outerOf(compiler: Compiler, node: ts.Node): ts.Node {
  return isWrapper(compiler, node.parent) ? outerOf(compiler, node.parent) : node.parent
}

export function nameText(compiler: Compiler, name: ts.Node): string {
  return compiler.isMemberName(name) || compiler.isLiteralExpression(name) ? name.text || name.getText() : name.getText()
}

export function isAssignment(compiler: Compiler, node: ts.Node): node is ts.AssignmentExpression<ts.AssignmentOperatorToken> {
  if (!compiler.isBinaryExpression(node)) return false
  const { EqualsToken, BarBarEqualsToken, QuestionQuestionEqualsToken } = compiler.SyntaxKind
  const { kind } = node.operatorToken
  return kind === EqualsToken || kind === BarBarEqualsToken || kind === QuestionQuestionEqualsToken
}

/** The value of `const a = …`, `a: …` and `x.a = y.a = …`. */
export function heldValue(compiler: Compiler, node: ts.Node): ts.Node | undefined {
  let value = isAssignment(compiler, node) ? node : (node as { initializer?: ts.Node }).initializer
  while (value && isAssignment(compiler, value)) value = value.right
  return value
}

/** The `c` of `c`, `a.b.c` and `a['c']`. */
export function lastName(compiler: Compiler, node: ts.Node): ts.MemberName | ts.StringLiteralLike | undefined {
  if (compiler.isPropertyAccessExpression(node)) return node.name
  if (compiler.isElementAccessExpression(node))
    return compiler.isStringLiteralLike(node.argumentExpression) ? node.argumentExpression : undefined
  return compiler.isIdentifier(node) ? node : undefined
}

/** A class expression's own name, and those that it is assigned to: `B`, `A` and `exports` in `module.exports = A = class B {}`. */
export function namesOfClass(compiler: Compiler, node: ts.ClassExpression): string[] {
  const names: (ts.Node | undefined)[] = [node.name]
  let holder = outerOf(compiler, node)
  while (isAssignment(compiler, holder)) {
    names.push(lastName(compiler, holder.left))
    holder = outerOf(compiler, holder)
  }
  if (compiler.isVariableDeclaration(holder) || compiler.isPropertyAssignment(holder) || compiler.isPropertyDeclaration(holder))
    names.push(holder.name)
  return names.flatMap((name) => (name ? nameText(compiler, name) : []))
}

/** Tools cannot agree on the owner of a nameless class's members. */
export function isNamedOwner(compiler: Compiler, node: ts.Node): boolean {
  if (compiler.isInterfaceDeclaration(node)) return true
  return compiler.isClassLike(node) && (node.name !== undefined || compiler.isVariableDeclaration(outerOf(compiler, node)))
}

function isWrapper(compiler: Compiler, node: ts.Node): node is ts.Node & { expression: ts.Expression } {
  return (
    compiler.isParenthesizedExpression(node) ||
    compiler.isAssertionExpression(node) ||
    compiler.isSatisfiesExpression(node) ||
    compiler.isNonNullExpression(node)
  )
}

/** The variables that a file's or a block's own statements declare. */
export function variablesOf(compiler: Compiler, { statements }: ts.BlockLike): ts.VariableDeclaration[] {
  return statements.flatMap((each) => (compiler.isVariableStatement(each) ? each.declarationList.declarations : []))
}

/** The `a` and `c` of `{ a, b: [c] }`. */
export function boundNames(compiler: Compiler, name: ts.BindingName): ts.Identifier[] {
  if (compiler.isIdentifier(name)) return [name]
  return name.elements.flatMap((element) => (compiler.isBindingElement(element) ? boundNames(compiler, element.name) : []))
}

import type ts from 'typescript'
import type { Compiler } from './compiler.js'
import { type Declaration, heldValue, isAssignment, isMethod, lastName, nameText, outerOf, unwrap } from './declaration.js'

// These take a function and return data, so a tool that calls their result a function is wrong.
const RETURNS_DATA =
  /^(map|flatMap|filter|reduce(Right)?|find(Last)?(Index)?|some|every|sort|toSorted|from|replace(All)?|then|catch|finally|set(Timeout|Interval))$/

const COMPONENT_NAME = /^[A-Z].*[a-z]/

/** For a node that has no `declaration`: the function or class that some tools see in it and others do not. */
export function debatableDeclaration(compiler: Compiler, node: ts.Node): Declaration | undefined {
  const found = (kind: string, at: ts.Node, name = nameText(compiler, at)) => ({ name, at, kind, value: node, debatable: true })
  const holding = (name: ts.Node, value: ts.Node | undefined, kind: string, text?: string) => {
    const held = heldBy(compiler, value)
    return held && found(held === 'class' ? held : kind, name, text)
  }
  if (isMethod(compiler, node)) return found('method', node.name)
  if (compiler.isConstructorDeclaration(node)) return found('method', node, 'constructor')
  if (compiler.isConstructSignatureDeclaration(node)) return found('method', node, 'new')
  if (compiler.isFunctionExpression(node) || compiler.isClassExpression(node)) {
    const holder = outerOf(compiler, node)
    const isRepeat =
      compiler.isClassExpression(node) && compiler.isVariableDeclaration(holder) && holder.name.getText() === node.name?.text
    return node.name && !isRepeat ? holding(node.name, node, 'function') : undefined
  }
  // Only a default export may lack its name.
  if (compiler.isFunctionDeclaration(node) || compiler.isClassDeclaration(node)) return holding(node, node, 'function', 'default')
  if (compiler.isExportAssignment(node)) return holding(node, node.expression, 'function', 'default')
  // An outline may show `export * from './a'` as the module that it passes on, and `export { a }` as the file's exports.
  if (compiler.isExportDeclaration(node))
    return node.moduleSpecifier ? found('module', node.moduleSpecifier) : found('module', node, 'exports')
  if (compiler.isPropertyAssignment(node)) return holding(node.name, node.initializer, 'method')
  if (compiler.isPropertySignature(node)) return holding(node.name, node.type, 'method')
  if (compiler.isPropertyDeclaration(node)) return holding(node.name, node.initializer ?? node.type, 'method')
  if (compiler.isVariableDeclaration(node) && compiler.isIdentifier(node.name)) {
    if (wrapsComponent(compiler, node.name, node.initializer)) return found('function', node.name)
    return holding(node.name, node.initializer, 'function') ?? holding(node.name, node.type, 'function')
  }
  if (!isAssignment(compiler, node)) return undefined
  const target = lastName(compiler, node.left)
  // `A.prototype.b = A.prototype.c` gives a method another name, and a call may return one.
  const value = heldValue(compiler, node) ?? node.right
  const isAlias =
    (lastName(compiler, value) !== undefined || compiler.isCallExpression(value)) &&
    /\.prototype\.[^.]+$/.test(node.left.getText())
  if (target && isAlias) return found('method', target)
  return target && holding(target, node.right, /\bprototype\b|^this\b/.test(node.left.getText()) ? 'method' : 'function')
}

// Follows wrapping calls such as `memo(forwardRef(() => …))`, and chains such as `a = b = …` and `a || …`, by a
// list of its own: a minified file has chains that are too long to recurse on.
function heldBy(compiler: Compiler, outer: ts.Node | undefined): 'function' | 'class' | undefined {
  const { BarBarToken, QuestionQuestionToken } = compiler.SyntaxKind
  const candidates = [outer]
  for (const candidate of candidates) {
    const node = unwrap(compiler, candidate)
    if (!node) continue
    if (compiler.isClassLike(node)) return 'class'
    if (compiler.isFunctionLike(node)) return 'function'
    if (compiler.isParenthesizedTypeNode(node)) candidates.push(node.type)
    else if (compiler.isUnionTypeNode(node)) candidates.push(...node.types)
    else if (compiler.isConditionalExpression(node)) candidates.push(node.whenTrue, node.whenFalse)
    else if (isAssignment(compiler, node)) candidates.push(node.right)
    else if (compiler.isBinaryExpression(node)) {
      if ([BarBarToken, QuestionQuestionToken].includes(node.operatorToken.kind)) candidates.push(node.right)
    } else if (compiler.isCallExpression(node) && !RETURNS_DATA.test(lastName(compiler, node.expression)?.text ?? ''))
      candidates.push(...node.arguments)
  }
  return undefined
}

// `const Row = memo(PlainRow)`
function wrapsComponent(compiler: Compiler, name: ts.Identifier, initializer: ts.Node | undefined): boolean {
  const value = unwrap(compiler, initializer)
  const first = value && compiler.isCallExpression(value) ? value.arguments[0] : undefined
  return first !== undefined && compiler.isIdentifier(first) && COMPONENT_NAME.test(first.text) && COMPONENT_NAME.test(name.text)
}

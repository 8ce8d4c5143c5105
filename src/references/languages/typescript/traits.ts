import type ts from 'typescript'
import type { Compiler } from './compiler.js'
import type { Declaration } from './declaration.js'

const MEMBERS = ['method', 'field', 'enum-member']

/** The syntax of a declaration, for its `tags`. */
export function traitsOf(
  compiler: Compiler,
  node: ts.Node,
  { value, kind }: Declaration,
  isBelowName: (position: number) => boolean,
): Record<string, unknown> {
  const { ModifierFlags: Flags } = compiler
  const flags =
    compiler.getCombinedModifierFlags(node as ts.Declaration) | compiler.getCombinedModifierFlags(value as ts.Declaration)
  const callable = compiler.isFunctionLike(value) ? (value as ts.FunctionLikeDeclaration) : undefined
  const name = compiler.getNameOfDeclaration(node as ts.Declaration)
  return {
    async: flags & Flags.Async,
    static: flags & Flags.Static,
    abstract: flags & Flags.Abstract,
    'not public': flags & Flags.NonPublicAccessibilityModifier || (name && compiler.isPrivateIdentifier(name)),
    'not exported': !MEMBERS.includes(kind) && !(flags & Flags.Export),
    decorated: compiler.canHaveDecorators(node) && compiler.getDecorators(node)?.length,
    generic: (value as ts.DeclarationWithTypeParameterChildren).typeParameters?.length,
    generator: callable?.asteriskToken,
    accessor: compiler.isAccessor(node),
    constructor: compiler.isConstructorDeclaration(node),
    'constructor function': kind === 'function' && isConstructorFunction(compiler, name, callable),
    'computed name': name && compiler.isComputedPropertyName(name),
    value: value !== node,
    arrow: compiler.isArrowFunction(value),
    signature: callable && !callable.body,
    'multi-line signature': callable && isBelowName(callable.body?.pos ?? callable.end),
  }
}

// `function View() { this.name = … }`, with methods on `View.prototype`, is how JavaScript wrote a class before it had the word.
export function isConstructorFunction(compiler: Compiler, name: ts.Node | undefined, callable: ts.Node | undefined): boolean {
  if (!name || !callable || !(compiler.isFunctionDeclaration(callable) || compiler.isFunctionExpression(callable))) return false
  if (!callable.body) return false
  if (prototypesIn(name.getSourceFile()).has(name.getText())) return true
  return /^\p{Lu}/u.test(name.getText()) && /\bthis(\.\w|[[,)]| instanceof)/.test(callable.body.getText())
}

const prototypes = new WeakMap<ts.SourceFile, Set<string>>()

/** The names whose `prototype` the file speaks of. */
function prototypesIn(file: ts.SourceFile): Set<string> {
  let names = prototypes.get(file)
  if (!names) {
    const found = file.text.includes('.prototype') ? file.text.match(/(?<![\p{L}\p{N}_$])[\p{L}\p{N}_$]+(?=\.prototype\b)/gu) : []
    names = new Set(found)
    prototypes.set(file, names)
  }
  return names
}

import type ts from 'typescript'
import type { ReferenceDefinition } from '../../model/definition.js'
import type { Parsed } from '../contract.js'
import { lineFinder } from '../lines.js'
import type { Compiler } from './compiler.js'

interface Place {
  owners: string[]
  local: boolean
  conditional: boolean
}

interface Declaration {
  name: string
  /** Where the name is written. */
  at: ts.Node
  kind: string
  /** The function or class itself: the initialiser, where a variable or property holds it. */
  value: ts.Node
}

/** What a script defines. The extension of `fileName` decides whether it may hold JSX and types. */
export function parseScript(compiler: Compiler, fileName: string, source: string): Parsed {
  const file = compiler.createSourceFile(
    fileName,
    source,
    { languageVersion: compiler.ScriptTarget.Latest, jsDocParsingMode: 1 },
    true,
  )
  // The compiler's own lines also end at U+2028, which no editor's do.
  const lineOf = lineFinder(source)
  const [problem] = syntaxErrors(compiler, file)
  if (problem)
    return { error: `line ${lineOf(problem.start ?? 0)}: ${compiler.flattenDiagnosticMessageText(problem.messageText, ' ')}` }
  const found: ReferenceDefinition[] = []
  const stack: [ts.Node, Place][] = [[file, { owners: [], local: false, conditional: false }]]
  for (let next = stack.pop(); next; next = stack.pop()) {
    const [node, place] = next
    const declared = declaration(compiler, node)
    if (declared?.name) {
      const line = lineOf(declared.at.getStart(file))
      found.push({
        name: declared.name,
        kind: declared.kind,
        line,
        depth: place.owners.length,
        ...(place.owners.length > 0 && { owner: place.owners.join('.') }),
        ...(place.local && { local: true }),
        ...(place.conditional && { conditional: true }),
        tags: tagsOf(compiler, node, declared, (position) => lineOf(position) > line),
      })
    }
    const inner = placeInside(compiler, node, place, declared)
    const children: ts.Node[] = []
    compiler.forEachChild(node, (child) => void children.push(child))
    for (const child of children.reverse()) stack.push([child, inner])
  }
  return found
}

// The parser returns a tree for anything. Only a program reports its errors, and type syntax in a JavaScript file.
function syntaxErrors(compiler: Compiler, file: ts.SourceFile): readonly ts.Diagnostic[] {
  const host: ts.CompilerHost = {
    getSourceFile: (name) => (name === file.fileName ? file : undefined),
    getDefaultLibFileName: () => 'lib.d.ts',
    writeFile: () => {},
    getCurrentDirectory: () => '/',
    getCanonicalFileName: (name) => name,
    useCaseSensitiveFileNames: () => true,
    getNewLine: () => '\n',
    fileExists: (name) => name === file.fileName,
    readFile: () => undefined,
  }
  const options = { allowJs: true, noLib: true, noResolve: true, types: [] }
  return compiler.createProgram([file.fileName], options, host).getSyntacticDiagnostics(file)
}

function declaration(compiler: Compiler, node: ts.Node): Declaration | undefined {
  const named = (kind: string, name: ts.Node | undefined, value = node) =>
    name && { name: nameText(compiler, name), at: name, kind, value }
  if (compiler.isFunctionDeclaration(node)) return named('function', node.name)
  if (compiler.isClassDeclaration(node)) return named('class', node.name)
  if (compiler.isInterfaceDeclaration(node)) return named('interface', node.name)
  if (compiler.isTypeAliasDeclaration(node)) return named('type', node.name)
  if (compiler.isEnumDeclaration(node)) return named('enum', node.name)
  if (compiler.isModuleDeclaration(node))
    return node.flags & compiler.NodeFlags.GlobalAugmentation ? undefined : named('module', node.name)
  if (compiler.isVariableDeclaration(node) && compiler.isIdentifier(node.name)) {
    const value = unwrap(compiler, node.initializer)
    if (value && compiler.isClassExpression(value)) return named('class', node.name, value)
    return value && compiler.isFunctionLike(value) ? named('function', node.name, value) : undefined
  }
  if (!node.parent || !(compiler.isClassLike(node.parent) || compiler.isInterfaceDeclaration(node.parent))) {
    const holder = compiler.isClassExpression(node) ? outerOf(compiler, node) : undefined
    return holder && !compiler.isVariableDeclaration(holder) ? named('class', (node as ts.ClassExpression).name) : undefined
  }
  if (compiler.isConstructorDeclaration(node)) {
    const keyword = node.getChildren().find(({ kind }) => kind === compiler.SyntaxKind.ConstructorKeyword)
    return { name: 'constructor', at: keyword ?? node, kind: 'method', value: node }
  }
  if (compiler.isMethodDeclaration(node) || compiler.isMethodSignature(node) || compiler.isAccessor(node))
    return named('method', node.name)
  const value = compiler.isPropertyDeclaration(node) ? unwrap(compiler, node.initializer) : undefined
  return value && compiler.isFunctionLike(value) ? named('method', (node as ts.PropertyDeclaration).name, value) : undefined
}

function isWrapper(compiler: Compiler, node: ts.Node): node is ts.Node & { expression: ts.Expression } {
  return (
    compiler.isParenthesizedExpression(node) ||
    compiler.isAssertionExpression(node) ||
    compiler.isSatisfiesExpression(node) ||
    compiler.isNonNullExpression(node)
  )
}

function unwrap(compiler: Compiler, node: ts.Node | undefined): ts.Node | undefined {
  return node && isWrapper(compiler, node) ? unwrap(compiler, node.expression) : node
}

function outerOf(compiler: Compiler, node: ts.Node): ts.Node {
  return isWrapper(compiler, node.parent) ? outerOf(compiler, node.parent) : node.parent
}

function nameText(compiler: Compiler, name: ts.Node): string {
  return compiler.isMemberName(name) || compiler.isLiteralExpression(name) ? name.text : name.getText()
}

function placeInside(compiler: Compiler, node: ts.Node, place: Place, declared: Declaration | undefined): Place {
  const { SyntaxKind } = compiler
  const local = place.local || compiler.isFunctionLike(node) || node.kind === SyntaxKind.ClassStaticBlockDeclaration
  const branches =
    node.kind === SyntaxKind.IfStatement || node.kind === SyntaxKind.TryStatement || node.kind === SyntaxKind.SwitchStatement
  const conditional = place.conditional || branches || compiler.isIterationStatement(node, false)
  if (!declared && local === place.local && conditional === place.conditional) return place
  return { owners: declared ? [...place.owners, declared.name] : place.owners, local, conditional }
}

function tagsOf(
  compiler: Compiler,
  node: ts.Node,
  { value, kind }: Declaration,
  isBelowName: (position: number) => boolean,
): string[] {
  const { ModifierFlags: Flags } = compiler
  const flags =
    compiler.getCombinedModifierFlags(node as ts.Declaration) | compiler.getCombinedModifierFlags(value as ts.Declaration)
  const callable = compiler.isFunctionLike(value) ? (value as ts.FunctionLikeDeclaration) : undefined
  const name = compiler.getNameOfDeclaration(node as ts.Declaration)
  const tags: Record<string, unknown> = {
    async: flags & Flags.Async,
    static: flags & Flags.Static,
    abstract: flags & Flags.Abstract,
    'not public': flags & Flags.NonPublicAccessibilityModifier || (name && compiler.isPrivateIdentifier(name)),
    'not exported': kind !== 'method' && !(flags & Flags.Export),
    decorated: compiler.canHaveDecorators(node) && compiler.getDecorators(node)?.length,
    generic: (value as ts.DeclarationWithTypeParameterChildren).typeParameters?.length,
    generator: callable?.asteriskToken,
    accessor: compiler.isAccessor(node),
    constructor: compiler.isConstructorDeclaration(node),
    'computed name': name && compiler.isComputedPropertyName(name),
    value: value !== node,
    signature: callable && !callable.body,
    'multi-line signature': callable && isBelowName(callable.body?.pos ?? callable.end),
  }
  return Object.keys(tags).filter((tag) => tags[tag])
}

import type ts from 'typescript'
import type { ReferenceDefinition } from '../../model/definition.js'
import type { Parsed } from '../contract.js'
import { lineFinder } from '../lines.js'
import { definitionAt, type Place, TOP } from '../syntax/place.js'
import type { Compiler } from './compiler.js'
import { debatableDeclaration } from './debatable.js'
import { type Declaration, declaration } from './declaration.js'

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
  const stack: [ts.Node, Place][] = [[file, TOP]]
  for (let next = stack.pop(); next; next = stack.pop()) {
    const [node, place] = next
    const declared = declaration(compiler, node)
    const listed = declared ?? debatableDeclaration(compiler, node)
    if (listed?.name) {
      const { name, kind, debatable } = listed
      const line = lineOf(listed.at.getStart(file))
      const tags = debatable ? {} : traitsOf(compiler, node, listed, (position) => lineOf(position) > line)
      found.push(definitionAt(place, { name, kind, line, debatable, tags }))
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

function placeInside(compiler: Compiler, node: ts.Node, place: Place, declared: Declaration | undefined): Place {
  const { SyntaxKind } = compiler
  const local = place.local || compiler.isFunctionLike(node) || node.kind === SyntaxKind.ClassStaticBlockDeclaration
  const branches =
    node.kind === SyntaxKind.IfStatement || node.kind === SyntaxKind.TryStatement || node.kind === SyntaxKind.SwitchStatement
  const conditional = place.conditional || branches || compiler.isIterationStatement(node, false)
  return { owners: declared ? [...place.owners, declared.name] : place.owners, local, conditional }
}

function traitsOf(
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
}

import type ts from 'typescript'
import type { ReferenceDefinition } from '../../../model/definition.js'
import type { Parsed } from '../../contract.js'
import { lineFinder } from '../../lines.js'
import { definitionAt, type Place, TOP } from '../syntax/place.js'
import { assignedFunction, assignedVariable, holdsComponent, isExported, wrappedName } from './assigned.js'
import { linksAfter, namesBefore } from './chains.js'
import type { Compiler } from './compiler.js'
import { debatableDeclaration } from './debatable.js'
import { type Declaration, declaration, heldValue, lastName, namesOfClass, nameText, unwrap } from './declaration.js'
import { addedTo, impliedBy, withClasses } from './implied.js'
import { signatureOf } from './signature.js'
import { isConstructorFunction, traitsOf } from './traits.js'
import { holdsObject, parameterFields, returnsFunction, valueDeclarations } from './values.js'

/** What a script defines. The extension of `fileName` decides whether it may hold JSX and types. */
export function parseScript(compiler: Compiler, fileName: string, source: string): Parsed {
  const file = compiler.createSourceFile(
    fileName,
    source,
    { languageVersion: compiler.ScriptTarget.Latest, jsDocParsingMode: /@(typedef|callback)\b/.test(source) ? 0 : 1 },
    true,
  )
  // The compiler's own lines also end at U+2028, which no editor's do.
  const lineOf = lineFinder(source)
  const [problem] = syntaxErrors(compiler, file)
  if (problem)
    return { error: `line ${lineOf(problem.start ?? 0)}: ${compiler.flattenDiagnosticMessageText(problem.messageText, ' ')}` }
  const found: ReferenceDefinition[] = []
  const additions: [ReferenceDefinition, boolean][] = []
  const stack: [ts.Node, Place][] = [[file, TOP]]
  for (let next = stack.pop(); next; next = stack.pop()) {
    const [node, place] = next
    const declared = declaration(compiler, node)
    const listed = declared ?? debatableDeclaration(compiler, node)
    if (listed?.name) found.push(describe(compiler, node, listed, place, lineOf))
    const values = listed ? parameterFields(compiler, node) : valueDeclarations(compiler, node, place)
    // What holds a component, or wraps a function that has its own name, is a variable besides.
    if (listed && (holdsComponent(compiler, node) || wrappedName(compiler, node)))
      values.push({ ...listed, kind: 'variable', debatable: true })
    for (const each of values) if (each.name) found.push(describe(compiler, each.value, each, place, lineOf))
    for (const each of impliedBy(compiler, node)) found.push(describe(compiler, each.value, each, place, lineOf))
    for (const { name, isSure } of addedTo(compiler, node)) {
      const lines = { line: lineOf(name.getStart()), endLine: lineOf(node.end - 1) }
      additions.push([definitionAt(place, { name: name.text, kind: 'class', ...lines, debatable: true }), isSure])
    }
    const inner = placeInside(compiler, node, place, declared)
    const children: ts.Node[] = []
    compiler.forEachChild(node, (child) => void children.push(child))
    for (const child of children.reverse()) stack.push([child, inner])
  }
  return withClasses(found, additions)
}

function describe(
  compiler: Compiler,
  node: ts.Node,
  listed: Declaration,
  place: Place,
  lineOf: (offset: number) => number,
): ReferenceDefinition {
  const { name, kind, debatable } = listed
  const line = lineOf(listed.at.getStart())
  const assigned = debatable && (kind === 'function' || kind === 'method') ? assignedFunction(compiler, node) : undefined
  const held = listed.also ? undefined : heldValue(compiler, node)
  const value = unwrap(compiler, held)
  const ownName = value && compiler.isFunctionExpression(value) ? value.name?.text : assigned && wrappedName(compiler, node)
  const traits = debatable
    ? assigned && {
        value: held && !holdsComponent(compiler, node),
        arrow: value && compiler.isArrowFunction(value),
        wrapped: value && !compiler.isFunctionLike(value),
        exported: isExported(compiler, node),
        'named function': ownName,
        'in a literal': compiler.isObjectLiteralExpression(node.parent),
        'in a class': compiler.isClassLike(node.parent),
        constructor: compiler.isConstructorDeclaration(node),
        accessor: compiler.isAccessor(node),
        'constructor function': isConstructorFunction(compiler, listed.at, held),
      }
    : traitsOf(compiler, node, listed, (position) => lineOf(position) > line)
  const definition = definitionAt(place, {
    name,
    kind,
    line,
    headerLine: lineOf(headerStart(compiler, node)),
    endLine: lineOf(node.end - 1),
    also: assigned ? 'assigned' : listed.also,
    debatable,
    ...signatureOf(compiler, node),
    tags: {
      ...traits,
      'object literal': holdsObject(compiler, node),
      'holds a function': kind === 'variable' && returnsFunction(compiler, node),
      destructured: compiler.isBindingElement(listed.at.parent),
      'constructor parameter': listed.also && compiler.isParameter(node),
    },
  })
  if (assigned?.owner) definition.owner = [...place.owners, assigned.owner].join('.')
  if (compiler.isBindingElement(listed.at.parent)) definition.otherEndLines = [lineOf(listed.at.parent.end - 1)]
  const variable = assigned && assignedVariable(compiler, node)
  if (variable) definition.otherLines = definition.otherEndLines = [lineOf(variable.getStart())]
  const holder = compiler.isParameter(node) ? node.parent.parent : node.parent
  if (compiler.isClassExpression(holder)) {
    const aliases = namesOfClass(compiler, holder).filter((each) => each !== place.owners.at(-1))
    if (aliases.length > 0) definition.ownerAliases = aliases
  }
  // A long type or a chain of names moves a function below its name.
  const valueLine = held ? lineOf(held.getStart()) : line
  if (valueLine > line) definition.otherLines = [...(definition.otherLines ?? []), valueLine]
  // In `useCallback(() => …, [])`, a tool may give the lines of the function alone.
  const wrapped =
    kind !== 'variable' && held && compiler.isCallExpression(held) ? held.arguments.find(compiler.isFunctionLike) : undefined
  if (wrapped) {
    definition.otherLines = [...(definition.otherLines ?? []), lineOf(wrapped.getStart())]
    definition.otherEndLines = [...(definition.otherEndLines ?? []), lineOf(wrapped.end - 1)]
  }
  const chained = assigned ? otherNames(compiler, node) : []
  const aliases = [...new Set([ownName, ...spellingsOf(compiler, listed.at), ...chained])].flatMap((each) =>
    each && each !== name ? each : [],
  )
  if (aliases.length > 0) definition.aliases = aliases
  return definition
}

// `export const` stands before a variable, and `var a =` before the `b` of `var a = b = …`.
function headerStart(compiler: Compiler, node: ts.Node): number {
  const outer = namesBefore(compiler, node).at(-1)
  if (outer) return outer.getStart()
  const isVariable = compiler.isVariableDeclaration(node) && compiler.isVariableStatement(node.parent.parent)
  return (isVariable ? node.parent.parent : node).getStart()
}

function otherNames(compiler: Compiler, node: ts.Node): string[] {
  const after = Array.from(linksAfter(compiler, node), ({ left }) => lastName(compiler, left) ?? left)
  return [...namesBefore(compiler, node), ...after].map((each) => nameText(compiler, each))
}

// A key with an escape may be listed as it is written, and `['size']` as `size`.
function spellingsOf(compiler: Compiler, name: ts.Node): string[] {
  if (compiler.isStringLiteral(name)) return name.getText().includes('\\') ? [name.getText()] : []
  return compiler.isComputedPropertyName(name) && compiler.isStringLiteralLike(name.expression) ? [name.expression.text] : []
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

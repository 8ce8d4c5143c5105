import type ts from 'typescript'
import type { ReferenceDefinition } from '../../../model/definition.js'
import type { Parsed } from '../../contract.js'
import { lineFinder } from '../../lines.js'
import { definitionAt, TOP } from '../syntax/place.js'
import type { Compiler } from '../typescript/compiler.js'
import { parseScript } from '../typescript/definitions.js'

export interface Block {
  content: string
  /** The line of the component on which `content` starts. */
  line: number
  /** Its `lang` attribute. */
  lang?: string | undefined
}

/** One script of a component, with the component's line numbers. */
export interface Script {
  file: ts.SourceFile
  definitions: ReferenceDefinition[]
}

/** A name as it is written: an identifier or a string. */
export type Name = ts.Identifier | ts.StringLiteralLike

const EXTENSIONS: Record<string, string | undefined> = {
  js: 'js',
  javascript: 'js',
  jsx: 'jsx',
  ts: 'ts',
  typescript: 'ts',
  tsx: 'tsx',
}

/** The scripts in the order of `blocks`, or the first error in one. */
export function readScripts(compiler: Compiler, blocks: readonly Block[]): Script[] | Exclude<Parsed, unknown[]> {
  const scripts: Script[] = []
  for (const { content, line, lang = 'js' } of blocks) {
    if (!EXTENSIONS[lang]) return { error: `line ${line}: the script is in "${lang}", not JavaScript or TypeScript` }
    const [fileName, text] = [`/script.${EXTENSIONS[lang]}`, '\n'.repeat(line - 1) + content]
    const definitions = parseScript(compiler, fileName, text)
    if (!Array.isArray(definitions)) return definitions
    scripts.push({ file: compiler.createSourceFile(fileName, text, compiler.ScriptTarget.Latest, true), definitions })
  }
  return scripts
}

/** Props, events and the like, which belong to the component as a whole. A name that is written twice is listed once. */
export function declared(names: readonly Name[], kind: string, tags: Record<string, unknown> = {}): ReferenceDefinition[] {
  return names
    .filter(({ text }, index) => text && names.findIndex((other) => other.text === text) === index)
    .map((name) => definitionAt(TOP, { name: name.text, kind, ...linesOf(name, declarationOf(name)), tags }))
}

/** The lines of a name and of the declaration around it. */
export function linesOf(name: ts.Node, whole: ts.Node): { line: number; headerLine: number; endLine: number } {
  const lineOf = lineFinder(name.getSourceFile().text)
  return { line: lineOf(name.getStart()), headerLine: lineOf(whole.getStart()), endLine: lineOf(whole.end - 1) }
}

// A string in a list, or a key in a pattern, is all of its own declaration.
function declarationOf(name: Name): ts.Node {
  const { name: declaredName, left } = name.parent as { name?: ts.Node; left?: ts.Node }
  return declaredName === name || left === name ? name.parent : name
}

/**
 * A script's definitions beside what the component declares through them. A prop may be written as a variable, as a
 * field of `Props` or as a method in an object. It is one definition, so `also` does not count it again.
 */
export function withDeclared(inScripts: ReferenceDefinition[], ofComponent: ReferenceDefinition[]): ReferenceDefinition[] {
  const isRepeat = ({ name, kind, line }: ReferenceDefinition) =>
    ofComponent.some((each) => each.name === name && (each.line === line || (each.kind === 'prop' && kind === 'variable')))
  const own = inScripts.map((definition) => {
    const { also, ...rest } = definition
    return also && isRepeat(definition) ? { ...rest, debatable: true } : definition
  })
  return [...own, ...ofComponent]
}

export function isName(compiler: Compiler, node: ts.Node | undefined): node is Name {
  return node !== undefined && (compiler.isIdentifier(node) || compiler.isStringLiteralLike(node))
}

/** The keys that `{ a, b: c, ...rest }` takes: `a` and `b`. */
export function destructuredKeys(compiler: Compiler, pattern: ts.BindingName): Name[] {
  if (!compiler.isObjectBindingPattern(pattern)) return []
  return pattern.elements
    .filter(({ dotDotDotToken }) => !dotDotDotToken)
    .map(({ propertyName, name }): ts.Node => propertyName ?? name)
    .filter((key) => isName(compiler, key))
}

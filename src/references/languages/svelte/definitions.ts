import type * as Svelte from 'svelte/compiler'
import type { ReferenceDefinition } from '../../../model/definition.js'
import type { Parsed } from '../../contract.js'
import { lineFinder } from '../../lines.js'
import { type Block, readScripts, withDeclared } from '../component/script.js'
import { definitionAt, type Place, TOP, within } from '../syntax/place.js'
import { walk } from '../syntax/walk.js'
import type { Compiler } from '../typescript/compiler.js'
import { svelteDeclarations } from './declarations.js'

// Svelte's nodes have offsets, which the ESTree types leave out.
type Located = { start: number; end: number }

const BRANCHES = new Set(['IfBlock', 'EachBlock', 'AwaitBlock'])

export async function parseSvelte(svelte: typeof Svelte, compiler: Compiler, original: string): Promise<Parsed> {
  // Styles may be in a language that the parser rejects, such as SCSS. Only their line breaks are kept.
  const { code: source } = await svelte.preprocess(original, {
    style: ({ content }) => ({ code: content.replace(/[^\n]/g, '') }),
  })
  let root: Svelte.AST.Root
  try {
    root = svelte.parse(source, { modern: true })
  } catch (error) {
    const { name, message, start } = error as Svelte.CompileError & Error
    if (name !== 'CompileError') throw error
    return { error: `line ${start?.line ?? 1}: ${message.split('\n')[0]}` }
  }
  const lineOf = lineFinder(source)
  const elements = [root.instance, root.module].flatMap((script) => script ?? [])
  // Svelte reads both scripts as TypeScript if one says so.
  const lang = elements.some(({ attributes }) => attributes.some(({ name }) => name === 'lang')) ? 'ts' : 'js'
  const blocks = elements.map(({ content }): Block => {
    const { start, end } = content as typeof content & Located
    return { content: source.slice(start, end), line: lineOf(start), lang }
  })
  const scripts = readScripts(compiler, blocks)
  if (!Array.isArray(scripts)) return scripts
  const inScripts = scripts.flatMap(({ definitions }) => definitions)
  const ofComponent = root.instance ? svelteDeclarations(compiler, scripts) : []
  return [...withDeclared(inScripts, ofComponent), ...snippetsIn(root.fragment, lineOf)]
}

function snippetsIn(fragment: Svelte.AST.Fragment, lineOf: (offset: number) => number): ReferenceDefinition[] {
  const found: ReferenceDefinition[] = []
  walk<Svelte.AST.TemplateNode, Place>(fragment, TOP, (node, place) => {
    if (node.type !== 'SnippetBlock') return BRANCHES.has(node.type) ? { ...place, conditional: true } : place
    const { name, start } = node.expression as typeof node.expression & Located
    found.push(definitionAt(place, { name, kind: 'snippet', line: lineOf(start), endLine: lineOf(node.end - 1) }))
    return { ...within(place, name), local: true }
  })
  return found
}

import type { ReferenceDefinition } from '../../../model/definition.js'
import type { Parsed } from '../../contract.js'
import { lineFinder } from '../../lines.js'
import { type Block, declared, destructuredKeys, readScripts, type Script, withDeclared } from '../component/script.js'
import { localTypes } from '../component/types.js'
import { definitionAt, TOP } from '../syntax/place.js'
import { walk } from '../syntax/walk.js'
import type { Compiler } from '../typescript/compiler.js'
import { variablesOf } from '../typescript/declaration.js'

/** Offsets count bytes. */
interface Node {
  type?: string
  start: number
  end: number
  program?: Node
  name?: { name?: string }
  openingElement?: Node
  attributes?: Node[]
  value?: (Node & { value: unknown }) | null
}

/** What we use of `@astrojs/compiler-rs`, which is native and so is no dev dependency. */
export interface Astro {
  parse(source: string): {
    ast: { frontmatter: Node | null; body: Node[] }
    diagnostics: { severity: string; text: string; labels: { line: number }[] }[]
  }
}

export function parseAstro(astro: Astro, compiler: Compiler, source: string): Parsed {
  const { ast, diagnostics } = astro.parse(source)
  const problem = diagnostics.find(({ severity }) => severity === 'error')
  if (problem) return { error: `line ${problem.labels[0]?.line ?? 1}: ${problem.text}` }
  const bytes = Buffer.from(source)
  const lineOf = lineFinder(bytes)
  const blockOf = ({ start, end }: Node): Block => ({
    content: bytes.toString('utf8', start, end),
    line: lineOf(start),
    lang: 'ts',
  })
  const frontmatter = ast.frontmatter?.program
  const blocks = [frontmatter ? blockOf(frontmatter) : { content: '', line: 1 }]
  const slots: ReferenceDefinition[] = []
  walk<Node, true>(ast.body, true, (node) => {
    if (node.openingElement?.name?.name === 'slot') slots.push(...slotOf(node, lineOf))
    if (node.type !== 'AstroScript' || !node.program) return true
    blocks.push(blockOf(node.program))
    return undefined
  })
  const scripts = readScripts(compiler, blocks)
  if (!Array.isArray(scripts)) return scripts
  return [
    ...scripts.slice(0, 1).flatMap((server) => withDeclared(server.definitions, propsOf(compiler, server))),
    ...scripts
      .slice(1)
      .flatMap(({ definitions }) => definitions.map((each) => ({ ...each, tags: [...(each.tags ?? []), 'client script'] }))),
    ...slots,
  ]
}

// A prop is declared in the type `Props`, or else by being taken from `Astro.props`.
function propsOf(compiler: Compiler, frontmatter: Script): ReferenceDefinition[] {
  const types = localTypes(compiler, [frontmatter])
  const taken = variablesOf(compiler, frontmatter.file).flatMap(({ name, initializer }) => {
    const value = initializer && compiler.isAsExpression(initializer) ? initializer.expression : initializer
    return value?.getText() === 'Astro.props' ? destructuredKeys(compiler, name) : []
  })
  return declared([...types.named('Props').flatMap(types.keys), ...taken], 'prop')
}

function slotOf(element: Node, lineOf: (offset: number) => number): ReferenceDefinition[] {
  const written = element.openingElement?.attributes?.find(({ name }) => name?.name === 'name')?.value
  const name = written ? written.value : 'default'
  if (typeof name !== 'string' || !name) return []
  const lines = { line: lineOf((written ?? element).start), headerLine: lineOf(element.start), endLine: lineOf(element.end - 1) }
  return [definitionAt(TOP, { name, kind: 'slot', ...lines, tags: { unnamed: !written } })]
}

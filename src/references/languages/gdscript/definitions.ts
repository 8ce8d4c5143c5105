import type { AnalysisHandle } from '@gdscript-analyzer/core'
import { z } from 'zod'
import type { ReferenceDefinition } from '../../../model/definition.js'
import { validate } from '../../../model/validate.js'
import type { Parsed } from '../../contract.js'
import { lineFinder } from '../../lines.js'
import { definitionAt, type Place, TOP, within } from '../syntax/place.js'
import { readLayout } from './layout.js'

// Offsets count bytes, and a range starts at the blanks and comments before its first token.
const rangeSchema = z.object({ start: z.int(), end: z.int() })
const diagnosticsSchema = z.array(z.object({ code: z.string(), message: z.string(), range: rangeSchema }))
const symbolSchema = z.object({
  name: z.string(),
  kind: z.string(),
  range: rangeSchema,
  selection_range: rangeSchema,
  get children() {
    return z.array(symbolSchema)
  },
})

type Outline = z.infer<typeof symbolSchema>

const URI = 'script.gd'

export function parseGdscript(analyzer: AnalysisHandle, source: string): Parsed {
  const bytes = Buffer.from(source)
  const lineOf = lineFinder(bytes)
  analyzer.openDocument(URI, source)
  const diagnostics = validate(diagnosticsSchema, analyzer.diagnostics(URI), "gdscript-analyzer's diagnostics")
  // Godot allows `pass` as the body of a class.
  const problem = diagnostics.find(({ code, message }) => code === 'GDSCRIPT_SYNTAX' && !message.includes('"pass" in class body'))
  if (problem) return { error: `line ${lineOf(problem.range.start)}: ${problem.message}` }

  const beforeName = ({ range, selection_range }: Outline) => bytes.toString('utf8', range.start, selection_range.start)
  const layout = readLayout(analyzer.syntaxTree(URI) ?? '')
  const enumMember = (range: Outline['range'], place: Place) => {
    const start = layout.headerOf(range)
    const [name = ''] = bytes.toString('utf8', start, range.end).split(/[\s=]/)
    const lines = { line: lineOf(start), endLine: lineOf(layout.lastByteOf(range)) }
    return definitionAt(place, { name, kind: 'enum-member', also: 'enum-member', ...lines })
  }
  const listed = (symbol: Outline, place: Place): ReferenceDefinition[] => {
    const { name, kind, range, children } = symbol
    const tags = { static: /\bstatic[ \t]+\w+$/.test(beforeName(symbol)) }
    const lines = {
      headerLine: lineOf(layout.headerOf(range)),
      line: lineOf(symbol.selection_range.end - 1),
      // To some tools `class_name` is one line, and to others the whole script.
      endLine: symbol === script ? undefined : lineOf(layout.lastByteOf(range)),
    }
    const own = definitionAt(place, { name, kind, ...lines, tags })
    if (kind === 'enum') return [own, ...children.map((child) => enumMember(child.range, within(place, name)))]
    return kind === 'class' ? [own, ...children.flatMap((child) => listed(child, within(place, name)))] : [own]
  }
  const symbols = validate(z.array(symbolSchema), analyzer.documentSymbols(URI), "gdscript-analyzer's outline")
  // The outline gives `class_name` as one more class, beside what it holds.
  const script = symbols.find((symbol) => symbol.kind === 'class' && beforeName(symbol).endsWith('class_name'))
  const top = script ? within(TOP, script.name) : TOP
  return [
    ...symbols.flatMap((symbol) => listed(symbol, symbol === script ? TOP : top)),
    ...layout.namelessValues.map((range) => enumMember(range, placeOf(range.start, symbols, top))),
  ]
}

function placeOf(offset: number, symbols: Outline[], place: Place): Place {
  const holder = symbols.find(({ kind, range }) => kind === 'class' && range.start <= offset && offset < range.end)
  return holder ? placeOf(offset, holder.children, within(place, holder.name)) : place
}

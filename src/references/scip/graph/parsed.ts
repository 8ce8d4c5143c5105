import picomatch from 'picomatch'
import type { CorpusFile, LoadedSource } from '../../../corpus/load.js'
import type { ReferenceDefinition } from '../../../model/definition.js'
import { groupBy } from '../../../model/order.js'
import type { RunContext } from '../../../system/context.js'
import { defaultReference, languageIds } from '../../catalog.js'
import type { Parsed } from '../../contract.js'
import type { Declaration } from '../../graph/contract.js'
import { closeParser, loadParser, parseSource } from '../../parse.js'
import { lineStarts } from '../positions.js'
import { LOCAL } from '../symbol-table.js'
import type { Definition, IndexedFile } from './occurrences.js'

/** What the language's own parser says of each file, by its absolute path. A file of a language that has none is left out. */
export async function parseFiles(source: LoadedSource, files: CorpusFile[], context: RunContext): Promise<Map<string, Parsed>> {
  const languages = await Promise.all(languageIds().map(defaultReference))
  const readers = languages
    .filter(({ kinds }) => kinds.includes('function') || kinds.includes('method'))
    .map((reference) => ({ reference, reads: picomatch([...reference.files], { dot: true }) }))
  const answers = new Map<string, Parsed>()
  for (const [reference, some] of groupBy(files, ({ path }) => readers.find(({ reads }) => reads(path))?.reference)) {
    if (!reference) continue
    const parser = await loadParser(reference, context)
    const parsed = await parseSource(reference, parser, { ...source, files: some }, context).finally(() => closeParser(parser))
    for (const { path, absolutePath } of some) answers.set(absolutePath, parsed.get(path) ?? [])
  }
  return answers
}

/**
 * Completes an index's definitions from a parser's. Many indexers do not say where a function ends, and so whose call a
 * reference is. Some take a second `def f` for a reference, or leave out what is compiled only on another platform.
 */
export function withParsed(indexed: IndexedFile, parsed: readonly ReferenceDefinition[]): IndexedFile {
  const { file, text } = indexed
  const starts = lineStarts(text, 'cr')
  const definitions = indexed.definitions.map((each) => ({ ...each }))
  const references = new Set(indexed.references)
  const definedAt = groupBy(definitions, ({ line }) => line)
  const namedAt = groupBy(references, ({ line }) => line)
  const ownFunctions = new Set(
    definitions.filter(({ kind }) => kind === 'function' || kind === 'constructor').map(({ symbol }) => symbol),
  )
  for (const each of parsed) {
    const { name, owner, line, headerLine = line, endLine } = each
    if (!line || !headerLine || !endLine) continue
    const kind = kindOf(each)
    const extent = { headerLine, endLine, end: (starts[endLine] ?? text.length + 1) - 1 }
    const isIt = ({ start, end, meaning }: Omit<Definition, 'kind'>) => meaning.name === name || text.slice(start, end) === name
    const defined = definedAt.get(line)?.find(isIt)
    if (defined) {
      defined.extent ??= extent
      if (kind === 'function' && defined.kind !== 'constructor') defined.kind = kind
      continue
    }
    if (each.debatable && kind !== 'function') continue
    const again = kind === 'function' ? namedAt.get(line)?.find((one) => ownFunctions.has(one.symbol) && isIt(one)) : undefined
    if (again) {
      references.delete(again)
      definitions.push({ ...again, kind: again.meaning.kind, extent })
      continue
    }
    const lineStart = starts[line - 1] ?? 0
    const start = lineStart + Math.max(0, text.slice(lineStart, starts[line]).indexOf(name))
    const meaning = { id: `${file}:${start}`, name, kind, owner, isModule: false, holder: undefined, package: undefined }
    definitions.push({ start, end: start + name.length, line, symbol: LOCAL, meaning, kind, extent })
  }
  return { ...indexed, definitions: definitions.sort((a, b) => a.start - b.start), references: [...references] }
}

function kindOf({ kind, also }: ReferenceDefinition): Declaration['kind'] {
  if (kind === 'function' || kind === 'method') return 'function'
  return also || ['module', 'namespace', 'macro'].includes(kind) ? 'other' : 'type'
}

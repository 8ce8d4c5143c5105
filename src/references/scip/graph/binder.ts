import { relative } from 'node:path'
import type { LoadedSource } from '../../../corpus/load.js'
import { RecallError } from '../../../model/errors.js'
import { groupBy } from '../../../model/order.js'
import { readText } from '../../../system/files/text.js'
import { definitionsIn, type Parsed } from '../../contract.js'
import type { FileGraph, RejectedFile } from '../../graph/contract.js'
import type { ScipDocument } from '../document.js'
import { fitDocument, foreignIndex, type NameCheck, refuseStale } from '../freshness.js'
import type { Encoding } from '../scip.js'
import { bindFiles } from './bind-files.js'
import { type InformedIndex, type Meaning, meaningOf } from './meaning.js'
import { type IndexedFile, readOccurrences } from './occurrences.js'
import { withParsed } from './parsed.js'

export interface IndexedSource {
  source: LoadedSource
  index: InformedIndex
  /** A document's path as the corpus spells it. */
  pathOf(document: ScipDocument): string
  encoding: Encoding | undefined
  /** What the language's own parser says of the files that the index has, by their absolute paths. */
  parsed: Map<string, Parsed>
}

/** The graph that an index holds of a source. A stale index is refused, as it would blame the tool for the difference. */
export function bindIndex({ source, index, pathOf, encoding, parsed }: IndexedSource): (FileGraph | RejectedFile)[] {
  const meanings: Meaning[] = []
  const meaning = (symbol: number) => (meanings[symbol] ??= meaningOf(index.symbols.text(symbol)))
  const documentsOf = groupBy(index.documents, pathOf)
  const checks: NameCheck[] = []
  const files: IndexedFile[] = []
  const rejected: RejectedFile[] = []
  for (const { path, absolutePath: file } of source.files.filter(({ unreadable }) => !unreadable)) {
    const text = readText(file)
    const fitted = documentsOf
      .get(path)
      ?.map((document) => ({ document, ...fitDocument(index, document, { path, text }, encoding) }))
    for (const { checked, mismatches } of fitted ?? []) checks.push({ checked, mismatches })
    if (fitted) files.push({ file, text, ...readOccurrences(fitted, meaning) })
    else rejected.push({ file, reason: 'not in the index', error: 'the indexer passed over it' })
  }
  if (files.length === 0) throw foreignIndex(index, source.name, source.files[0]?.path)
  refuseStale(index, checks)
  const hasExtents = files.some(({ definitions }) => definitions.some(({ kind, extent }) => kind === 'function' && extent))
  const completed = files.flatMap((indexed) => {
    const answer = parsed.get(indexed.file)
    const definitions = answer && definitionsIn(answer)
    if (definitions) return withParsed(indexed, definitions)
    if (hasExtents || !indexed.definitions.some(({ kind }) => kind === 'function')) return indexed
    if (!answer || !('error' in answer)) throw noCallers(index, relative(source.root, indexed.file))
    rejected.push({ file: indexed.file, error: answer.error })
    return []
  })
  return [...rejected, ...bindFiles(completed, index, meaning)]
}

function noCallers({ name }: InformedIndex, path: string): RecallError {
  return new RecallError(
    `${name} does not say where functions end, and no reference here reads ${path}, so no call has a known caller. ` +
      'Use an indexer that writes `enclosing_range`, or `exclude` such files.',
  )
}

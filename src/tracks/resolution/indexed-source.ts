import type { CorpusFile, LoadedSource } from '../../corpus/load.js'
import { RecallError } from '../../model/errors.js'
import { DEFINITION, REFERENCE, ROW, roleOf, type ScipDocument, symbolOf } from '../../references/scip/document.js'
import { fitDocument, foreignIndex, type NameCheck, refuseStale } from '../../references/scip/freshness.js'
import { type Locator, lineStarts, NOWHERE } from '../../references/scip/positions.js'
import type { ScipIndex } from '../../references/scip/read.js'
import { LOCAL, type SymbolTable } from '../../references/scip/symbol-table.js'
import { type RunContext, yieldToEventLoop } from '../../system/context.js'
import { readText } from '../../system/files/text.js'
import { documentPath } from '../../tools/scip/path.js'
import { harnessLocator } from './compat.js'
import { distinct, packReference, symbolIn } from './packed-references.js'
import type { ResolutionRules } from './rules.js'
import { symbolsLeftOut } from './targets.js'

/** A corpus file that the index has. Positions are offsets in its text, in UTF-16 units. */
export interface IndexedFile extends CorpusFile {
  lines: Int32Array
  references: Float64Array
  /** The offsets of references to locals that the index does not define in this file, and so places nowhere. */
  undefinedLocals: Set<number>
  /** Under `compat`: its positions count only if the tool has the file. */
  needsTool: boolean
}

/** The offset of a definition that is the file itself. */
export const MODULE = -2

/** What the compiler says about one source. All populations share it. */
export interface IndexedSource {
  source: LoadedSource
  symbols: SymbolTable
  files: Map<string, IndexedFile>
  /** For each document, in the order of the index: an offset and a symbol for each definition. */
  definitions: { file: IndexedFile; pairs: Int32Array }[]
  /** By symbol: 1 where the project defines it. */
  defined: Uint8Array
  /** By symbol: 1 where the `targets` rule leaves it out. */
  leftOut: Uint8Array
  /** By symbol: how many references it has. */
  uses: Int32Array
  /** By symbol: how many of those have no range that can be compared. */
  unusable: Int32Array
  /** The paths of documents that are not corpus files. */
  outside: string[]
}

/** Lays an index over the corpus, and refuses one that does not belong to it. It empties the index's documents. */
export async function layIndexOver(
  index: ScipIndex,
  source: LoadedSource,
  rules: ResolutionRules,
  context: RunContext,
): Promise<IndexedSource> {
  const { symbols } = index
  const indexed: IndexedSource = {
    source,
    symbols,
    files: new Map(),
    definitions: [],
    defined: new Uint8Array(symbols.size),
    leftOut: symbolsLeftOut(symbols, rules.targets),
    uses: new Int32Array(symbols.size),
    unusable: new Int32Array(symbols.size),
    outside: [],
  }
  const corpus = new Map(source.files.filter(({ unreadable }) => !unreadable).map((file) => [file.path, file]))
  const checks: NameCheck[] = []
  for (const document of index.documents) {
    await yieldToEventLoop(context.signal)
    const path = documentPath(index, document)
    const file = corpus.get(path)
    if (file) {
      const text = readText(file.absolutePath)
      const lines = lineStarts(text)
      const { locate, ...check } = fitDocument(index, document, { path, text, lines }, rules.encoding)
      checks.push(check)
      addDocument(indexed, document, { file, text, lines, locate }, rules)
    } else {
      indexed.outside.push(path)
      if (rules.compat) countUnplaced(indexed, document)
    }
    document.rows = new Int32Array(0)
  }
  if (indexed.files.size === 0) throw foreignIndex(index, source.name, source.files[0]?.path)
  refuseStale(index, checks)
  if (!rules.compat) for (const { references } of indexed.files.values()) countUses(indexed.uses, references)
  if (!indexed.uses.some((count, symbol) => count > 0 && indexed.defined[symbol] === 1 && !indexed.leftOut[symbol])) {
    const target = rules.targets?.join(' or ') ?? 'definition'
    throw new RecallError(
      `${index.name} has no reference to a ${target} in the ${indexed.files.size} files that it shares with ${source.name}, so there is nothing to resolve. ` +
        "Widen the corpus, or look for errors in the indexer's output.",
    )
  }
  return indexed
}

function addDocument(
  indexed: IndexedSource,
  document: ScipDocument,
  { file, text, lines, locate }: { file: CorpusFile; text: string; lines: Int32Array; locate: Locator },
  { compat, encoding }: ResolutionRules,
): void {
  const { rows } = document
  const declared = document.encoding ?? encoding
  const earlier = indexed.files.get(file.path)
  const needsTool = compat !== undefined && declared !== 'utf-16' && !document.hasText
  const indexedFile = earlier ?? {
    ...file,
    lines,
    references: new Float64Array(0),
    undefinedLocals: new Set<number>(),
    needsTool,
  }
  indexed.files.set(file.path, indexedFile)
  const harness = compat && harnessLocator(text, declared)
  const references = new Float64Array(indexedFile.references.length + rows.length / ROW)
  references.set(indexedFile.references)
  const pairs: number[] = []
  let used = indexedFile.references.length
  for (let row = 0; row < rows.length; row += ROW) {
    const word = rows[row + 4] as number
    const symbol = symbolOf(word)
    const role = roleOf(word)
    const offset = startOf(rows, row, harness || locate)
    if (role === DEFINITION || (role !== REFERENCE && !compat)) {
      if (symbol === LOCAL) continue
      if (role === DEFINITION) indexed.defined[symbol] = 1
      if (offset !== NOWHERE) pairs.push(offset, symbol)
      else if (!compat && isFileStart(rows, row)) pairs.push(MODULE, symbol)
      continue
    }
    // The harness counts every repeat. The default rules count what is left of `references`, later.
    if (compat || (offset === NOWHERE && !earlier)) {
      add(indexed.uses, symbol)
      if (offset === NOWHERE) add(indexed.unusable, symbol)
    }
    // What the harness drops is still a location, so that `resolved` keeps its denominator.
    const real = offset === NOWHERE && compat ? startOf(rows, row, locate) : offset
    if (real !== NOWHERE) references[used++] = packReference(real, symbol, offset === NOWHERE)
  }
  for (const row of document.undefinedLocals) indexedFile.undefinedLocals.add(startOf(rows, row, locate))
  indexed.definitions.push({ file: indexedFile, pairs: new Int32Array(pairs) })
  indexedFile.references = distinct(references.subarray(0, used))
}

/** Empty, reversed and impossible ranges name nothing. */
function startOf(rows: Int32Array, row: number, locate: Locator): number {
  const start = locate(rows[row] as number, rows[row + 1] as number)
  return start !== NOWHERE && locate(rows[row + 2] as number, rows[row + 3] as number) > start ? start : NOWHERE
}

function isFileStart(rows: Int32Array, row: number): boolean {
  return rows.subarray(row, row + 4).every((part) => part === 0)
}

/** The harness knows no corpus: it counts every document, with or without a file. */
function countUnplaced(indexed: IndexedSource, { rows }: ScipDocument): void {
  for (let row = 0; row < rows.length; row += ROW) {
    const word = rows[row + 4] as number
    if (roleOf(word) === DEFINITION) indexed.defined[symbolOf(word)] = 1
    else for (const counts of [indexed.uses, indexed.unusable]) add(counts, symbolOf(word))
  }
}

function countUses(uses: Int32Array, references: Float64Array): void {
  for (let at = 0; at < references.length; at++) add(uses, symbolIn(references[at] as number))
}

function add(counts: Int32Array, symbol: number): void {
  counts[symbol] = (counts[symbol] as number) + 1
}

import { type Extent, readExtent, readTypedRange } from './ranges.js'
import type { Encoding } from './scip.js'
import { LOCAL, type SymbolTable } from './symbol-table.js'
import { bytesTag, Cursor, Malformed, numberTag } from './wire.js'

export interface ScipDocument {
  /** As the indexer wrote it. */
  path: string
  encoding: Encoding | undefined
  /** It carries its own copy of the source. */
  hasText: boolean
  /**
   * `ROW` numbers for each occurrence: start line, start column, end line, end column and a word for `symbolOf` and `roleOf`.
   * The start line is negative where there is no range. The definitions of locals come only with symbol information.
   */
  rows: Int32Array
  /** The start of each row that refers to a local which the document never defines. */
  undefinedLocals: number[]
  /** By the start of its row, the extent of a definition. It is read only together with symbol information. */
  extents?: Map<number, Extent | undefined>
}

/** What a document says about a symbol that it defines. */
export interface SymbolInformation {
  symbol: number
  /** `SymbolInformation.Kind`, or 0. */
  kind: number
  /** Its signature, or else the first part of its documentation. */
  signature: string
  /** The symbols that it extends, implements or overrides. */
  implemented: number[]
}

export const ROW = 5
export const REFERENCE = 0
export const DEFINITION = 1
const FORWARD_DEFINITION = 2

export const symbolOf = (word: number): number => word >> 2
export const roleOf = (word: number): number => word & 3

// Field numbers and role bits are those of scip.proto.
const [PATH, OCCURRENCE, INFORMATION, TEXT, ENCODING] = [bytesTag(1), bytesTag(2), bytesTag(3), bytesTag(5), numberTag(6)]
const [PACKED_RANGE, RANGE_PART, SYMBOL, ROLES] = [bytesTag(1), numberTag(1), bytesTag(2), numberTag(3)]
const [SINGLE_LINE_RANGE, MULTI_LINE_RANGE] = [bytesTag(8), bytesTag(9)]
const [DEFINITION_BIT, FORWARD_BIT] = [0x1, 0x40]
const ENCODINGS = [undefined, 'utf-8', 'utf-16', 'utf-32'] as const

/** One document's locals, by name. */
interface Locals {
  defined: Set<string>
  /** Those that were referred to before any definition, by the start of the row. */
  early: Map<number, string>
}

let scratchRows = new Int32Array(ROW * 256)

export function decodeDocument(bytes: Buffer, symbols: SymbolTable, inform?: (about: SymbolInformation) => void): ScipDocument {
  const cursor = new Cursor(bytes)
  const end = bytes.length
  const document: Omit<ScipDocument, 'rows' | 'undefinedLocals'> = { path: '', encoding: undefined, hasText: false }
  const locals: Locals = { defined: new Set(), early: new Map() }
  if (inform) document.extents = new Map()
  let rows = scratchRows
  let used = 0
  while (cursor.at < end) {
    const tag = cursor.int(end)
    if (tag === OCCURRENCE) {
      if (used === rows.length) rows = doubled(rows)
      const stop = cursor.fieldEnd(end)
      const start = cursor.at
      if (!readOccurrence(cursor, stop, symbols, locals, rows, used) && !inform) continue
      if (document.extents && roleOf(rows[used + 4] as number) === DEFINITION) {
        cursor.at = start
        document.extents.set(used, readExtent(cursor, stop))
      }
      used += ROW
    } else if (tag === PATH) document.path = cursor.text(end)
    else if (tag === ENCODING) document.encoding = encodingOf(cursor.int(end))
    else if (tag === INFORMATION && inform) inform(readInformation(cursor, cursor.fieldEnd(end), symbols))
    else {
      document.hasText ||= tag === TEXT
      cursor.skip(tag, end)
    }
  }
  scratchRows = rows
  const undefinedLocals = [...locals.early].filter(([, name]) => !locals.defined.has(name)).map(([row]) => row)
  return { ...document, rows: rows.slice(0, used), undefinedLocals }
}

function doubled(rows: Int32Array): Int32Array<ArrayBuffer> {
  const larger = new Int32Array(2 * rows.length)
  larger.set(rows)
  return larger
}

function encodingOf(value: number): Encoding | undefined {
  if (value < 0 || value >= ENCODINGS.length) throw new Malformed(`a document has the unknown position encoding ${value}`)
  return ENCODINGS[value]
}

const packed = new Int32Array(4)
const typed = new Int32Array(4)

/** Fills one row, and says whether it is anything but the definition of a local. */
function readOccurrence(
  cursor: Cursor,
  end: number,
  symbols: SymbolTable,
  locals: Locals,
  rows: Int32Array,
  row: number,
): boolean {
  let packedParts = 0
  let typedParts = 0
  let symbol = LOCAL
  let localName = ''
  let roles = 0
  while (cursor.at < end) {
    const tag = cursor.int(end)
    if (tag === PACKED_RANGE) {
      for (const stop = cursor.fieldEnd(end); cursor.at < stop; ) packed[packedParts++ & 3] = cursor.int(stop)
    } else if (tag === SYMBOL) {
      const start = cursor.at
      symbol = readSymbol(cursor, end, symbols)
      if (symbol === LOCAL) localName = cursor.bytes.toString('latin1', start, cursor.at)
    } else if (tag === ROLES) roles = cursor.int(end)
    else if (tag === RANGE_PART) packed[packedParts++ & 3] = cursor.int(end)
    else if (tag === SINGLE_LINE_RANGE || tag === MULTI_LINE_RANGE) {
      readTypedRange(cursor, cursor.fieldEnd(end), typed)
      typedParts = tag === SINGLE_LINE_RANGE ? 3 : 4
    } else cursor.skip(tag, end)
  }
  const role = roles & DEFINITION_BIT ? DEFINITION : roles & FORWARD_BIT ? FORWARD_DEFINITION : REFERENCE
  const parts = typedParts || packedParts
  const range = typedParts ? typed : packed
  rows[row] = parts === 3 || parts === 4 ? (range[0] as number) : -1
  rows[row + 1] = range[1] as number
  rows[row + 2] = range[parts === 3 ? 0 : 2] as number
  rows[row + 3] = range[parts === 3 ? 2 : 3] as number
  rows[row + 4] = (symbol << 2) | role
  if (symbol !== LOCAL) return true
  if (role === DEFINITION) locals.defined.add(localName)
  else if (!locals.defined.has(localName)) locals.early.set(row, localName)
  return role !== DEFINITION
}

function readSymbol(cursor: Cursor, end: number, symbols: SymbolTable): number {
  const stop = cursor.fieldEnd(end)
  const symbol = symbols.intern(cursor, stop)
  cursor.at = stop
  return symbol
}

function readInformation(cursor: Cursor, end: number, symbols: SymbolTable): SymbolInformation {
  const about: SymbolInformation = { symbol: LOCAL, kind: 0, signature: '', implemented: [] }
  while (cursor.at < end) {
    const tag = cursor.int(end)
    if (tag === bytesTag(1)) about.symbol = readSymbol(cursor, end, symbols)
    else if (tag === bytesTag(4)) about.implemented.push(...readImplemented(cursor, cursor.fieldEnd(end), symbols))
    else if (tag === numberTag(5)) about.kind = cursor.int(end)
    else if (tag === bytesTag(3) && !about.signature) about.signature = cursor.text(end)
    else if (tag === bytesTag(7)) about.signature = textFields(cursor, cursor.fieldEnd(end)).get(5) ?? about.signature
    else cursor.skip(tag, end)
  }
  return about
}

function readImplemented(cursor: Cursor, end: number, symbols: SymbolTable): number[] {
  let symbol = LOCAL
  let isImplementation = false
  while (cursor.at < end) {
    const tag = cursor.int(end)
    if (tag === bytesTag(1)) symbol = readSymbol(cursor, end, symbols)
    else if (tag === numberTag(3)) isImplementation = cursor.int(end) !== 0
    else cursor.skip(tag, end)
  }
  return isImplementation && symbol !== LOCAL ? [symbol] : []
}

/** The length-delimited fields of a small message, as text, by field number. */
export function textFields(cursor: Cursor, end: number): Map<number, string> {
  const fields = new Map<number, string>()
  while (cursor.at < end) {
    const tag = cursor.int(end)
    if (tag === bytesTag(tag >> 3)) fields.set(tag >> 3, cursor.text(end))
    else cursor.skip(tag, end)
  }
  return fields
}

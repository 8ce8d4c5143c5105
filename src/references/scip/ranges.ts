import { bytesTag, type Cursor, numberTag } from './wire.js'

// Field numbers are those of scip.proto.
const [PACKED, PART, SINGLE_LINE, MULTI_LINE] = [bytesTag(7), numberTag(7), bytesTag(10), bytesTag(11)]

/** Where a definition's whole text lies. Lines count from 0, and the end is exclusive. */
export interface Extent {
  line: number
  endLine: number
  endColumn: number
}

/** The enclosing range of the occurrence between the cursor and `end`. */
export function readExtent(cursor: Cursor, end: number): Extent | undefined {
  const packed: number[] = []
  let typed: number[] | undefined
  while (cursor.at < end) {
    const tag = cursor.int(end)
    if (tag === PACKED) {
      for (const stop = cursor.fieldEnd(end); cursor.at < stop; ) packed.push(cursor.int(stop))
    } else if (tag === PART) packed.push(cursor.int(end))
    else if (tag === SINGLE_LINE || tag === MULTI_LINE) {
      const parts = new Int32Array(4)
      readTypedRange(cursor, cursor.fieldEnd(end), parts)
      typed = [...parts.subarray(0, tag === SINGLE_LINE ? 3 : 4)]
    } else cursor.skip(tag, end)
  }
  const range = typed ?? packed
  const [line = -1, , third = -1, fourth = 0] = range
  if (line < 0) return undefined
  if (range.length === 3) return { line, endLine: line, endColumn: third }
  return range.length === 4 && third >= line ? { line, endLine: third, endColumn: fourth } : undefined
}

/** From 1. An end at the start of a line holds nothing of that line. */
export function lastLineOf(extent: Extent | undefined): number | undefined {
  return extent && (extent.endColumn === 0 && extent.endLine > extent.line ? extent.endLine : extent.endLine + 1)
}

/** Reads a `SingleLineRange` or `MultiLineRange` into `parts`. Members that are zero are absent on the wire. */
export function readTypedRange(cursor: Cursor, end: number, parts: Int32Array): void {
  parts.fill(0)
  while (cursor.at < end) {
    const tag = cursor.int(end)
    const field = tag >> 3
    if (tag === numberTag(field) && field >= 1 && field <= 4) parts[field - 1] = cursor.int(end)
    else cursor.skip(tag, end)
  }
}

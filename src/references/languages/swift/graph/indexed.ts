import { groupBy } from '../../../../model/order.js'
import { lineFinder } from '../../../lines.js'
import type { Occurrence } from './compile.js'
import type { FileSyntax } from './syntax.js'

/** A file's syntax, with the index laid over it. */
export interface IndexedFile extends FileSyntax {
  /** By their offset. One name can be several, as `Cart` in `Cart()` is a type and its initializer. */
  occurrences: Map<number, Occurrence[]>
  lineOf(offset: number): number
}

// The numbers are those of indexstore.h.
const DEFINITION = 1 << 1
const IMPLICIT = 1 << 8
export const KINDS = {
  module: [1],
  type: [5, 6, 7, 8, 11],
  function: [12, 16, 17, 18],
  instanceMethod: [16],
  value: [13, 14, 19, 20, 21, 25],
  enumCase: [15],
  constructor: [22],
}

export const isDefinition = ({ roles }: Occurrence): boolean => (roles & DEFINITION) !== 0
/** The compiler made it up, as it does the getter of a stored property. */
export const isImplicit = ({ roles }: Occurrence): boolean => (roles & IMPLICIT) !== 0

export function layIndexOver(syntax: FileSyntax, occurrences: readonly Occurrence[]): IndexedFile {
  const bytes = Buffer.from(syntax.text)
  const starts = [0]
  for (let at = bytes.indexOf('\n'); at !== -1; at = bytes.indexOf('\n', at + 1)) starts.push(at + 1)
  const offsetOf = ({ line, column }: Occurrence) => (starts[line - 1] ?? 0) + column - 1
  return { ...syntax, occurrences: groupBy(occurrences, offsetOf), lineOf: lineFinder(bytes) }
}

/** What is written at an offset, if it is of one of these kinds. */
export function referenceAt({ occurrences }: IndexedFile, offset: number | undefined, kinds: number[]): Occurrence | undefined {
  return occurrences.get(offset ?? -1)?.find((each) => kinds.includes(each.kind) && !isDefinition(each) && !isImplicit(each))
}

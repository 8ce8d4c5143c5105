import type { Encoding } from './scip.js'

/** How a program counts lines and columns. */
export interface Counting {
  encoding: Encoding
  /** What ends a line besides `\n`. */
  breaks: 'none' | 'cr' | 'cr and separators'
  /** A BOM is the first column of the first line. */
  countsBom: boolean
}

/** The offset in UTF-16 units of a line and column, both from 0. It is `NOWHERE` past a line's end or inside a character. */
export type Locator = (line: number, column: number) => number

export const NOWHERE = -1

const BREAKS = { cr: /\r\n?|\n/g, 'cr and separators': /\r\n?|[\n\u2028\u2029]/g }

/** Only `\n` ends a line and a BOM is a column, as in the answers format. */
export function plainCounting(encoding: Encoding): Counting {
  return { encoding, breaks: 'none', countsBom: true }
}

/** Without a BOM or a rare line ending, programs can differ only in their encoding. */
export function isPlain(text: string): boolean {
  if (text.startsWith('\uFEFF') || text.includes('\u2028') || text.includes('\u2029')) return false
  return !text.includes('\r') || !/\r(?!\n)/.test(text)
}

/** Where each line starts, and last, one past the end of the text. */
export function lineStarts(text: string, breaks: Counting['breaks'] = 'none'): Int32Array {
  const starts = [0]
  if (breaks === 'none') for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) starts.push(at + 1)
  else for (const match of text.matchAll(BREAKS[breaks])) starts.push(match.index + match[0].length)
  starts.push(text.length + 1)
  return new Int32Array(starts)
}

/** `plainLines` is `lineStarts(text)`, where the caller has it already. */
export function locator(text: string, { encoding, breaks, countsBom }: Counting, plainLines?: Int32Array): Locator {
  const starts = plainLines && breaks === 'none' ? plainLines.slice() : lineStarts(text, breaks)
  if (!countsBom && text.startsWith('\uFEFF')) starts[0] = 1
  const isOneUnitEach = encoding === 'utf-8' ? Buffer.byteLength(text) === text.length : !/[\uD800-\uDBFF]/.test(text)
  if (isOneUnitEach) return unitLocator(starts)
  // Tables over the whole text, since walking a minified line for each of its names would be quadratic.
  const offsets = new Int32Array((encoding === 'utf-8' ? Buffer.byteLength(text) : text.length) + 1).fill(NOWHERE)
  let line = 0
  let unit = 0
  for (let offset = 0; offset <= text.length; ) {
    if (starts[line] === offset) starts[line++] = unit
    offsets[unit] = offset
    const point = text.codePointAt(offset) ?? 0
    offset += point > 0xffff ? 2 : 1
    unit += unitsOf(point, encoding)
  }
  starts[line] = unit
  const unitAt = unitLocator(starts)
  return (line, column) => offsets[unitAt(line, column)] ?? NOWHERE
}

/** For columns in the same units as `starts`. */
export function unitLocator(starts: Int32Array): Locator {
  return (line, column) => {
    if (line < 0 || column < 0 || line + 1 >= starts.length) return NOWHERE
    const unit = (starts[line] as number) + column
    return unit < (starts[line + 1] as number) ? unit : NOWHERE
  }
}

/** The line, from 0, that holds an offset. */
export function lineAt(starts: Int32Array, offset: number): number {
  let low = 0
  for (let high = starts.length - 1; high - low > 1; ) {
    const middle = (low + high) >> 1
    if ((starts[middle] as number) <= offset) low = middle
    else high = middle
  }
  return low
}

function unitsOf(point: number, encoding: Encoding): number {
  if (encoding === 'utf-8') return point < 0x80 ? 1 : point < 0x800 ? 2 : point <= 0xffff ? 3 : 4
  return encoding === 'utf-16' && point > 0xffff ? 2 : 1
}

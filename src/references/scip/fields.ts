import { LIMITS, mebibytes } from '../../system/limits.js'
import { Cursor, DELIMITED, Malformed } from './wire.js'

/** The stream ended inside a field. */
export class CutShort extends Error {}

/** A tag and a length, or a tag and a number. */
const LONGEST_HEADER = 20

/**
 * The length-delimited fields of a message that may be larger than memory. Each lasts until the next.
 * Nothing is allocated for a length until that many bytes have arrived.
 */
export async function* fieldsOf(stream: AsyncIterable<Buffer>): AsyncGenerator<{ tag: number; bytes: Buffer }> {
  const chunks = stream[Symbol.asyncIterator]()
  let held: Buffer = Buffer.alloc(0)
  let spare: Buffer | undefined
  // Only a field that lies across chunks is copied. What follows it in the last chunk waits in `spare`.
  const fill = async (wanted: number) => {
    const parts = [Buffer.from(held)]
    for (let size = held.length; size < wanted; ) {
      const chunk: Buffer | undefined = spare ?? (await chunks.next()).value
      if (!chunk) break
      spare = undefined
      if (size === 0 && chunk.length >= wanted) {
        held = chunk
        return
      }
      if (chunk.length > wanted - size) spare = chunk.subarray(wanted - size)
      parts.push(Buffer.from(chunk.subarray(0, wanted - size)))
      size += chunk.length
    }
    held = Buffer.concat(parts)
  }
  try {
    for (;;) {
      if (held.length < LONGEST_HEADER) await fill(LONGEST_HEADER)
      if (held.length === 0) return
      const { tag, start, end } = header(held)
      if (held.length < end) await fill(end)
      if (held.length < end) throw new CutShort(`${end - held.length} of the ${end - start} bytes of its last part are missing`)
      const bytes = held.subarray(start, end)
      held = held.subarray(end)
      yield { tag, bytes }
    }
  } finally {
    await chunks.return?.()
  }
}

function header(bytes: Buffer): { tag: number; start: number; end: number } {
  const cursor = new Cursor(bytes)
  let tag: number
  let length = 0
  try {
    tag = cursor.int(bytes.length)
    if ((tag & 7) === DELIMITED && tag >> 3 > 0) length = cursor.int(bytes.length) >>> 0
    else cursor.skip(tag, bytes.length)
  } catch (error) {
    throw cursor.at >= bytes.length && bytes.length < LONGEST_HEADER ? new CutShort('it ends where a part begins') : error
  }
  if (length > LIMITS.outputBytes) {
    throw new Malformed(`one part claims ${mebibytes(length)}, and the limit for a document is ${mebibytes(LIMITS.outputBytes)}`)
  }
  return { tag, start: cursor.at, end: cursor.at + length }
}

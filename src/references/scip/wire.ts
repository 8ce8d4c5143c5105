/** Bytes that are not protobuf. Whoever knows the file's name turns this into a RecallError. */
export class Malformed extends Error {}

const VARINT = 0
const FIXED_64 = 1
export const DELIMITED = 2
const FIXED_32 = 5

/**
 * Reads protobuf fields in place. A generated decoder makes an object and a string for every occurrence, which is
 * most of the cost of an index, and accepts a message that ends early.
 */
export class Cursor {
  at = 0
  readonly view: DataView

  constructor(readonly bytes: Buffer) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  }

  /** A varint's low 32 bits, signed. */
  int(end: number): number {
    const { bytes, at } = this
    const first = bytes[at] as number
    if (at >= end || first >= 0x80) return this.longInt(end)
    this.at = at + 1
    return first
  }

  // Apart, so that `int` is small enough to be inlined everywhere.
  private longInt(end: number): number {
    let value = 0
    for (let shift = 0; shift < 70 && this.at < end; shift += 7) {
      const byte = this.bytes[this.at++] as number
      if (shift < 32) value |= (byte & 0x7f) << shift
      if (byte < 0x80) return value
    }
    throw new Malformed('a number has no end')
  }

  /** Reads a length, and returns where the field ends. */
  fieldEnd(end: number): number {
    const length = this.int(end)
    if (length < 0 || length > end - this.at) throw new Malformed('a field is longer than the message that holds it')
    return this.at + length
  }

  text(end: number): string {
    const stop = this.fieldEnd(end)
    const text = this.bytes.toString('utf8', this.at, stop)
    this.at = stop
    return text
  }

  /** Passes over the value of a field whose tag has been read. */
  skip(tag: number, end: number): void {
    const type = tag & 7
    if (tag >> 3 <= 0) throw new Malformed('a field has no number')
    if (type === VARINT) this.int(end)
    else if (type === DELIMITED) this.at = this.fieldEnd(end)
    else if (type === FIXED_64) this.at += 8
    else if (type === FIXED_32) this.at += 4
    else throw new Malformed(`a field has the unknown wire type ${type}`)
    if (this.at > end) throw new Malformed('a field is longer than the message that holds it')
  }
}

export function numberTag(field: number): number {
  return (field << 3) | VARINT
}

export function bytesTag(field: number): number {
  return (field << 3) | DELIMITED
}

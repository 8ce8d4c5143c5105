import type { Cursor } from './wire.js'

/** The number of every document-local symbol, and of the empty one. */
export const LOCAL = 0

const SLOT = 4
const HASH = 1
const START = 2
const LENGTH = 3
const LOCAL_PREFIX = Buffer.from('local ')

/** Numbers symbols by their bytes. An index names each symbol many times, and scoring needs only equality. */
export class SymbolTable {
  /** One more than the highest number. */
  size = 1
  private bytes = Buffer.alloc(1 << 16)
  private view = new DataView(this.bytes.buffer)
  /** Symbol `n` lies between `ends[n - 1]` and `ends[n]`. */
  private readonly ends = [0]
  /** An open-addressed table. A slot holds all that a comparison needs, so that a look-up touches little memory. */
  private slots = new Int32Array(SLOT << 10)

  /** The number of the symbol that lies between the cursor and `end`. */
  intern({ bytes, view, at: start }: Cursor, end: number): number {
    if (start === end || isLocal(bytes, start, end)) return LOCAL
    const hash = hashOf(view, start, end)
    const { slots } = this
    const mask = slots.length - SLOT
    for (let slot = hash & mask; ; slot = (slot + SLOT) & mask) {
      const symbol = slots[slot] as number
      if (symbol === 0) return this.add(bytes, start, end, hash, slot)
      const isAlike = slots[slot + HASH] === hash && slots[slot + LENGTH] === end - start
      if (isAlike && equal(view, start, end, this.view, (slots[slot + START] as number) >>> 0)) return symbol
    }
  }

  text(symbol: number): string {
    return this.bytes.toString('utf8', this.ends[symbol - 1] ?? 0, this.ends[symbol])
  }

  bytesOf(symbol: number): Uint8Array {
    const start = this.ends[symbol - 1] ?? 0
    return new Uint8Array(this.bytes.buffer, start, (this.ends[symbol] as number) - start)
  }

  private add(from: Buffer, start: number, end: number, hash: number, slot: number): number {
    const used = this.ends[this.size - 1] as number
    const length = end - start
    if (used + length > this.bytes.length) {
      const larger = Buffer.alloc(2 * (used + length))
      this.bytes.copy(larger, 0, 0, used)
      this.bytes = larger
      this.view = new DataView(larger.buffer)
    }
    this.bytes.set(new Uint8Array(from.buffer, from.byteOffset + start, length), used)
    this.ends.push(used + length)
    this.slots[slot] = this.size++
    this.slots[slot + HASH] = hash
    this.slots[slot + START] = used
    this.slots[slot + LENGTH] = length
    if (2 * SLOT * this.size > this.slots.length) this.spread()
    return this.size - 1
  }

  private spread(): void {
    const old = this.slots
    this.slots = new Int32Array(2 * old.length)
    const mask = this.slots.length - SLOT
    for (let from = 0; from < old.length; from += SLOT) {
      if (old[from] === 0) continue
      let slot = (old[from + HASH] as number) & mask
      while (this.slots[slot] !== 0) slot = (slot + SLOT) & mask
      for (let part = 0; part < SLOT; part++) this.slots[slot + part] = old[from + part] as number
    }
  }
}

function equal(view: DataView, start: number, end: number, other: DataView, otherStart: number): boolean {
  const shift = otherStart - start
  if (end - start < 8) {
    for (let at = start; at < end; at++) if (view.getUint8(at) !== other.getUint8(at + shift)) return false
    return true
  }
  let differences = 0
  for (let next = start; next < end; next += 8) {
    // The last step overlaps the one before it.
    const at = Math.min(next, end - 8)
    differences |= view.getInt32(at, true) ^ other.getInt32(at + shift, true)
    differences |= view.getInt32(at + 4, true) ^ other.getInt32(at + shift + 4, true)
  }
  return differences === 0
}

function isLocal(bytes: Buffer, start: number, end: number): boolean {
  if (end - start < LOCAL_PREFIX.length) return false
  for (let at = 0; at < LOCAL_PREFIX.length; at++) if (bytes[start + at] !== LOCAL_PREFIX[at]) return false
  return true
}

function hashOf(view: DataView, start: number, end: number): number {
  let hash = end - start
  if (end - start < 8) {
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ view.getUint8(at), 0x9e3779b1)
  } else {
    for (let next = start; next < end; next += 8) {
      const at = Math.min(next, end - 8)
      hash = Math.imul(hash ^ view.getInt32(at, true), 0x9e3779b1) ^ Math.imul(view.getInt32(at + 4, true), 0x85ebca6b)
      hash ^= hash >>> 15
    }
  }
  hash = Math.imul(hash, 0x85ebca6b)
  return hash ^ (hash >>> 16)
}

import type { Cursor } from './wire.js'

/** The number of every document-local symbol, and of the empty one. */
export const LOCAL = 0

const LOCAL_PREFIX = Buffer.from('local ')

/** Numbers symbols by their bytes. An index names each symbol many times, and scoring needs only equality. */
export class SymbolTable {
  /** One more than the highest number. */
  size = 1
  private bytes = Buffer.alloc(1 << 16)
  private view = new DataView(this.bytes.buffer)
  /** Symbol `n` lies between `ends[n - 1]` and `ends[n]`. */
  private readonly ends = [0]
  private readonly hashes = [0]
  private slots = new Int32Array(1 << 10)

  /** The number of the symbol that lies between the cursor and `end`. */
  intern({ bytes, view, at: start }: Cursor, end: number): number {
    if (start === end || isLocal(bytes, start, end)) return LOCAL
    const hash = hashOf(view, start, end)
    const mask = this.slots.length - 1
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      const symbol = this.slots[slot] as number
      if (symbol === 0) return this.add(bytes.subarray(start, end), hash, slot)
      if (this.hashes[symbol] === hash && this.equals(symbol, view, start, end)) return symbol
    }
  }

  text(symbol: number): string {
    return this.bytes.toString('utf8', this.ends[symbol - 1] ?? 0, this.ends[symbol])
  }

  private equals(symbol: number, view: DataView, start: number, end: number): boolean {
    let own = this.ends[symbol - 1] as number
    if ((this.ends[symbol] as number) - own !== end - start) return false
    let at = start
    for (; at + 4 <= end; at += 4, own += 4) if (view.getInt32(at, true) !== this.view.getInt32(own, true)) return false
    for (; at < end; at++, own++) if (view.getUint8(at) !== this.view.getUint8(own)) return false
    return true
  }

  private add(symbol: Buffer, hash: number, slot: number): number {
    const used = this.ends[this.size - 1] as number
    if (used + symbol.length > this.bytes.length) {
      const larger = Buffer.alloc(2 * (used + symbol.length))
      this.bytes.copy(larger, 0, 0, used)
      this.bytes = larger
      this.view = new DataView(larger.buffer)
    }
    this.bytes.set(symbol, used)
    this.ends.push(used + symbol.length)
    this.hashes.push(hash)
    this.slots[slot] = this.size++
    if (2 * this.size > this.slots.length) this.spread()
    return this.size - 1
  }

  private spread(): void {
    this.slots = new Int32Array(4 * this.slots.length)
    const mask = this.slots.length - 1
    for (let symbol = 1; symbol < this.size; symbol++) {
      let slot = (this.hashes[symbol] as number) & mask
      while (this.slots[slot] !== 0) slot = (slot + 1) & mask
      this.slots[slot] = symbol
    }
  }
}

function isLocal(bytes: Buffer, start: number, end: number): boolean {
  if (end - start < LOCAL_PREFIX.length) return false
  for (let at = 0; at < LOCAL_PREFIX.length; at++) if (bytes[start + at] !== LOCAL_PREFIX[at]) return false
  return true
}

function hashOf(view: DataView, start: number, end: number): number {
  let hash = end - start
  let at = start
  for (; at + 4 <= end; at += 4) {
    hash = Math.imul(hash ^ view.getInt32(at, true), 0x9e3779b1)
    hash ^= hash >>> 15
  }
  for (; at < end; at++) hash = Math.imul(hash ^ view.getUint8(at), 0x9e3779b1)
  return (hash ^ (hash >>> 16)) & 0x3fffffff
}

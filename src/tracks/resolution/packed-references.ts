// A file's references are numbers in a Float64Array: no object for each, and a native sort puts them in source order.
// From the high bits down: the offset (25 bits), the symbol (27), and whether the rules ignore the position (1).
const OFFSET = 2 ** 28

export function packReference(offset: number, symbol: number, isIgnored: boolean): number {
  return offset * OFFSET + symbol * 2 + (isIgnored ? 1 : 0)
}

export function offsetIn(reference: number): number {
  return (reference / OFFSET) | 0
}

export function symbolIn(reference: number): number {
  return (reference - offsetIn(reference) * OFFSET) >> 1
}

export function isIgnored(reference: number): boolean {
  return ((reference - offsetIn(reference) * OFFSET) & 1) === 1
}

/** Sorted, and each once. It reorders `references`. */
export function distinct(references: Float64Array): Float64Array {
  let isSorted = true
  for (let at = 1; at < references.length && isSorted; at++)
    isSorted = (references[at - 1] as number) <= (references[at] as number)
  if (!isSorted) references.sort()
  let kept = 0
  for (let at = 0; at < references.length; at++) {
    if (kept === 0 || references[at] !== references[kept - 1]) references[kept++] = references[at] as number
  }
  return references.subarray(0, kept)
}

import { createHash, hash } from 'node:crypto'
import { closeSync, openSync, readSync } from 'node:fs'

export function sha256(content: string | Uint8Array): string {
  return hash('sha256', content)
}

let piece: Buffer | undefined

/** Read in pieces, since a cached index can be larger than a buffer. */
export function sha256OfFile(path: string): string {
  piece ??= Buffer.allocUnsafe(256 * 1024)
  const running = createHash('sha256')
  const descriptor = openSync(path, 'r')
  try {
    for (let size = readSync(descriptor, piece); size > 0; size = readSync(descriptor, piece))
      running.update(piece.subarray(0, size))
  } finally {
    closeSync(descriptor)
  }
  return running.digest('hex')
}

/** A short name for a list of parts, as used for versions and cache keys. */
export function digest(parts: readonly unknown[], length = 12): string {
  return sha256(JSON.stringify(parts)).slice(0, length)
}

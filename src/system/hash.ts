import { createHash } from 'node:crypto'

export function sha256(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex')
}

/** A short name for a list of parts, as used for versions and cache keys. */
export function digest(parts: readonly unknown[], length = 12): string {
  return sha256(JSON.stringify(parts)).slice(0, length)
}

import type { FloorSet, Floors } from './floors.js'
import type { Known } from './known.js'

/** By section, the known findings. */
export type Ledger = Map<string, Known>

/** By section, the hash of each path. */
export type FileHashes = Map<string, Record<string, string>>

/** What a suite's three files in the floors folder hold. */
export interface Recorded {
  floors: Floors
  ledger: Ledger
  hashes: FileHashes
}

/** The same, as it was read. */
export interface Stored extends Recorded {
  /** The floors file, as messages show it. */
  file: string
  /** Undefined if there is no such file. */
  text: string | undefined
  /** `file:line:column` of a value, or of the nearest one around it. */
  placeOf(path: readonly PropertyKey[]): string
}

/** A ledger's section: one population on the reference version that a set was recorded on. */
export function ledgerSection({ reference, recordedOn, profile }: FloorSet, population: string): string {
  return spellSection([reference, recordedOn ?? '', ...(profile ? [profile] : []), population])
}

/** A section of file hashes: one version of one source. */
export function hashesSection(source: string, version: string): string {
  return spellSection([source, version])
}

export function spellSection(parts: string[]): string {
  return `[${parts.map((part) => JSON.stringify(part)).join(', ')}]`
}

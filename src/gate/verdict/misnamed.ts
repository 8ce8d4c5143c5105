import { RecallError } from '../../model/errors.js'
import type { FloorSet } from '../../model/floors.js'
import { ledgerSection, type Stored } from '../../model/stored.js'

/**
 * A slip in a set's `reference` would switch its floors off. A set that a run recorded under another name, such as
 * apple-clang, has a ledger under that name, and is only for other machines.
 */
export function refuseMisnamedSet(stored: Stored, name: string): void {
  const { sets } = stored.floors
  const hasOwnSet = sets.some(({ reference }) => reference === name)
  const wasRecorded = (set: FloorSet) => Object.keys(set.populations).some((each) => stored.ledger.has(ledgerSection(set, each)))
  const isMisnamed = (set: FloorSet) => set.reference.trim().toLowerCase() === name.toLowerCase() || !hasOwnSet
  const index = sets.findIndex((set) => set.reference !== name && isMisnamed(set) && !wasRecorded(set))
  if (index === -1) return
  throw new RecallError(
    `${stored.placeOf(['sets', index, 'reference'])}: these floors are for the reference ${JSON.stringify(sets[index]?.reference)}, and so hold nothing. Write ${JSON.stringify(name)}, which is this suite's, or add a set for it.`,
  )
}

import { isDeepStrictEqual } from 'node:util'
import { countOf, parseFindingKey } from '../model/finding.js'
import type { FloorSet } from '../model/floors.js'
import { excessOf } from '../model/known.js'
import { own } from '../model/order.js'
import type { Change } from '../model/report.js'
import { ledgerSection, type Recorded } from '../model/stored.js'
import { populationsIn } from '../verdict/gaps.js'
import { carriedOver, nearestSuccessors, type Successors, turnoverOf } from '../verdict/successors.js'
import { basisChanges, type Loosening, looseningsOf, newReason } from './loosenings.js'
import { retiredKey } from './retired.js'
import { freshStarts, governingPairs, type SetPair } from './set-pairs.js'

export type AddedLine = ReturnType<typeof parseFindingKey> & { population: string; count: number }

export interface Audit {
  /** How many floors the older side has. */
  compared: number
  loosened: Loosening[]
  changes: Change[]
  added: AddedLine[]
  /** The populations that were held to the floors of one that is gone. */
  successors: Successors
  /** Why `accept` took a population's losses along with a new corpus. */
  lossReasons: { population: string; reason: string }[]
}

/** Compares a suite's floors and ledger with an older state of them. */
export function audit(older: Recorded, now: Recorded): Audit {
  const populations = populationsIn(now.floors.sets)
  const successors = nearestSuccessors(turnoverOf(older.floors, populations), (old, name) =>
    distance(carriedOver(older, new Map([[old, name]])), now, name),
  )
  const base = carriedOver(older, successors)
  const changes = governingPairs(base.floors, now.floors).flatMap(basisChanges)
  const lossReasons = populations.flatMap((population) => {
    const reason = newReason({ base, now }, retiredKey.losses(population))
    return reason ? { population, reason } : []
  })
  return {
    compared: base.floors.sets.flatMap(metricsIn).length,
    loosened: looseningsOf(base, now),
    changes: changes.filter((change, index) => changes.findIndex((other) => isDeepStrictEqual(other, change)) === index),
    added: addedLines(base, now),
    successors,
    lossReasons,
  }
}

/** Whether the floors of a new suite may be those of one that is gone: they share a reference, a metric and a source. */
export function mayReplace(gone: Recorded, added: Recorded): boolean {
  const isAlike = (old: FloorSet, set: FloorSet) => {
    if (old.reference !== set.reference || !metricsIn(old).some((id) => metricsIn(set).includes(id))) return false
    // Floors that were typed do not name their sources.
    if (!old.corpus) return true
    const versions = Object.values(set.corpus ?? {})
    return Object.entries(old.corpus).some(([source, version]) => own(set.corpus, source) || versions.includes(version))
  }
  return gone.floors.sets.some((old) => added.floors.sets.some((set) => isAlike(old, set)))
}

function metricsIn({ populations }: FloorSet): string[] {
  return Object.values(populations).flatMap(Object.keys)
}

/** How unlike one population is on the two sides, in ledger lines and loosened floors. */
function distance(base: Recorded, now: Recorded, population: string): number {
  const differences = [...addedLines(base, now), ...addedLines(now, base), ...looseningsOf(base, now)]
  return countOf(differences.filter((each) => each.population === population).map((each) => ('count' in each ? each : {})))
}

// A version that no set covered starts afresh and may take a loss in, so its lines are shown against the newest set before it.
function addedLines(base: Recorded, now: Recorded): AddedLine[] {
  const governing = governingPairs(base.floors, now.floors)
  const lines: AddedLine[] = []
  for (const [before, after] of [...governing, ...freshStarts(base.floors, now.floors)]) {
    for (const population of Object.keys(after.populations)) {
      const known = base.ledger.get(ledgerSection(before, population))
      if (!known) continue
      for (const [key, count] of excessOf(now.ledger.get(ledgerSection(after, population)), known))
        lines.push({ ...parseFindingKey(key), population, count })
    }
  }
  return [...lines, ...governing.flatMap(newlyRejected)]
}

// A file on this list is excused from the ledger, so adding one is as good as adding lines.
function newlyRejected([before, after]: SetPair): AddedLine[] {
  if (!before.corpus) return []
  return Object.entries(after.rejected ?? {}).flatMap(([source, files]) =>
    files
      .filter((file) => !own(before.rejected, source)?.includes(file))
      .map((file) => ({ source, file, what: 'rejected file', name: '', population: '', count: 1 })),
  )
}

import { isDeepStrictEqual } from 'node:util'
import { countOf } from '../../model/finding.js'
import type { FloorSet } from '../../model/floors.js'
import { own } from '../../model/order.js'
import type { Change } from '../../model/report.js'
import type { Recorded } from '../../model/stored.js'
import { type Difference, differenceOf } from '../compare/difference.js'
import { populationsIn } from '../verdict/gaps.js'
import { recordedBaseline } from '../verdict/recorded-baseline.js'
import { carriedOver, nearestSuccessors, type Successors, turnoverOf } from '../verdict/successors.js'
import { basisChanges, type Loosening, looseningsOf, newReason } from './loosenings.js'
import { retiredKey } from './retired.js'
import { governingPairs, type SetPair } from './set-pairs.js'

export interface Audit {
  /** How many floors the older side has. */
  compared: number
  loosened: Loosening[]
  changes: Change[]
  /** For each population that both sides have. */
  differences: Difference[]
  /** The files that were added to a set's `rejected`. That excuses them from the ledger, as added lines would. */
  rejected: { source: string; file: string }[]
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
    changes: distinct(changes),
    differences: differencesOf(base, now),
    rejected: governingPairs(base.floors, now.floors).flatMap(newlyRejected),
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
  const isOwn = (each: { population?: string }) => each.population === population
  const lines = differencesOf(base, now).flatMap((each) => (isOwn(each) ? [...each.gained, ...each.lost] : []))
  return countOf(lines) + looseningsOf(base, now).filter(isOwn).length
}

function differencesOf(base: Recorded, now: Recorded): Difference[] {
  const differences = governingPairs(base.floors, now.floors).flatMap(([before, after]) =>
    Object.keys(after.populations)
      .filter((population) => own(before.populations, population))
      .map((population) =>
        differenceOf(population, recordedBaseline(base, before, population), recordedBaseline(now, after, population)),
      ),
  )
  // The sets for several versions mostly move alike.
  return distinct(differences)
}

function newlyRejected([before, after]: SetPair): Audit['rejected'] {
  if (!before.corpus) return []
  return Object.entries(after.rejected ?? {}).flatMap(([source, files]) =>
    files.filter((file) => !own(before.rejected, source)?.includes(file)).map((file) => ({ source, file })),
  )
}

function distinct<Item>(items: readonly Item[]): Item[] {
  return items.filter((item, index) => items.findIndex((other) => isDeepStrictEqual(other, item)) === index)
}

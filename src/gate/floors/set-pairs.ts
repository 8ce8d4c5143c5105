import minVersion from 'semver/ranges/min-version.js'
import type { FloorSet, Floors } from '../../model/floors.js'
import { matchSet, nearestSet } from '../verdict/versions.js'

export type SetPair = [before: FloorSet, after: FloorSet]

/** A narrower set can undercut a wider one, so this asks which set governs each version that either side names. */
export function governingPairs(base: Floors, now: Floors): SetPair[] {
  const pairs: SetPair[] = []
  for (const set of [...base.sets, ...now.sets]) {
    for (const version of versionsNamedBy(set)) {
      const key = { reference: { name: set.reference, version }, profile: set.profile }
      const [before, after] = [matchSet(base.sets, key) ?? nearestSet(base.sets, key), matchSet(now.sets, key)]
      if (before && after && !pairs.some(([a, b]) => a === before && b === after)) pairs.push([before, after])
    }
  }
  return pairs
}

function versionsNamedBy({ versions, recordedOn }: FloorSet): string[] {
  const lowest = versions.split('||').map((range) => minVersion(range)?.version)
  return [...lowest, recordedOn].filter((version) => version !== undefined)
}

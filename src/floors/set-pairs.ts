import minVersion from 'semver/ranges/min-version.js'
import type { FloorSet, Floors } from '../model/floors.js'
import { matchSet } from '../verdict/versions.js'

export type SetPair = [before: FloorSet, after: FloorSet]

/** A narrower set can undercut a wider one, so this asks which set governs each version that either side names. */
export function governingPairs(base: Floors, now: Floors): SetPair[] {
  const pairs: SetPair[] = []
  for (const set of [...base.sets, ...now.sets]) {
    for (const version of versionsNamedBy(set)) {
      const key = { reference: { name: set.reference, version }, profile: set.profile }
      const [before, after] = [matchSet(base.sets, key), matchSet(now.sets, key)]
      if (before && after && !pairs.some(([a, b]) => a === before && b === after)) pairs.push([before, after])
    }
  }
  return pairs
}

/** Each set for a version that no set covered, after the newest set that there was for its reference. */
export function freshStarts(base: Floors, now: Floors): SetPair[] {
  return now.sets.flatMap((set): SetPair[] => {
    const { reference: name, recordedOn: version, profile } = set
    if (!version || matchSet(base.sets, { reference: { name, version }, profile })) return []
    const [newest] = base.sets
      .filter((other) => other.reference === name && other.profile === profile && other.recordedOn)
      .sort((a, b) => (b.recordedOn ?? '').localeCompare(a.recordedOn ?? '', 'en', { numeric: true }))
    return newest ? [[newest, set]] : []
  })
}

function versionsNamedBy({ versions, recordedOn }: FloorSet): string[] {
  const lowest = versions.split('||').map((range) => minVersion(range)?.version)
  return [...lowest, recordedOn].filter((version) => version !== undefined)
}

import compare from 'semver/functions/compare.js'
import satisfies from 'semver/functions/satisfies.js'
import subset from 'semver/ranges/subset.js'
import { RecallError } from '../../model/errors.js'
import type { FloorSet } from '../../model/floors.js'

export interface SetKey {
  reference: { name: string; version: string }
  profile?: string | undefined
}

/** The narrowest set that covers a reference's version. One for this very profile comes before one for all. */
export function matchSet(sets: readonly FloorSet[], { reference, profile }: SetKey): FloorSet | undefined {
  const version = versionParts(reference.version).join('.')
  const covering = sets.filter((set) => set.reference === reference.name && satisfies(version, set.versions))
  const exact = covering.filter((set) => set.profile === profile)
  const candidates = exact.length > 0 ? exact : covering.filter((set) => set.profile === undefined)
  const narrowest = candidates.filter((set) => candidates.every((other) => subset(set.versions, other.versions)))
  if (narrowest.length === 1 || candidates.length === 0) return narrowest[0]
  const ranges = candidates.map(({ versions }) => JSON.stringify(versions)).join(' and ')
  throw new RecallError(
    `The floors for ${ranges} all cover ${reference.name} ${reference.version}, and none is the narrowest. Merge them, or narrow one.`,
  )
}

/** Where no set covers a version: the one that was recorded last before it, or else first after it. */
export function nearestSet(sets: readonly FloorSet[], { reference, profile }: SetKey): FloorSet | undefined {
  const order = (a = '', b = '') => compare(versionParts(a).join('.'), versionParts(b).join('.'))
  const recorded = sets
    .filter((set) => set.reference === reference.name && set.profile === profile && set.recordedOn && set.corpus)
    .sort((a, b) => order(a.recordedOn, b.recordedOn))
  return recorded.findLast(({ recordedOn }) => order(recordedOn, reference.version) <= 0) ?? recorded[0]
}

/** Major, minor and patch of a version as a tool prints it: 3.14.0rc1, v2, 2026.01. */
function versionParts(version: string): [number, number, number] {
  const [, major = 0, minor = 0, patch = 0] = /^v?(\d{1,15})(?:\.(\d{1,15}))?(?:\.(\d{1,15}))?/.exec(version) ?? []
  return [Number(major), Number(minor), Number(patch)]
}

export function versionPrefix(version: string, parts: 1 | 2 | 3): string {
  return versionParts(version).slice(0, parts).join('.')
}

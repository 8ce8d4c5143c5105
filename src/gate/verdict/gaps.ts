import type { FloorSet, Floors } from '../../model/floors.js'

/** Something that has floors and did not run. No test can fail for it, since its tests are gone too. */
export type Gap = { code: 'no suite' | 'other profile' } | { code: 'not run' | 'no population'; population: string }

/** What a run knows of a suite that it collected. */
export interface SuiteInRun {
  profiles?: string[] | undefined
  /** Those that it declares. */
  populations: string[]
  /** Those of which a test ran. */
  ran: string[]
  /** The set for this machine's reference, if any population was measured. */
  set: FloorSet | undefined
}

export function gapsOf(floors: Floors, suite: SuiteInRun | undefined, profile: string): Gap[] {
  const sets = floors.sets.filter((set) => (set.profile ?? profile) === profile)
  const isWanted = floors.profiles?.includes(profile) ?? true
  if (sets.length === 0 || !isWanted) return []
  if (!suite) return [{ code: 'no suite' }]
  if (suite.profiles && !suite.profiles.includes(profile)) return [{ code: 'other profile' }]
  return populationsIn(suite.set ? [suite.set] : sets)
    .filter((population) => !suite.ran.includes(population))
    .map((population) => ({ code: suite.populations.includes(population) ? 'not run' : 'no population', population }))
}

export function populationsIn(sets: readonly FloorSet[]): string[] {
  return [...new Set(sets.flatMap((set) => Object.keys(set.populations)))]
}

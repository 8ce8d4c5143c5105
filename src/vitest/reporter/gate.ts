import type { Standing } from '../../floors/standing.js'
import { flooredSuites, readStored, type Stored } from '../../floors/store.js'
import { checksOf } from '../../floors/verdict.js'
import { messageOf } from '../../model/errors.js'
import { groupBy } from '../../model/order.js'
import { shownPath } from '../../system/paths.js'
import { isInProfile } from '../../tracks/track.js'
import { armsFailures } from '../arms-judge.js'
import { endingOf } from '../checks.js'
import type { Settings } from '../settings.js'
import type { SuiteRun } from './collect.js'
import type { Extent } from './completeness.js'

/** A suite with its floors, as the reporter has it. */
export interface Assessed extends SuiteRun {
  stored: Stored | undefined
  standings: Standing[]
}

export function duplicateIds(suites: readonly SuiteRun[], { root }: Settings): string[] {
  return [...groupBy(suites, ({ identity }) => identity.suite)]
    .filter(([, same]) => same.length > 1)
    .map(
      ([id, same]) =>
        `Two suites have the id ${id}, so they would share floors: in ${same.map(({ module }) => shownPath(root, module.moduleId)).join(' and ')}. Rename one.`,
    )
}

/** What has floors in this profile and did not run. No test can fail for it, since its tests are gone too. */
export function gaps(suites: readonly Assessed[], extent: Extent, settings: Settings): string[] {
  // Their suites would only be listed again, as deleted.
  if (extent.missingFiles.length > 0)
    return extent.missingFiles.map((file) => `${file} is in no shard's report. Merge the blob reports of all shards.`)
  const floored = flooredSuites(settings).flatMap((id) => {
    const suite = suites.find(({ identity }) => identity.suite === id)
    try {
      return suiteGaps(id, suite?.stored ?? readStored(settings, id), suite, settings.profile)
    } catch (error) {
      return messageOf(error)
    }
  })
  const nothing = suites.every(({ results }) => results.size === 0) && floored.length === 0
  return nothing
    ? [`No recall suite ran in the profile ${settings.profile}. Check the profile's name, and the plugin's \`include\`.`]
    : floored
}

function suiteGaps(id: string, { floors, file }: Stored, suite: Assessed | undefined, profile: string): string[] {
  const sets = floors.sets.filter((set) => (set.profile ?? profile) === profile)
  if (sets.length === 0 || !isInProfile(floors, profile)) return []
  const accept = `npx vitest-recall accept ${id} --reason "…"`
  if (!suite)
    return [
      `${file} has floors, but no suite ${id} ran. If it was renamed, rename its floors and ledger; if it is gone for good, run: ${accept}`,
    ]
  const { identity, results, standings } = suite
  if (!isInProfile(identity, profile)) {
    return [
      `${file} has floors for the profile ${profile}, but the suite is only in ${identity.profiles?.join(', ')}. If that is intended, run there: ${accept}`,
    ]
  }
  const inForce = standings[0]?.set ? [standings[0].set] : sets
  return [...new Set(inForce.flatMap((set) => Object.keys(set.populations)))]
    .filter((population) => !results.has(population))
    .map((population) =>
      identity.populations.includes(population)
        ? `${id} > ${population} has floors, but none of its tests ran. Remove the .skip or .only, or write a test for it.`
        : `${file} has floors for the population ${population}, which the suite does not have. If it is gone for good, run: ${accept}`,
    )
}

/** Failures that no test reported: literal tests may leave a floor out, and `.skip` may silence one. */
export function unreported(suites: readonly Assessed[]): string[] {
  return suites.flatMap(({ identity, standings, results, tests }) => {
    const belowFloors = standings.flatMap((standing) =>
      checksOf(standing).map((check) => ({
        population: standing.measurement.population,
        check,
        ending: endingOf(standing, check, identity, false),
      })),
    )
    const belowPrevious = [...results].flatMap(([population, result]) =>
      'measurements' in result ? armsFailures(result.measurements).map((each) => ({ population, ...each })) : [],
    )
    const hasFailed = (population: string) =>
      tests.some(({ meta, result }) => meta.recall?.population === population && result?.state === 'fail')
    return [...belowFloors, ...belowPrevious].flatMap(({ population, check, ending }) =>
      ending.status === 'failed' && !hasFailed(population)
        ? `${identity.suite} > ${population} > ${check} fails, and no test says so:\n${ending.message}`
        : [],
    )
  })
}

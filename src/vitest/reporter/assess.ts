import { standingOf } from '../../floors/standing.js'
import { readStored } from '../../floors/store.js'
import { isRecallError } from '../../model/errors.js'
import type { NotMeasured, Report } from '../../model/report.js'
import { languageIds, WITHOUT_ADAPTER } from '../../references/catalog.js'
import { buildReport } from '../../report/build.js'
import { readReport } from '../../report/files.js'
import { packageVersion } from '../../system/package-version.js'
import { isInProfile } from '../../tracks/track.js'
import type { Settings } from '../settings.js'
import { measurementsOf, type SuiteRun } from './collect.js'
import type { Assessed } from './gate.js'

/** Holds a suite's measurements to its floors. Floors that cannot be read go to `onProblem`. */
export function assess(suite: SuiteRun, settings: Settings, onProblem: (message: string) => void): Assessed {
  // An arm is held to the other arm, not to floors.
  const measurements = measurementsOf(suite).filter(({ arm }) => !arm)
  if (measurements.length === 0) return { ...suite, stored: undefined, standings: [] }
  try {
    const stored = readStored(settings, suite.identity.suite)
    return { ...suite, stored, standings: measurements.map((measurement) => standingOf(measurement, stored)) }
  } catch (error) {
    if (!isRecallError(error)) throw error
    onProblem(error.message)
    return { ...suite, stored: undefined, standings: [] }
  }
}

export function reportOf(suites: readonly Assessed[], settings: Settings, vitestVersion: string, isComplete: boolean): Report {
  const unmeasured = suites.flatMap(({ identity: { suite, language }, results }) =>
    [...results].flatMap(([population, result]) =>
      'unmeasured' in result ? { suite, language, population, reason: result.unmeasured } : [],
    ),
  )
  return buildReport({
    profile: settings.profile,
    environment: {
      'vitest-recall': packageVersion(),
      vitest: vitestVersion,
      node: process.versions.node,
      platform: `${process.platform}-${process.arch}`,
    },
    measured: suites.flatMap((suite) =>
      measurementsOf(suite).map((measurement) => ({
        measurement,
        standing: suite.standings.find((each) => each.measurement === measurement),
      })),
    ),
    unmeasured: [...unmeasured, ...(isComplete ? languagesLeftOut(suites, settings.profile) : [])],
    baseline: settings.baseline === undefined ? undefined : readReport(settings.baseline),
  })
}

// Named rather than left out, so that nobody takes silence for coverage.
function languagesLeftOut(suites: readonly Assessed[], profile: string): NotMeasured[] {
  const withLanguage = suites.map(({ identity }) => identity).filter(({ language }) => language)
  if (withLanguage.length === 0) return []
  return [...languageIds(), ...Object.keys(WITHOUT_ADAPTER)].flatMap((language) => {
    const own = withLanguage.filter((identity) => identity.language === language)
    if (own.some((identity) => isInProfile(identity, profile))) return []
    return { language, reason: own.length > 0 ? `no suite in the profile ${profile}` : (WITHOUT_ADAPTER[language] ?? 'no suite') }
  })
}

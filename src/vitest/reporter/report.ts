import type { NotMeasured, Report } from '../../model/report.js'
import { languageIds } from '../../references/catalog.js'
import { badgeFiles } from '../../report/badges.js'
import { buildReport } from '../../report/build.js'
import { readReport, reportFiles } from '../../report/files.js'
import { writeFiles } from '../../system/files/write.js'
import { packageVersion } from '../../system/packages/package-version.js'
import { shownPath } from '../../system/paths.js'
import { isInProfile } from '../../tracks/track.js'
import type { Settings } from '../settings.js'
import { measurementsOf } from './collect.js'
import type { RunFacts } from './completeness.js'
import type { JudgedSuite } from './judge.js'

export function reportOf(suites: readonly JudgedSuite[], { settings, vitest }: RunFacts, isComplete: boolean): Report {
  const unmeasured = suites.flatMap(({ identity: { suite, language }, results, rivals }) =>
    [...results, ...rivals].flatMap(([population, result]) =>
      'unmeasured' in result
        ? { suite, language, population, ...(rivals.has(population) && { rival: true as const }), reason: result.unmeasured }
        : [],
    ),
  )
  return buildReport({
    profile: settings.profile,
    environment: {
      'vitest-recall': packageVersion(),
      vitest: vitest.version,
      node: process.versions.node,
      platform: `${process.platform}-${process.arch}`,
    },
    measured: suites.flatMap((suite) =>
      [suite.results, suite.rivals].flatMap(measurementsOf).map((measurement) => ({
        measurement,
        judgement: suite.judgements.find((each) => each.measurement === measurement),
      })),
    ),
    unmeasured: [...unmeasured, ...(isComplete ? languagesLeftOut(suites, settings.profile) : [])],
    baseline: settings.baseline === undefined ? undefined : readReport(settings.baseline),
  })
}

/** Returns a note on where it is. */
export function writeReport(report: Report, settings: Settings): string {
  const files = reportFiles(settings.reports, report, {
    misses: settings.request.misses ?? settings.misses,
  })
  writeFiles([...files, ...badgeFiles(settings.reports, report)], settings.cacheDir)
  return `Report: ${files.map(([path]) => shownPath(settings.root, path)).join(', ')}`
}

// Named rather than left out, so that nobody takes silence for coverage.
function languagesLeftOut(suites: readonly JudgedSuite[], profile: string): NotMeasured[] {
  const withLanguage = suites.map(({ identity }) => identity).filter(({ language }) => language)
  if (withLanguage.length === 0) return []
  return languageIds().flatMap((language) => {
    const own = withLanguage.filter((identity) => identity.language === language)
    if (own.some((identity) => isInProfile(identity, profile))) return []
    return { language, reason: own.length > 0 ? `no suite in the profile ${profile}` : 'no suite' }
  })
}

import { baselineOf } from '../compare/baseline.js'
import { type Comparison, compare, isGraded } from '../compare/compare.js'
import { boundOf, holds } from '../floors/bounds.js'
import type { Standing } from '../floors/standing.js'
import type { Finding } from '../model/finding.js'
import type { Measurement } from '../model/measurement.js'
import { groupBy, own, sortedBy } from '../model/order.js'
import { FINDINGS_KEPT, type NotMeasured, REPORT_FORMAT, type Regression, type Report, type Reported } from '../model/report.js'
import { whyNotEnforced } from './messages/failure.js'

export interface ReportInput {
  profile: string
  environment: Report['environment']
  /** In the order that their suite declares them. One with no standing is held to no floors. */
  measured: { measurement: Measurement; standing?: Standing | undefined }[]
  unmeasured: NotMeasured[]
  baseline?: Report | undefined
}

/** The same measurements give the same report, in whatever order their files ran. */
export function buildReport({ profile, environment, measured, unmeasured, baseline }: ReportInput): Report {
  const all = measured.map(({ measurement }) => measurement)
  const rows = sortedBy(measured, ({ measurement }) => measurement.suite).map(({ measurement, standing }) => {
    const previous = measurement.arm === 'next' ? counterpart(all, { ...measurement, arm: 'previous' }) : undefined
    const earlier = measurement.arm ? undefined : counterpart(baseline?.measurements ?? [], measurement)
    const other = (previous && baselineOf(previous, 'previous')) ?? (earlier && baselineOf(earlier, 'baseline'))
    return { measurement, standing, comparison: other ? compare(other, measurement) : standing?.comparison }
  })
  return {
    format: REPORT_FORMAT,
    profile,
    environment,
    measurements: rows.map(({ measurement, standing, comparison }) => reported(measurement, standing, comparison)),
    unmeasured: sortedBy(unmeasured, ({ suite, language }) => (suite === undefined ? `1 ${language}` : `0 ${suite}`)),
    regressions: {
      compared: rows.reduce((sum, { comparison }) => sum + (comparison?.compared ?? 0), 0),
      items: rows.flatMap(({ comparison }) => comparison?.regressions.map(withCappedLosses) ?? []),
    },
  }
}

/** The later report, held against the earlier one instead of against floors. What it no longer measures is a regression. */
export function diffReports(before: Report, after: Report): Report {
  const measured = after.measurements.map(({ floors: _floors, comparison: _comparison, ...measurement }) => ({ measurement }))
  const report = buildReport({ ...after, measured, baseline: before })
  for (const { suite, population, metrics } of before.measurements.filter((each) => !counterpart(after.measurements, each))) {
    for (const [metric, was] of Object.entries(metrics).filter(([, each]) => isGraded(each))) {
      report.regressions.compared += 1
      report.regressions.items.push({
        suite,
        population,
        metric,
        against: 'baseline',
        before: was,
        after: { absent: 'no longer measured' },
        lost: [],
      })
    }
  }
  return report
}

function counterpart<Each extends Measurement>(
  others: readonly Each[],
  { suite, population, arm }: Measurement,
): Each | undefined {
  return others.find((other) => other.suite === suite && other.population === population && other.arm === arm)
}

function reported(measurement: Measurement, standing: Standing | undefined, comparison: Comparison | undefined): Reported {
  const findings = capped(measurement.findings)
  const omitted = measurement.findings.length - findings.length
  return {
    ...measurement,
    findings,
    ...(omitted > 0 && { findingsOmitted: omitted }),
    ...(standing && { floors: floorsOf(standing) }),
    ...(comparison && {
      comparison: {
        against: comparison.against,
        compared: comparison.compared,
        changes: comparison.basis.changes,
        moves: comparison.moves,
      },
    }),
  }
}

function floorsOf(standing: Standing): Reported['floors'] {
  const { set, entries, measurement } = standing
  if (!set || !entries) return { notEnforced: whyNotEnforced(standing) }
  const bounds = Object.entries(entries).map(([id, entry]) => [
    id,
    { ...boundOf(entry), holds: holds(entry, own(measurement.metrics, id)) },
  ])
  return { versions: set.versions, recordedOn: set.recordedOn, bounds: Object.fromEntries(bounds) }
}

function withCappedLosses(regression: Regression): Regression {
  const lostOmitted = regression.lost.length - FINDINGS_KEPT
  return lostOmitted > 0 ? { ...regression, lost: regression.lost.slice(0, FINDINGS_KEPT), lostOmitted } : regression
}

// The shortest lists are served first, so that no long one buries another.
function capped(findings: Finding[]): Finding[] {
  if (findings.length <= FINDINGS_KEPT) return findings
  const lists = [...groupBy(findings, ({ metric }) => metric).values()].sort((a, b) => a.length - b.length)
  const kept = new Set<Finding>()
  lists.forEach((list, index) => {
    for (const finding of list.slice(0, Math.floor((FINDINGS_KEPT - kept.size) / (lists.length - index)))) kept.add(finding)
  })
  return findings.filter((finding) => kept.has(finding))
}

import type { Comparison } from '../gate/compare/compare.js'
import type { FloorsJudgement } from '../gate/verdict/against-floors.js'
import { compareWithReport, type ReportJudgement } from '../gate/verdict/against-report.js'
import { boundOf, holds } from '../gate/verdict/bounds.js'
import { excusedChecks, type Judgement } from '../gate/verdict/judge.js'
import { FINDINGS_KEPT } from '../model/finding.js'
import type { Measurement } from '../model/measurement.js'
import { own, sortedBy } from '../model/order.js'
import { type NotMeasured, REPORT_FORMAT, type Regression, type Report, type Reported } from '../model/report.js'
import { cappedFindings } from './capped-findings.js'
import { whyNotEnforced } from './messages/skip-notes.js'

export interface ReportInput {
  profile: string
  environment: Report['environment']
  /** In the order that their suite declares them. One with no judgement is held to nothing. */
  measured: { measurement: Measurement; judgement?: Judgement | undefined }[]
  unmeasured: NotMeasured[]
  /** To list regressions against, instead of the recorded counts. */
  baseline?: Report | undefined
}

interface Row {
  measurement: Measurement
  judgement?: Judgement | undefined
  comparison: Comparison | undefined
}

/** The same measurements give the same report, in whatever order their files ran. */
export function buildReport(input: ReportInput): Report {
  const { baseline, measured } = input
  const rows = measured.map(({ measurement, judgement }): Row => {
    const withBaseline = baseline && !measurement.arm && !measurement.rival ? compareWithReport(measurement, baseline) : undefined
    return { measurement, judgement, comparison: withBaseline ?? judgement?.comparison }
  })
  return reportOf(input, rows, [])
}

/** The later of two reports, with its regressions from the earlier one. */
export function diffReport(later: Report, { measured, dropped }: ReportJudgement): Report {
  return reportOf(later, measured, dropped)
}

function reportOf(
  heading: Pick<Report, 'profile' | 'environment' | 'unmeasured'>,
  unsorted: Row[],
  dropped: Regression[],
): Report {
  const rows = sortedBy(unsorted, ({ measurement }) => measurement.suite)
  const comparisons = rows.flatMap(({ comparison }) => comparison ?? [])
  return {
    format: REPORT_FORMAT,
    profile: heading.profile,
    environment: heading.environment,
    measurements: rows.map(reported),
    unmeasured: sortedBy(heading.unmeasured, ({ suite, language }) => (suite === undefined ? `1 ${language}` : `0 ${suite}`)),
    regressions: {
      compared: comparisons.reduce((sum, { compared }) => sum + compared, dropped.length),
      items: [...comparisons.flatMap(({ regressions }) => regressions.map(withCappedLosses)), ...dropped],
    },
  }
}

function reported({ measurement, judgement, comparison }: Row): Reported {
  return {
    ...measurement,
    ...cappedFindings(measurement.findings),
    ...(judgement?.against === 'floors' && { floors: floorsOf(judgement) }),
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

function floorsOf(judgement: FloorsJudgement): Reported['floors'] {
  const { set, entries, measurement } = judgement
  if (!set || !entries) return { notEnforced: whyNotEnforced(judgement) }
  const excused = excusedChecks(judgement)
  const bounds = Object.entries(entries).map(([id, entry]) => {
    const state = excused.includes(id) ? { holds: true, excused: true } : { holds: holds(entry, own(measurement.metrics, id)) }
    return [id, { ...boundOf(entry), ...state }]
  })
  return { versions: set.versions, recordedOn: set.recordedOn, bounds: Object.fromEntries(bounds) }
}

function withCappedLosses(regression: Regression): Regression {
  const lostOmitted = regression.lost.length - FINDINGS_KEPT
  return lostOmitted > 0 ? { ...regression, lost: regression.lost.slice(0, FINDINGS_KEPT), lostOmitted } : regression
}

import type { Measurement } from '../../model/measurement.js'
import { isGraded } from '../../model/metric.js'
import type { Regression, Report, Reported } from '../../model/report.js'
import { allFindings, baselineOf, lacksFindings } from '../compare/baseline.js'
import { type Comparison, compare } from '../compare/compare.js'

/** A later report, compared with an earlier one. */
export interface ReportJudgement {
  /** Those of the later report, with all their findings. */
  measured: { measurement: Measurement; comparison: Comparison | undefined }[]
  /** One for each metric of what is no longer measured. */
  dropped: Regression[]
  /** The last two say that no answer can be given. */
  verdict: 'passed' | 'regressed' | 'nothing compared' | 'findings missing'
}

/** Of a release, the next arms are compared: they are the tool as each report had it. */
export function judgeAgainstReport(later: Report, earlier: Report): ReportJudgement {
  const [before, after] = [toolAsItWas(earlier), toolAsItWas(later)]
  const measured = after.map((reported) => {
    const measurement = asMeasured(reported)
    return { measurement, comparison: compareWithReport(measurement, earlier) }
  })
  const dropped = before.filter((each) => !counterpart(after, each)).flatMap(noLongerMeasured)
  const comparisons = measured.flatMap(({ comparison }) => comparison ?? [])
  const isCutShort = (reported: Reported) => {
    const other = counterpart(before, reported)
    return other !== undefined && (lacksFindings(reported) || lacksFindings(other))
  }
  let verdict: ReportJudgement['verdict'] = 'passed'
  if (dropped.length > 0 || comparisons.some(({ regressions }) => regressions.length > 0)) verdict = 'regressed'
  else if (comparisons.every(({ compared }) => compared === 0)) verdict = 'nothing compared'
  else if (after.some(isCutShort)) verdict = 'findings missing'
  return { measured, dropped, verdict }
}

/** Undefined if the report lacks this population. */
export function compareWithReport(measurement: Measurement, report: Report): Comparison | undefined {
  const earlier = counterpart(report.measurements, measurement)
  return earlier && compare(baselineOf(earlier, 'baseline'), measurement)
}

function toolAsItWas({ measurements }: Report): Reported[] {
  return measurements.filter(({ arm, rival }) => arm !== 'previous' && !rival)
}

function counterpart(others: readonly Reported[], { suite, population, arm }: Measurement): Reported | undefined {
  return others.find((other) => other.suite === suite && other.population === population && other.arm === arm)
}

function asMeasured(reported: Reported): Measurement {
  const { floors: _floors, comparison: _comparison, findingsOmitted: _omitted, moreFindings: _more, ...measurement } = reported
  return { ...measurement, findings: allFindings(reported) }
}

function noLongerMeasured({ suite, population, metrics }: Reported): Regression[] {
  const after = { absent: 'no longer measured' }
  return Object.entries(metrics)
    .filter(([, before]) => isGraded(before))
    .map(([metric, before]) => ({ suite, population, metric, against: 'baseline', before, after, lost: [] }))
}

import { hashesBySource } from '../../model/answers.js'
import { type Finding, fileKey, ungrouped } from '../../model/finding.js'
import { type Known, tallyFindings } from '../../model/known.js'
import type { Measurement, Rules } from '../../model/measurement.js'
import { isGraded, type Metrics } from '../../model/metric.js'
import type { Regression, Reported } from '../../model/report.js'

/** What a measurement is compared with. Floors that were written by hand leave most of it unknown. */
export interface Baseline {
  against: Regression['against']
  reference: string | undefined
  /** The revision of our scoring that made it. */
  scoring: number
  /** By source, the hash of the tool's answers. */
  answers: Record<string, string> | undefined
  metrics: Metrics
  /** The metrics that it holds the tool to. Of any other, only an invention is a loss. */
  held: Set<string>
  claimed: Measurement['claimed']
  sources: Map<string, BaselineSource> | undefined
  rules: Rules | undefined
  skipped: Record<string, number> | undefined
  /** By `fileKey`. */
  rejected: Set<string> | undefined
  known: Known | undefined
}

export interface BaselineSource {
  version: string
  metrics?: Metrics | undefined
  hashes?: Record<string, string> | undefined
}

/** Another run as a baseline. */
export function baselineOf(measurement: Reported, against: Baseline['against']): Baseline {
  const { metrics } = measurement
  return {
    against,
    reference: referenceLabel(measurement.reference),
    scoring: scoringOf(measurement),
    answers: measurement.answers && hashesBySource(measurement.answers),
    metrics,
    held: new Set(Object.keys(metrics).filter((id) => isGraded(metrics[id]))),
    claimed: measurement.claimed,
    sources: new Map(measurement.corpus.sources.map((source) => [source.name, source])),
    rules: measurement.rules,
    skipped: Object.fromEntries(Object.entries(measurement.skipped ?? {}).map(([rule, { count }]) => [rule, count])),
    rejected: rejectedFiles(measurement),
    // From a list that was cut short, a finding that was left out would look new.
    known: lacksFindings(measurement) ? undefined : tallyFindings(allFindings(measurement)),
  }
}

export function scoringOf({ scoring = 1 }: Measurement): number {
  return scoring
}

export function referenceLabel({ name, version }: Measurement['reference']): string {
  return `${name} ${version}`
}

export function rejectedFiles({ rejected = [] }: Measurement): Set<string> {
  return new Set(rejected.map(({ source, file }) => fileKey(source, file)))
}

/** With those that a report keeps by name only. */
export function allFindings({ findings, moreFindings }: Reported): Finding[] {
  return moreFindings ? [...findings, ...ungrouped(moreFindings)] : findings
}

/** The first release kept nothing of the findings past a report's limit. */
export function lacksFindings({ findingsOmitted, moreFindings }: Reported): boolean {
  return Boolean(findingsOmitted) && !moreFindings
}

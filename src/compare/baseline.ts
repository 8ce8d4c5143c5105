import { type Finding, fileKey, findingKey } from '../model/finding.js'
import type { Measurement, Rules } from '../model/measurement.js'
import type { Metrics } from '../model/metric.js'
import { increment } from '../model/order.js'
import type { Regression, Reported } from '../model/report.js'

/** What a measurement is compared with. Floors that were written by hand leave most of it unknown. */
export interface Baseline {
  against: Regression['against']
  reference: string | undefined
  metrics: Metrics
  sources: Map<string, { version: string; metrics: Metrics | undefined }> | undefined
  rules: Rules | undefined
  skipped: Record<string, number> | undefined
  /** By `fileKey`. */
  rejected: Set<string> | undefined
  /** How many findings had each key. */
  known: Map<string, number> | undefined
}

export function baselineOf(measurement: Reported, against: Baseline['against']): Baseline {
  return {
    against,
    reference: referenceLabel(measurement.reference),
    metrics: measurement.metrics,
    sources: new Map(measurement.corpus.sources.map(({ name, version, metrics }) => [name, { version, metrics }])),
    rules: measurement.rules,
    skipped: Object.fromEntries(Object.entries(measurement.skipped ?? {}).map(([rule, { count }]) => [rule, count])),
    rejected: rejectedFiles(measurement),
    // From a capped list, a finding that was left out would look new.
    known: measurement.findingsOmitted ? undefined : tallyFindings(measurement.findings),
  }
}

export function referenceLabel({ name, version }: Measurement['reference']): string {
  return `${name} ${version}`
}

export function rejectedFiles({ rejected = [] }: Measurement): Set<string> {
  return new Set(rejected.map(({ source, file }) => fileKey(source, file)))
}

export function tallyFindings(findings: readonly Finding[]): Map<string, number> {
  const tally = new Map<string, number>()
  for (const finding of findings) increment(tally, findingKey(finding), finding.count ?? 1)
  return tally
}

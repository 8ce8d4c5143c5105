import type { Baseline } from '../compare/baseline.js'
import { type Comparison, compare } from '../compare/compare.js'
import { fileKey } from '../model/finding.js'
import type { Entry, FloorSet } from '../model/floors.js'
import type { Measurement } from '../model/measurement.js'
import type { Metric, Metrics } from '../model/metric.js'
import { own } from '../model/order.js'
import { recordedMetric } from './bounds.js'
import { sectionOf } from './ledger.js'
import type { Stored } from './store.js'
import { matchSet } from './versions.js'

/** How one measurement stands against its suite's floors and ledger. */
export interface Standing {
  measurement: Measurement
  stored: Stored
  /** The set for this reference version. */
  set: FloorSet | undefined
  /** This population's floors in that set. */
  entries: Record<string, Entry> | undefined
  comparison: Comparison | undefined
  /** The floors were recorded with a ledger, and it is gone. */
  ledgerMissing: boolean
}

export function standingOf(measurement: Measurement, stored: Stored): Standing {
  const set = matchSet(stored.floors.sets, measurement)
  const written = own(set?.populations, measurement.population)
  const known = set && written && stored.ledger.get(sectionOf(set, measurement.population))
  // An empty object holds the tool to nothing, so it must not satisfy requireReference.
  const entries = known || Object.keys(written ?? {}).length > 0 ? written : undefined
  const comparison = set && compare(recordedBaseline(set, entries ?? {}, known), measurement)
  return {
    measurement,
    stored,
    set,
    entries,
    comparison,
    ledgerMissing: set !== undefined && !known && hasLedger(set, measurement.population),
  }
}

/** The reference rejects other files than when the floors were recorded. */
export function readsOtherFiles({ comparison }: Standing): boolean {
  return comparison !== undefined && comparison.basis.newlyParsed.size + comparison.basis.newlyRejected.size > 0
}

export function hasLedger(set: FloorSet, population: string): boolean {
  return (
    set.corpus !== undefined && Object.values(own(set.populations, population) ?? {}).some(({ count }) => count !== undefined)
  )
}

function recordedBaseline(set: FloorSet, entries: Record<string, Entry>, known: Baseline['known']): Baseline {
  const metricsBy = (read: (entry: Entry) => Metric | undefined): Metrics =>
    Object.fromEntries(Object.entries(entries).flatMap(([id, entry]) => [read(entry) ?? []].flat().map((metric) => [id, metric])))
  const sources = Object.entries(set.corpus ?? {})
  const inSource = (name: string) =>
    metricsBy((entry) => {
      const [count, of] = own(entry.sources, name) ?? []
      return recordedMetric(sources.length === 1 ? entry : { ...entry, count, of })
    })
  const rejected = Object.entries(set.rejected ?? {}).flatMap(([source, files]) => files.map((file) => fileKey(source, file)))
  return {
    against: 'floors',
    reference: set.recordedOn && `${set.reference} ${set.recordedOn}`,
    metrics: metricsBy(recordedMetric),
    sources: set.corpus && new Map(sources.map(([name, version]) => [name, { version, metrics: inSource(name) }])),
    rules: set.rules,
    skipped: set.skipped ?? (set.corpus && {}),
    rejected: set.corpus && new Set(rejected),
    known,
  }
}

import { fileKey } from '../../model/finding.js'
import type { Entry, FloorSet } from '../../model/floors.js'
import { SCORING_REVISION } from '../../model/measurement.js'
import type { Metric, Metrics } from '../../model/metric.js'
import { own } from '../../model/order.js'
import { hashesSection, ledgerSection, type Recorded } from '../../model/stored.js'
import type { Baseline, BaselineSource } from '../compare/baseline.js'
import { recordedMetric } from './bounds.js'

/** What a set recorded of one population, as something to compare with. */
export function recordedBaseline(recorded: Recorded, set: FloorSet, population: string): Baseline {
  const entries = own(set.populations, population)
  const rejected = Object.entries(set.rejected ?? {}).flatMap(([source, files]) => files.map((file) => fileKey(source, file)))
  const wasRecorded = set.corpus !== undefined
  return {
    against: 'floors',
    reference: set.recordedOn && `${set.reference} ${set.recordedOn}`,
    scoring: recordedScoring(set, population),
    answers: own(set.answers, population),
    metrics: metricsOf(entries, recordedMetric),
    held: new Set(Object.keys(entries ?? {})),
    claimed: Object.fromEntries(Object.entries(entries ?? {}).map(([id, { forms }]) => [id, forms?.split(' ') ?? []])),
    sources: wasRecorded ? sourcesOf(recorded, set, entries) : undefined,
    rules: set.rules,
    skipped: set.skipped ?? (wasRecorded ? {} : undefined),
    rejected: wasRecorded ? new Set(rejected) : undefined,
    get known() {
      return entries && recorded.ledger.get(ledgerSection(set, population))
    },
  }
}

/** A run recorded this population, so it has a ledger. Floors that were typed have none. */
export function hasLedger(set: FloorSet, population: string): boolean {
  const entries = Object.values(own(set.populations, population) ?? {})
  return set.corpus !== undefined && entries.some(({ count }) => count !== undefined)
}

export function recordedScoring(set: FloorSet, population: string): number {
  return own(set.scoring, population) ?? SCORING_REVISION
}

function sourcesOf({ hashes }: Recorded, set: FloorSet, entries: Record<string, Entry> | undefined): Map<string, BaselineSource> {
  const versions = Object.entries(set.corpus ?? {})
  const shareOf = (entry: Entry, source: string) => {
    if (versions.length === 1) return recordedMetric(entry)
    const [count, of] = own(entry.sources, source) ?? []
    return recordedMetric({ ...entry, count, of })
  }
  const sources = new Map<string, BaselineSource>()
  for (const [name, version] of versions) {
    const metrics = metricsOf(entries, (entry) => shareOf(entry, name))
    sources.set(name, { version, metrics, hashes: hashes.get(hashesSection(name, version)) })
  }
  return sources
}

function metricsOf(entries: Record<string, Entry> | undefined, read: (entry: Entry) => Metric | undefined): Metrics {
  const metrics = new Map<string, Metric>()
  for (const [id, entry] of Object.entries(entries ?? {})) {
    const metric = read(entry)
    if (metric) metrics.set(id, metric)
  }
  return Object.fromEntries(metrics)
}

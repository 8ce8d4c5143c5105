import { defects, ERRORS, type Metric, ratio } from '../../model/metric.js'

export const METRIC_IDS = [
  'in-project',
  'representable',
  'comparable',
  'candidate-recall',
  'top-rank-recall',
  'top-1',
  'unique-top-precision',
  'high-score-precision',
  'resolved',
  'definitions',
  'bound-external',
  'bound-local',
  'unindexed',
  ERRORS,
] as const

/** What is counted for one source. The first six count occurrences, and the rest locations unless they say. */
export const NO_COUNTS = {
  leftOut: 0,
  local: 0,
  external: 0,
  inProject: 0,
  unusable: 0,
  representable: 0,
  locations: 0,
  mapped: 0,
  comparable: 0,
  candidates: 0,
  amongCandidates: 0,
  inTopRank: 0,
  rightFirst: 0,
  uniqueTop: 0,
  uniqueTopRight: 0,
  highScore: 0,
  highScoreRight: 0,
  answeredLeftOut: 0,
  answeredLocal: 0,
  boundLocal: 0,
  answeredExternal: 0,
  answeredOutward: 0,
  answeredUnmapped: 0,
  answeredElsewhere: 0,
  symbols: 0,
  mappedSymbols: 0,
  unindexedFiles: 0,
  failedRuns: 0,
}

export type Counts = typeof NO_COUNTS

export function sumCounts(all: readonly Counts[]): Counts {
  const sum = { ...NO_COUNTS }
  for (const counts of all) for (const key of Object.keys(sum) as (keyof Counts)[]) sum[key] += counts[key]
  return sum
}

export function resolutionMetrics(counts: Counts): Record<(typeof METRIC_IDS)[number], Metric> {
  const noReference = 'no in-project reference'
  const nothing = 'nothing is comparable'
  const unless = (reason: string) => (counts.comparable === 0 ? nothing : reason)
  return {
    'in-project': { count: counts.inProject },
    representable: ratio(counts.representable, counts.inProject, noReference),
    comparable: ratio(counts.comparable, counts.inProject, noReference),
    'candidate-recall': ratio(counts.amongCandidates, counts.comparable, nothing),
    'top-rank-recall': ratio(counts.inTopRank, counts.comparable, nothing),
    'top-1': ratio(counts.rightFirst, counts.comparable, nothing),
    'unique-top-precision': ratio(counts.uniqueTopRight, counts.uniqueTop, unless('every top rank is a tie')),
    'high-score-precision': ratio(counts.highScoreRight, counts.highScore, unless('no score reaches the threshold')),
    resolved: ratio(counts.rightFirst, counts.locations, noReference),
    definitions: ratio(counts.mappedSymbols, counts.symbols, 'the index defines nothing'),
    'bound-external': defects(counts.answeredExternal),
    'bound-local': defects(counts.boundLocal),
    unindexed: defects(counts.unindexedFiles),
    [ERRORS]: defects(counts.failedRuns),
  }
}

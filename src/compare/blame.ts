import { countOf, countsAgainst, fileKey, parseFindingKey } from '../model/finding.js'
import type { Measurement } from '../model/measurement.js'
import { type Count, isRatio, type Metric, type Metrics, type Ratio } from '../model/metric.js'
import { own } from '../model/order.js'
import type { Blame } from '../model/report.js'
import type { Baseline } from './baseline.js'
import type { Basis } from './basis.js'
import type { Drift } from './drift.js'

export type Tally = Ratio | Count

export interface Sides {
  baseline: Baseline
  measurement: Measurement
  basis: Basis
  drift: Drift | undefined
}

/** One metric on both sides over the sources that did not change, if it is known there. */
export function overSameSources(
  id: string,
  { baseline, measurement, basis }: Sides,
): { before: Metric; after: Metric } | undefined {
  const [before, after] = [own(baseline.metrics, id), own(measurement.metrics, id)]
  if (!basis.has('corpus')) return before && { before, after: after ?? { absent: 'no longer measured' } }
  const sumBefore = sum(
    id,
    basis.sameSources.map(
      (name) => baseline.sources?.get(name)?.metrics ?? (baseline.sources?.size === 1 ? baseline.metrics : undefined),
    ),
  )
  const sumAfter = sum(
    id,
    measurement.corpus.sources.filter(({ name }) => basis.sameSources.includes(name)).map(({ metrics }) => metrics),
  )
  return sumBefore && sumAfter && { before: sumBefore, after: sumAfter }
}

function sum(id: string, parts: (Metrics | undefined)[]): Tally | undefined {
  if (parts.includes(undefined)) return undefined
  const tallies = parts.map((metrics) => own(metrics, id)).filter(isTally)
  const count = tallies.reduce((total, tally) => total + tally.count, 0)
  const [first] = tallies
  return isRatio(first)
    ? { count, of: tallies.reduce((total, tally) => total + (isRatio(tally) ? tally.of : 0), 0) }
    : first && { ...first, count }
}

export function isTally(metric: Metric | undefined): metric is Tally {
  return metric !== undefined && 'count' in metric
}

export function levelOf(tally: Tally): number {
  return isRatio(tally) ? (100 * tally.count) / tally.of : tally.count
}

/**
 * Splits a move into steps: first the tool alone on the recorded basis, then the rules or the reference, and
 * last the corpus. The steps add up to the move. The tool has no share, not even 0, where nothing tells its part from theirs.
 */
export function blameFor(id: string, before: Tally, after: Tally, sides: Sides): Blame {
  const { basis } = sides
  const same = overSameSources(id, sides)
  const total = levelOf(after) - levelOf(before)
  if (!same || !isTally(same.before) || !isTally(same.after)) return rounded({ corpus: total })
  const other = basis.has('rules') || basis.has('skip') ? 'rules' : basis.has('reference') ? 'reference' : undefined
  const shortfall = shortfallOf(same.after) - shortfallOf(same.before)
  const grown = isRatio(same.before) && isRatio(same.after) ? same.after.of - same.before.of : 0
  const withSameSources = shifted(before, shortfall, grown)
  const toolAlone = other ? shifted(before, toolShortfall(id, shortfall, sides), 0) : withSameSources
  return rounded({
    ...(!basis.has('rules') && { tool: toolAlone - levelOf(before) }),
    ...(other && { [other]: withSameSources - toolAlone }),
    corpus: levelOf(after) - withSameSources,
  })
}

/** Misses of a ratio, or defects. */
function shortfallOf(tally: Tally): number {
  return isRatio(tally) ? tally.of - tally.count : tally.count
}

function shifted(tally: Tally, shortfall: number, grown: number): number {
  return isRatio(tally)
    ? levelOf({ count: tally.count + grown - shortfall, of: Math.max(1, tally.of + grown) })
    : tally.count + shortfall
}

function toolShortfall(id: string, shortfall: number, { baseline, measurement, basis, drift }: Sides): number {
  // Under other rules a new finding may be one that was not counted before.
  if (basis.has('rules')) return 0
  // A miss that has gone may only be skipped now, so the tool gets no credit for it.
  if (basis.has('skip')) return countOf(drift?.lost.filter((finding) => countsAgainst(finding, id)) ?? [])
  const findings = measurement.findings.filter((finding) => countsAgainst(finding, id))
  const sorts = new Set(findings.map(({ what }) => what))
  const arrived = countOf(findings.filter(({ source, file }) => basis.newlyParsed.has(fileKey(source, file))))
  const left = [...(basis.newlyRejected.size > 0 ? (baseline.known ?? []) : [])]
    .map(([key, count]) => ({ ...parseFindingKey(key), count }))
    .filter(({ source, file, what }) => sorts.has(what) && basis.newlyRejected.has(fileKey(source, file)))
  return shortfall - arrived + countOf(left)
}

function rounded(blame: Blame): Blame {
  return Object.fromEntries(
    Object.entries(blame)
      .map(([cause, share]) => [cause, Math.round(share * 1e6) / 1e6])
      .filter(([cause, share]) => cause === 'tool' || share !== 0),
  )
}

import { countOf, countsAgainst, type Finding, fileKey, parseFindingKey } from '../../model/finding.js'
import { entriesOf } from '../../model/known.js'
import type { Measurement } from '../../model/measurement.js'
import { isRatio, type Metric } from '../../model/metric.js'
import { own } from '../../model/order.js'
import type { Blame } from '../../model/report.js'
import type { Baseline } from './baseline.js'
import type { Basis } from './basis.js'
import type { Drift } from './drift.js'
import { isTally, levelOf, shiftedLevel, shortfallOf, sumOf, type Tally } from './tally.js'

export interface Sides {
  baseline: Baseline
  measurement: Measurement
  basis: Basis
  drift: Drift | undefined
}

/** What moved one metric in the files that did not change, in items. */
interface Movement {
  /** How many more misses or defects there are. */
  shortfall: number
  /** How much the denominator grew. */
  grown: number
  lost: number
  /** Findings in newly parsed files, less those that newly rejected files had. */
  inOtherFiles: number
}

/** One metric on both sides over the sources that did not change, if it is known there. */
export function overSameSources(
  id: string,
  { baseline, measurement, basis }: Sides,
): { before: Metric; after: Metric } | undefined {
  if (!basis.has('corpus')) {
    const before = own(baseline.metrics, id)
    return before && { before, after: own(measurement.metrics, id) ?? { absent: 'no longer measured' } }
  }
  const ofOnlySource = baseline.sources?.size === 1 ? baseline.metrics : undefined
  const partsBefore = basis.sameSources.map((name) => baseline.sources?.get(name)?.metrics ?? ofOnlySource)
  const partsAfter = basis.sameSources.map((name) => measurement.corpus.sources.find((source) => source.name === name)?.metrics)
  const [before, after] = [sumOf(id, partsBefore), sumOf(id, partsAfter)]
  return before && after && { before, after }
}

/**
 * Splits a move into steps: first the tool alone on the recorded basis, then the rules, the reference or our scoring, and
 * last the corpus. The steps add up to the move. The tool has no share, not even 0, where nothing tells its part from theirs.
 */
export function blameFor(id: string, before: Tally, after: Tally, sides: Sides): Blame {
  const movement = movementOf(id, sides)
  if (!movement) return rounded({ corpus: levelOf(after) - levelOf(before) })
  const withSameFiles = shiftedLevel(before, movement.shortfall, movement.grown)
  const corpus = levelOf(after) - withSameFiles
  const cause = otherCause(sides)
  const { upgrade } = sides.basis
  if (cause !== 'rules' && upgrade?.sameAnswers.length) {
    const excused = sides.basis.isToolUnchanged ? movement : shiftIn(upgrade.sameAnswers, id, sides)
    const toolAlone = shiftedLevel(before, movement.shortfall - excused.shortfall, movement.grown - excused.grown)
    return rounded({ tool: toolAlone - levelOf(before), [upgrade.of]: withSameFiles - toolAlone, corpus })
  }
  if (!cause) return rounded({ tool: withSameFiles - levelOf(before), corpus })
  const shortfall = toolShortfall(movement, sides)
  const toolAlone = shiftedLevel(before, shortfall ?? 0)
  return rounded({
    ...(shortfall !== undefined && { tool: toolAlone - levelOf(before) }),
    [cause]: withSameFiles - toolAlone,
    corpus,
  })
}

/** Undefined where no file is known to be the same on both sides. */
function movementOf(id: string, sides: Sides): Movement | undefined {
  const { measurement, basis, drift } = sides
  const isOfMetric = (finding: Finding) => countsAgainst(finding, id)
  const inSameSource = ({ source }: { source: string }) => basis.sameSources.includes(source)
  const findings = measurement.findings.filter(isOfMetric)
  // A ledger's line has a sort and no metric.
  const sorts = new Set(findings.map(({ what }) => what))
  const lost = drift?.lost.filter(isOfMetric) ?? []
  const gained = drift?.gained.filter(({ what }) => sorts.has(what)) ?? []
  const movement: Movement = {
    // In a source that changed, counts cannot be compared, but the findings of its unchanged files can.
    shortfall: countOf(lost.filter((each) => !inSameSource(each))) - countOf(gained.filter((each) => !inSameSource(each))),
    grown: 0,
    lost: countOf(lost),
    inOtherFiles:
      countOf(inNewlyParsed(findings, basis).filter(inSameSource)) - countOf(inNewlyRejected(sorts, sides).filter(inSameSource)),
  }
  const { before, after } = overSameSources(id, sides) ?? {}
  if (!isTally(before) || !isTally(after)) return drift && basis.sameFiles.files.size > 0 ? movement : undefined
  movement.shortfall += shortfallOf(after) - shortfallOf(before)
  if (isRatio(before) && isRatio(after)) movement.grown = after.of - before.of
  return movement
}

/** How one metric moved in some of the sources that did not change. Nothing, where the track has no figures by source. */
function shiftIn(
  sources: readonly string[],
  id: string,
  { baseline, measurement }: Sides,
): Pick<Movement, 'shortfall' | 'grown'> {
  const now = measurement.corpus.sources.filter(({ name }) => sources.includes(name))
  const before = sumOf(
    id,
    sources.map((name) => baseline.sources?.get(name)?.metrics),
  )
  const after = sumOf(
    id,
    now.map(({ metrics }) => metrics),
  )
  const growth = (figure: (tally: Tally) => number) => (after ? figure(after) : 0) - (before ? figure(before) : 0)
  return { shortfall: growth(shortfallOf), grown: growth((tally) => (isRatio(tally) ? tally.of : 0)) }
}

function inNewlyParsed(findings: readonly Finding[], { newlyParsed }: Basis): Finding[] {
  return newlyParsed.size === 0 ? [] : findings.filter(({ source, file }) => newlyParsed.has(fileKey(source, file)))
}

function inNewlyRejected(sorts: Set<string>, { baseline, basis }: Sides): { source: string; count: number }[] {
  if (basis.newlyRejected.size === 0) return []
  return [...entriesOf(baseline.known)]
    .map(([key, count]) => ({ ...parseFindingKey(key), count }))
    .filter(({ source, file, what }) => sorts.has(what) && basis.newlyRejected.has(fileKey(source, file)))
}

/** What shares a move in the unchanged files with the tool. */
function otherCause({ basis }: Sides): keyof Blame | undefined {
  if (basis.has('rules') || basis.has('skip')) return 'rules'
  return basis.has('reference') ? 'reference' : undefined
}

/** How many more misses or defects are the tool's own doing. Undefined where that cannot be told. */
function toolShortfall(movement: Movement, { basis }: Sides): number | undefined {
  // Under other rules a new finding may be one that was not counted before.
  if (basis.has('rules')) return undefined
  // A miss that has gone may only be skipped now, so the tool gets no credit for it.
  if (basis.has('skip')) return movement.lost
  return movement.shortfall - movement.inOtherFiles
}

function rounded(blame: Blame): Blame {
  return Object.fromEntries(
    Object.entries(blame)
      .map(([cause, share]) => [cause, Math.round(share * 1e6) / 1e6])
      .filter(([cause, share]) => cause === 'tool' || share !== 0),
  )
}

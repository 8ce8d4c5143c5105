import { countOf } from '../../model/finding.js'
import { groupBy, own } from '../../model/order.js'
import { RELEASE } from '../../model/release.js'
import type { Regression, Reported } from '../../model/report.js'
import { plural } from '../../model/wording.js'
import { layoutOf } from '../../tracks/layouts.js'
import { hasSeveralSources, populationLabel } from '../messages/phrases.js'
import { type Block, list, type View } from '../render/blocks.js'
import { causeTable } from './causes.js'
import { headlineTable } from './headline.js'
import { leftOut, skips } from './left-out.js'
import { bySource, worstFiles } from './places.js'
import { comparisonBlocks, findingItem } from './regressions.js'
import { armPairs, figuresTable, packageBlocks, spareWaivers } from './release.js'
import { findingsOf } from './score-cells.js'
import { breakdown, scoreTables } from './score-tables.js'

const TIERS: Record<string, string> = {
  own: "the language's own parser",
  'de-facto': 'the de-facto parser',
  'third-party': 'a third-party parser',
}

/** One table with everything that belongs under it. Its measurements share a reference and a corpus. */
export function suiteSection(
  measurements: readonly Reported[],
  regressions: readonly Regression[],
  profile: string,
  view: View,
): Block[] {
  const [first] = measurements
  if (!first) return []
  const breakdowns = measurements.flatMap((each) => (each.tables ?? []).map((table) => breakdown(table, populationLabel(each))))
  return [
    { type: 'heading', level: 2, text: titleOf(first) },
    ...(first.track === RELEASE ? [] : [...basisLines(first, profile), ...headlineTable(measurements)]),
    ...figureBlocks(measurements, profile, view),
    ...floorLines(measurements),
    ...noteLines(measurements),
    ...skips(first),
    ...leftOut(first, view),
    ...causeTable(measurements, Number.POSITIVE_INFINITY),
    ...worstFiles(measurements),
    ...(view.detailed ? [...breakdowns, ...measurements.flatMap(bySource)] : []),
    ...comparisonBlocks(measurements, regressions),
    ...spareWaivers(measurements, regressions),
    ...(view.misses > 0 ? measurements.flatMap((each) => findingLists(each, view)) : []),
  ]
}

export function titleOf({ suite, track, population }: Reported): string {
  return `${suite}: ${track === RELEASE ? population : track}`
}

export function figureBlocks(measurements: readonly Reported[], profile: string, { brief, detailed }: View): Block[] {
  const [first] = measurements
  if (!first) return []
  const pairs = armPairs(measurements)
  if (first.track === RELEASE) return pairs.flatMap((pair) => packageBlocks(pair, profile))
  const scored = measurements.map((each) => ({
    label: populationLabel(each),
    metrics: each.metrics,
    bounds: each.floors && 'bounds' in each.floors ? each.floors.bounds : undefined,
    rejected: each.rejected?.length ?? 0,
    findings: findingsOf(each),
  }))
  const style = { heading: 'population', layout: layoutOf(first.track), brief, hidesAbsent: !detailed }
  return [...scoreTables(scored, style), ...figuresTable(pairs)]
}

function basisLines({ reference, corpus, rules, provenance = {} }: Reported, profile: string): Block[] {
  const about = [reference.tier && (own(TIERS, reference.tier) ?? reference.tier), reference.note].filter(Boolean).join('; ')
  const sources = corpus.sources.map(({ name, files }) => `${name}, ${plural(files, 'file')}`).join('; ')
  const settings = Object.entries({ ...rules, ...provenance }).map(([name, value]) => `${name} ${value}`)
  const lines = [
    `Reference ${reference.name} ${reference.version}${about && ` (${about})`}. Corpus ${corpus.version}${sources && ` (${sources})`}.`,
    `Profile ${[profile, ...settings].join(', ')}.`,
  ]
  return [{ type: 'text', text: lines.join(' '), tone: 'quiet' }]
}

function floorLines(measurements: readonly Reported[]): Block[] {
  const reasons = new Set(measurements.flatMap(({ floors }) => (floors && 'notEnforced' in floors ? floors.notEnforced : [])))
  return [...reasons].map((reason) => ({ type: 'text', text: `floors not enforced: ${reason}.`, tone: 'warning' }))
}

// A note that every population has is about the suite.
export function noteLines(measurements: readonly Reported[]): Block[] {
  const notes = measurements.flatMap((measurement) => (measurement.notes ?? []).map((note) => ({ ...note, measurement })))
  return [...groupBy(notes, ({ text }) => text)].map(([text, same]) => {
    const labels = same.map(({ measurement }) => populationLabel(measurement))
    const prefix = same.length < measurements.length ? `${labels.join(', ')}: ` : ''
    return { type: 'text', text: prefix + text, tone: same[0].warning ? 'warning' : 'quiet' }
  })
}

export function findingLists(measurement: Reported, view: View): Block[] {
  const { findings, findingsOmitted } = measurement
  const order = Object.keys(measurement.metrics)
  const lists = [...groupBy(findings, ({ metric }) => metric)]
    .sort(([a], [b]) => order.indexOf(a) - order.indexOf(b))
    .map(([metric, same]) => {
      const title = `${populationLabel(measurement)} > ${metric}: ${plural(countOf(same), 'finding')}`
      const items = same.slice(0, view.misses).map((finding) => findingItem(finding, hasSeveralSources(measurement)))
      return list(title, items, view.misses, { folded: true, omitted: same.length - items.length })
    })
  const cut = `${populationLabel(measurement)} has ${plural(findingsOmitted ?? 0, 'more finding')} than a report keeps.`
  return findingsOmitted ? [...lists, { type: 'text', text: cut, tone: 'warning' }] : lists
}

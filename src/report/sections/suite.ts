import { countOf } from '../../model/finding.js'
import { ERRORS, splitId } from '../../model/metric.js'
import { compareText, groupBy, own } from '../../model/order.js'
import { RELEASE } from '../../model/release.js'
import type { Regression, Reported } from '../../model/report.js'
import { number, plural } from '../../model/wording.js'
import { layoutOf } from '../../tracks/layouts.js'
import { hasSeveralSources, placeOf, populationLabel } from '../messages/phrases.js'
import { type Block, type Cell, list, type View } from '../render/blocks.js'
import { causeTable } from './causes.js'
import { leftOut } from './left-out.js'
import { comparisonBlocks, findingItem } from './regressions.js'
import { armPairs, figuresTable, packageBlocks, spareWaivers } from './release.js'
import { breakdown, scoreTables } from './score-tables.js'

const CAUSES_IN_A_TERMINAL = 5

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
  const scored = measurements.map((each) => ({
    label: populationLabel(each),
    metrics: each.metrics,
    bounds: each.floors && 'bounds' in each.floors ? each.floors.bounds : undefined,
    rejected: each.rejected?.length ?? 0,
  }))
  const style = { heading: 'population', layout: layoutOf(first.track), brief: view.brief }
  const pairs = armPairs(measurements)
  return [
    { type: 'heading', level: 2, text: `${first.suite}: ${first.track === RELEASE ? first.population : first.track}` },
    ...(first.track === RELEASE
      ? pairs.flatMap((pair) => packageBlocks(pair, profile))
      : [...basisLines(first, profile), ...scoreTables(scored, style), ...figuresTable(pairs)]),
    ...floorLines(measurements),
    ...noteLines(measurements),
    ...leftOut(first, view),
    ...(view.brief ? [] : details(measurements, view)),
    ...comparisonBlocks(measurements, regressions),
    ...spareWaivers(measurements, regressions),
    ...(view.misses > 0 ? measurements.flatMap((each) => findingLists(each, view)) : []),
  ]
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
function noteLines(measurements: readonly Reported[]): Block[] {
  const notes = measurements.flatMap((measurement) => (measurement.notes ?? []).map((note) => ({ ...note, measurement })))
  return [...groupBy(notes, ({ text }) => text)].map(([text, same]) => {
    const labels = same.map(({ measurement }) => populationLabel(measurement))
    const prefix = same.length < measurements.length ? `${labels.join(', ')}: ` : ''
    return { type: 'text', text: prefix + text, tone: same[0].warning ? 'warning' : 'quiet' }
  })
}

function details(measurements: readonly Reported[], view: View): Block[] {
  const breakdowns = measurements.flatMap((each) =>
    (each.tables ?? []).filter(({ detail }) => view.detailed || !detail).map((table) => breakdown(table, populationLabel(each))),
  )
  return [
    ...causeTable(measurements, view.detailed ? Number.POSITIVE_INFINITY : CAUSES_IN_A_TERMINAL),
    ...worstFiles(measurements, view),
    ...breakdowns,
    ...(view.detailed ? measurements.flatMap(bySource) : []),
  ]
}

function worstFiles(measurements: readonly Reported[], view: View): Block[] {
  const rows = measurements.flatMap((each) => {
    const { secondary = [] } = layoutOf(each.track)
    const inFiles = each.findings.filter(
      ({ file, metric }) => file && metric !== ERRORS && !secondary.includes(splitId(metric).family),
    )
    const withSource = hasSeveralSources(each)
    return [...groupBy(inFiles, ({ source, file }) => placeOf({ source, file, name: '' }, withSource))]
      .map(([place, findings]) => ({ place, count: countOf(findings), first: findings[0] }))
      .sort((a, b) => b.count - a.count || compareText(a.place, b.place))
      .slice(0, view.detailed ? 10 : 3)
      .map(({ place, count, first: { source, file } }): Cell[] => [
        { text: populationLabel(each) },
        { text: place, link: { population: populationLabel(each), source, file } },
        { text: number(count), figure: true },
      ])
  })
  return rows.length > 0
    ? [{ type: 'table', title: 'Worst files', columns: ['population', 'file', 'findings'], rows, folded: true }]
    : []
}

function bySource(measurement: Reported): Block[] {
  const scored = measurement.corpus.sources.flatMap(({ name, metrics }) => (metrics ? { label: name, metrics } : []))
  if (scored.length < 2) return []
  const title = `${populationLabel(measurement)}: By source`
  return scoreTables(scored, { heading: 'source', layout: layoutOf(measurement.track) }).flatMap((block) =>
    block.type === 'table' ? { ...block, title, folded: true } : [],
  )
}

function findingLists(measurement: Reported, view: View): Block[] {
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

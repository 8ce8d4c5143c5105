import { countOf } from '../../model/finding.js'
import { ERRORS, isRatio } from '../../model/metric.js'
import { compareText, groupBy, own } from '../../model/order.js'
import { RELEASE } from '../../model/release.js'
import type { Regression, Reported } from '../../model/report.js'
import { number, plural, signed } from '../messages/figures.js'
import { causeText, hasSeveralSources, placeOf } from '../messages/phrases.js'
import { type Block, type Cell, list, type View } from '../render/blocks.js'
import { comparisonBlocks, findingItem } from './regressions.js'
import { armPairs, figuresTable, packageBlocks, spareWaivers } from './release.js'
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
  const scored = measurements.map((each) => ({
    label: labelOf(each),
    metrics: each.metrics,
    bounds: each.floors && 'bounds' in each.floors ? each.floors.bounds : undefined,
  }))
  const pairs = armPairs(measurements)
  return [
    { type: 'heading', level: 2, text: `${first.suite}: ${first.track === RELEASE ? first.population : first.track}` },
    ...(first.track === RELEASE
      ? pairs.flatMap((pair) => packageBlocks(pair, profile))
      : [...basisLines(first, profile), ...scoreTables(scored, 'population'), ...figuresTable(pairs)]),
    ...floorLines(measurements),
    ...leftOut(first, view),
    ...causeTable(measurements, view),
    ...worstFiles(measurements, view),
    ...measurements.flatMap((each) =>
      (each.tables ?? []).filter(({ detail }) => view.detailed || !detail).map((table) => breakdown(table, labelOf(each))),
    ),
    ...(view.detailed ? measurements.flatMap(bySource) : []),
    ...comparisonBlocks(measurements, regressions),
    ...spareWaivers(measurements, regressions),
    ...(view.misses > 0 ? measurements.flatMap((each) => findingLists(each, view)) : []),
  ]
}

function labelOf({ population, arm }: Reported): string {
  return arm ? `${population} (${arm})` : population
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

function leftOut(measurement: Reported, view: View): Block[] {
  const { skipped = {}, rejected = [] } = measurement
  const skips = Object.entries(skipped).map(([rule, { count, kinds }]) => {
    const byKind = Object.entries(kinds).map(([kind, each]) => plural(each, kind))
    return `${rule} (${byKind.join(', ') || number(count)})`
  })
  const blocks: Block[] =
    skips.length > 0 ? [{ type: 'text', text: `Skipped on both sides: ${skips.join(', ')}.`, tone: 'quiet' }] : []
  for (const [reason, files] of groupBy(rejected, (each) => each.reason)) {
    const items = files.map((each) => ({
      place: placeOf({ ...each, name: '' }, hasSeveralSources(measurement)),
      name: '',
      remark: each.message ?? '',
    }))
    blocks.push(
      list(`Rejected by the reference, ${reason}: ${plural(files.length, 'file')}`, items, view.listed, {
        tone: 'warning',
        folded: true,
      }),
    )
  }
  return blocks
}

function causeTable(measurements: readonly Reported[], view: View): Block[] {
  const rows = measurements.flatMap((each) =>
    (each.causes ?? [])
      .toSorted((a, b) => b.gain - a.gain)
      .slice(0, view.detailed ? undefined : 5)
      .map((cause): Cell[] => {
        const metric = own(each.metrics, cause.metric)
        return [
          { text: `${labelOf(each)} > ${cause.metric}` },
          { text: causeText(cause) },
          { text: `${number(cause.missed)}/${number(cause.of)}`, figure: true },
          { text: isRatio(metric) ? `${signed((100 * cause.gain) / metric.of, 1)} points` : '', figure: true },
        ]
      }),
  )
  const columns = ['metric', 'trait', 'missed', 'if mended']
  return rows.length > 0
    ? [{ type: 'table', title: 'What the misses share (a correlation, not a proven cause)', columns, rows }]
    : []
}

function worstFiles(measurements: readonly Reported[], view: View): Block[] {
  const rows = measurements.flatMap((each) => {
    const inFiles = each.findings.filter(
      ({ file, metric }) => file && metric !== ERRORS && !/^(files|recall-all|owner|same-code)\b/.test(metric),
    )
    return [...groupBy(inFiles, (finding) => placeOf({ ...finding, line: undefined }, hasSeveralSources(each)))]
      .map(([place, findings]) => ({ place, count: countOf(findings) }))
      .sort((a, b) => b.count - a.count || compareText(a.place, b.place))
      .slice(0, view.detailed ? 10 : 3)
      .map(({ place, count }): Cell[] => [{ text: labelOf(each) }, { text: place }, { text: number(count), figure: true }])
  })
  return rows.length > 0
    ? [{ type: 'table', title: 'Worst files', columns: ['population', 'file', 'findings'], rows, folded: true }]
    : []
}

function bySource(measurement: Reported): Block[] {
  const scored = measurement.corpus.sources.flatMap(({ name, metrics }) => (metrics ? { label: name, metrics } : []))
  if (scored.length < 2) return []
  const title = `${labelOf(measurement)}: By source`
  return scoreTables(scored, 'source').flatMap((block) => (block.type === 'table' ? { ...block, title, folded: true } : []))
}

function findingLists(measurement: Reported, view: View): Block[] {
  const { findings, findingsOmitted } = measurement
  const order = Object.keys(measurement.metrics)
  const lists = [...groupBy(findings, ({ metric }) => metric)]
    .sort(([a], [b]) => order.indexOf(a) - order.indexOf(b))
    .map(([metric, same]) => {
      const items = same.map((finding) => findingItem(finding, hasSeveralSources(measurement)))
      return list(`${labelOf(measurement)} > ${metric}: ${plural(countOf(same), 'finding')}`, items, view.misses, {
        folded: true,
      })
    })
  const cut = `${labelOf(measurement)} has ${plural(findingsOmitted ?? 0, 'more finding')} than a report keeps.`
  return findingsOmitted ? [...lists, { type: 'text', text: cut, tone: 'warning' }] : lists
}

import { countOf, type Finding } from '../../model/finding.js'
import { isRatio } from '../../model/metric.js'
import { groupBy } from '../../model/order.js'
import type { Regression, Report, Reported } from '../../model/report.js'
import { plural } from '../../model/wording.js'
import { figure } from '../messages/figures.js'
import {
  blameText,
  changeFromPrevious,
  changeText,
  hasSeveralSources,
  lossSummary,
  placeOf,
  populationLabel,
  remarkOn,
  withTraits,
} from '../messages/phrases.js'
import { type Block, type Cell, type Item, type Link, list, type View } from '../render/blocks.js'
import { caveats } from './caveats.js'

/** The trait by which the HTML page finds what a regression lost. */
export const NEW_FINDING = 'new finding'

const HEADING: Block = { type: 'heading', level: 2, text: 'Regressions' }
const AGAINST = { floors: 'the recorded counts', baseline: 'the baseline report', previous: 'the previous release' }

/** The regressions of the whole report, with the items behind each. */
export function regressionsSection(report: Report, view: View): Block[] {
  const { compared, items } = report.regressions
  if (items.length > 0) return regressionBlocks(report, view, caveats(report))
  const tone = compared > 0 ? 'good' : 'warning'
  return [HEADING, { type: 'text', text: `None; ${plural(compared, 'metric')} compared.`, tone }, ...caveats(report)]
}

/** For a report that has some. The `warnings` stand under their count. */
export function regressionBlocks({ measurements, regressions }: Report, view: View, warnings: readonly Block[]): Block[] {
  const { compared, items } = regressions
  const rows = items.map((item): Cell[] => [
    { text: nameOf(item), link: item.lost.length > 0 ? linkToLost(item) : { suite: item.suite } },
    { text: figure(item.before), figure: true },
    { text: figure(item.after), figure: true, tone: item.waived ? 'warning' : 'bad' },
    { text: noteOn(item) },
  ])
  const lists = items.flatMap((item) => {
    const measurement = measurements.findLast(({ suite, population }) => suite === item.suite && population === item.population)
    return [...groupBy(item.lost, ({ what }) => what).values()].map((same) => {
      const lost = same.slice(0, view.listed).map((finding): Item => {
        const { source, file, line } = finding
        const link = { ...linkToLost(item), source, file, line }
        return { ...findingItem(finding, measurement !== undefined && hasSeveralSources(measurement)), link }
      })
      const omitted = same.length - lost.length + (item.lostOmitted ?? 0)
      return list(`${nameOf(item)}: ${lossSummary(same)}`, lost, view.listed, { tone: 'bad', omitted })
    })
  })
  const { against } = comparedWith(measurements)
  const waived = items.filter((item) => item.waived).length
  const summary: Block = {
    type: 'text',
    text: `${plural(items.length, 'regression')}${waived > 0 ? `, ${waived} waived` : ''}; ${plural(compared, 'metric')} compared${against && ` with ${against}`}.`,
    tone: waived === items.length ? 'warning' : 'bad',
  }
  return [HEADING, summary, ...warnings, { type: 'table', columns: ['metric', 'before', 'now', 'note'], rows }, ...lists]
}

/** What stands under every table: what it was compared with, what moved, and how many regressions it has. */
export function comparisonBlocks(measurements: readonly Reported[], regressions: readonly Regression[]): Block[] {
  const { count, against } = comparedWith(measurements)
  const names = regressions.map(({ population, metric, waived }) => `${population} > ${metric}${waived ? ' (waived)' : ''}`)
  const text = `Regressions: ${names.join(', ') || 'none'}; ${plural(count, 'metric')} compared${against && ` with ${against}`}.`
  return [...changeBlocks(measurements), { type: 'text', text, tone: names.length > 0 ? 'bad' : count > 0 ? 'good' : 'warning' }]
}

export function comparedWith(measurements: readonly Reported[]): { count: number; against: string } {
  const comparisons = measurements.flatMap(({ comparison }) => comparison ?? [])
  return {
    count: comparisons.reduce((sum, { compared }) => sum + compared, 0),
    against: [...new Set(comparisons.map(({ against }) => AGAINST[against]))].join(' and '),
  }
}

/** What changed besides the tool, and which figures moved. */
export function changeBlocks(measurements: readonly Reported[], except: readonly Regression[] = []): Block[] {
  const comparisons = measurements.flatMap(({ comparison }) => comparison ?? [])
  const changes = [...new Set(comparisons.flatMap((comparison) => comparison.changes.map(changeText)))]
  const { against } = comparedWith(measurements)
  const moves = measurements.flatMap(({ population, comparison }) =>
    (comparison?.moves ?? [])
      .filter(({ metric }) => !except.some((each) => each.population === population && each.metric === metric))
      .map(({ metric, before, after, blame }): Cell[] => [
        { text: `${population} > ${metric}` },
        { text: figure(before), figure: true },
        { text: figure(after), figure: true },
        { text: blameText(blame, after) ?? 'the tool' },
      ]),
  )
  const hasCorpusChange = comparisons.some((comparison) => comparison.changes.some(({ type }) => type === 'corpus'))
  const blocks: Block[] = []
  if (changes.length > 0) {
    const limit = hasCorpusChange ? ' Only the files that did not change are compared.' : ''
    blocks.push({ type: 'text', text: `Compared with ${against}, ${changes.join('; ')}.${limit}`, tone: 'warning' })
  }
  if (moves.length > 0)
    blocks.push({ type: 'table', title: 'What moved', columns: ['metric', 'before', 'now', 'cause'], rows: moves })
  return blocks
}

export function findingItem(finding: Finding, withSource: boolean): Item {
  const remark = withTraits(remarkOn(finding), finding.tags)
  return { place: placeOf(finding, withSource), name: finding.name, remark, code: finding.text }
}

function linkToLost({ suite, population, metric, against }: Regression): Link {
  const label = populationLabel({ population, arm: against === 'previous' ? 'next' : undefined })
  return { suite, population: label, metric, trait: NEW_FINDING }
}

function nameOf({ suite, population, metric }: Regression): string {
  return `${suite} > ${population} > ${metric}`
}

function noteOn({ lost, lostOmitted = 0, blame, before, after, sources, waived }: Regression): string {
  const parts = [
    lost.length > 0 && plural(countOf(lost) + lostOmitted, 'new finding'),
    sources && `over ${sources.join(', ')} only`,
    blameText(blame, after),
    changeFromPrevious(before, after),
    waived && `waived: ${waived}`,
  ]
  return (
    parts.filter(Boolean).join('; ') ||
    (isRatio(after) && isRatio(before) && after.of !== before.of ? 'the total has changed' : '')
  )
}

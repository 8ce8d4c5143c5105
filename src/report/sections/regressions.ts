import type { Finding } from '../../model/finding.js'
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
} from '../messages/phrases.js'
import { type Block, type Cell, type Item, list, type View } from '../render/blocks.js'
import { caveats } from './caveats.js'

/** The trait by which the HTML page finds what a regression lost. */
export const NEW_FINDING = 'new finding'

const AGAINST = { floors: 'the recorded counts', baseline: 'the baseline report', previous: 'the previous release' }

/** The regressions of the whole report, with the items behind each. */
export function regressionsSection(report: Report, view: View): Block[] {
  const { compared, items } = report.regressions
  const { measurements } = report
  const heading: Block = { type: 'heading', level: 2, text: 'Regressions' }
  if (items.length === 0) {
    const none: Block = {
      type: 'text',
      text: `None; ${plural(compared, 'metric')} compared.`,
      tone: compared > 0 ? 'good' : 'warning',
    }
    return [heading, none, ...caveats(report)]
  }
  const rows = items.map((item): Cell[] => [
    { text: nameOf(item), link: { suite: item.suite, ...(item.lost.length > 0 && { metric: item.metric, trait: NEW_FINDING }) } },
    { text: figure(item.before), figure: true },
    { text: figure(item.after), figure: true, tone: item.waived ? 'warning' : 'bad' },
    { text: noteOn(item) },
  ])
  const lists = items.flatMap((item) => {
    const measurement = measurements.findLast(({ suite, population }) => suite === item.suite && population === item.population)
    return [...groupBy(item.lost, ({ what }) => what).values()].map((same) => {
      const lost = same.slice(0, view.listed).map((finding): Item => {
        const { source, file, line } = finding
        const link = { suite: item.suite, population: measurement && populationLabel(measurement), source, file, line }
        return { ...findingItem(finding, measurement !== undefined && hasSeveralSources(measurement)), link }
      })
      const omitted = same.length - lost.length + (item.lostOmitted ?? 0)
      return list(`${nameOf(item)}: ${lossSummary(same)}`, lost, view.listed, { tone: 'bad', omitted })
    })
  })
  const waived = items.filter((item) => item.waived).length
  const summary: Block = {
    type: 'text',
    text: `${plural(items.length, 'regression')}${waived > 0 ? `, ${waived} waived` : ''}; ${plural(compared, 'metric')} compared.`,
    tone: waived === items.length ? 'warning' : 'bad',
  }
  return [heading, summary, ...caveats(report), { type: 'table', columns: ['metric', 'before', 'now', 'note'], rows }, ...lists]
}

/** What stands under every table: what it was compared with, what moved, and how many regressions it has. */
export function comparisonBlocks(measurements: readonly Reported[], regressions: readonly Regression[]): Block[] {
  const comparisons = measurements.flatMap(({ comparison }) => comparison ?? [])
  const changes = [...new Set(comparisons.flatMap((comparison) => comparison.changes.map(changeText)))]
  const compared = comparisons.reduce((sum, comparison) => sum + comparison.compared, 0)
  const against = [...new Set(comparisons.map((comparison) => AGAINST[comparison.against]))].join(' and ')
  const moves = measurements.flatMap(({ population, comparison }) =>
    (comparison?.moves ?? []).map(({ metric, before, after, blame }): Cell[] => [
      { text: `${population} > ${metric}` },
      { text: figure(before), figure: true },
      { text: figure(after), figure: true },
      { text: blameText(blame, after) ?? 'the tool' },
    ]),
  )
  const found =
    regressions.length === 0
      ? 'none'
      : regressions.map(({ population, metric, waived }) => `${population} > ${metric}${waived ? ' (waived)' : ''}`).join(', ')
  const hasCorpusChange = comparisons.some((comparison) => comparison.changes.some(({ type }) => type === 'corpus'))
  const blocks: Block[] = []
  if (changes.length > 0) {
    const limit = hasCorpusChange ? ' The corpus versions differ, so only what did not change is compared.' : ''
    blocks.push({ type: 'text', text: `Since ${against}, ${changes.join('; ')}.${limit}`, tone: 'warning' })
  }
  if (moves.length > 0)
    blocks.push({ type: 'table', title: 'What moved', columns: ['metric', 'before', 'now', 'cause'], rows: moves })
  const text = `Regressions: ${found}; ${plural(compared, 'metric')} compared${against && ` with ${against}`}.`
  return [...blocks, { type: 'text', text, tone: regressions.length > 0 ? 'bad' : compared > 0 ? 'good' : 'warning' }]
}

export function findingItem(finding: Finding, withSource: boolean): Item {
  const remark = [remarkOn(finding), ...(finding.tags ?? [])].filter(Boolean).join(', ')
  return { place: placeOf(finding, withSource), name: finding.name, remark, code: finding.text }
}

function nameOf({ suite, population, metric }: Regression): string {
  return `${suite} > ${population} > ${metric}`
}

function noteOn({ lost, lostOmitted = 0, blame, before, after, sources, waived }: Regression): string {
  const parts = [
    lost.length > 0 && plural(lost.length + lostOmitted, 'new finding'),
    sources && `over ${sources.join(', ')} only`,
    blameText(blame, after),
    changeFromPrevious(before, after),
    waived && `waived: ${waived}`,
  ]
  return parts.filter(Boolean).join('; ')
}

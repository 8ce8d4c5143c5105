import type { Table } from '../../model/measurement.js'
import { ERRORS, hasErrors, isAbsent, isSide, type Metric, splitId, sumOfFamily } from '../../model/metric.js'
import { groupBy, own } from '../../model/order.js'
import { number, plural } from '../../model/wording.js'
import type { Layout } from '../../tracks/layout.js'
import { figure } from '../messages/figures.js'
import type { Block, Cell } from '../render/blocks.js'
import { type Matrix, matrixOf } from './matrix.js'
import { cellOf, coverageCell, hasFigure, type Scored } from './score-cells.js'

export interface TableStyle {
  /** What the rows are: "population" or "source". */
  heading: string
  layout: Layout
  /** Leaves out what is of less use at a glance, unless it fails. */
  brief?: boolean | undefined
  /** Leaves out the absent metrics, but for those that have a floor. */
  hidesAbsent?: boolean | undefined
}

const MOST_KEYS_IN_A_ROW = 7
const MOST_SIDES_INLINE = 3

/**
 * Lays out any track's metrics. Ids of the form `family.key` make a matrix: where the track has a coverage metric and
 * few keys, one table with a column for each key; otherwise a table for each population, with a row for each key.
 */
export function scoreTables(scored: readonly Scored[], style: TableStyle): Block[] {
  const shown = idsToShow(scored, style)
  const isBeside = (id: string) => scored.some(({ metrics }) => isSide(own(metrics, id)))
  const main = shown.filter((id) => !isBeside(id))
  const sides = shown.filter(
    (id) => isBeside(id) && scored.some((each) => hasFigure(each, id)) && (!style.brief || fails(scored, id)),
  )
  const [inline, apart] = sides.length <= MOST_SIDES_INLINE ? [sides, []] : [[], sides]
  return [...mainTables(scored, main, inline, style), ...sideTable(scored, apart, style.heading), ...absences(scored, style)]
}

/** The `sides` stand with the metrics that are in no matrix. */
function mainTables(scored: readonly Scored[], ids: readonly string[], sides: readonly string[], style: TableStyle): Block[] {
  const { coverage } = style.layout
  const withFigures = ids.filter((id) => scored.some((each) => hasFigure(each, id)))
  const matrix = matrixOf(ids, withFigures)
  const others = (style.hidesAbsent ? withFigures : ids).filter((id) => !matrix.has(id))
  if (coverage !== undefined && ids.includes(coverage) && matrix.keys.length <= MOST_KEYS_IN_A_ROW) {
    const beside = others.filter((id) => id !== coverage && withFigures.includes(id) && (id !== ERRORS || scored.some(hasErrors)))
    return [tableOfAll(scored, matrix, coverage, style.heading), ...rowForEach(scored, [...beside, ...sides], style.heading)]
  }
  const tables = style.brief
    ? summedTable(scored, [...ids, ...sides], style)
    : [...columnForEach(scored, [...others, ...sides]), ...scored.flatMap((each) => tableOfOne(each, matrix))]
  return [...rejectedLine(scored), ...tables]
}

/** What the rules leave out of the main figures, and a tool lists all the same. */
function sideTable(scored: readonly Scored[], ids: readonly string[], heading: string): Block[] {
  const parts = ids.map(splitId)
  const matrix = { families: [...new Set(parts.map(({ family }) => family))], keys: [...new Set(parts.map(({ key }) => key))] }
  const rows = scored.flatMap((each) =>
    familiesOf(each, matrix).map((family, index) => [
      { text: index === 0 ? each.label : '' },
      { text: family },
      ...matrix.keys.map((key) => (hasFigure(each, `${family}.${key}`) ? cellOf(each, `${family}.${key}`) : { text: '' })),
    ]),
  )
  const title = 'Also listed (not part of the main figures)'
  return rows.length > 0 ? [{ type: 'table', title, columns: [heading, 'metric', ...matrix.keys], rows, labels: 2 }] : []
}

/** A track's own breakdown. */
export function breakdown({ title, columns, rows, detail }: Table, label: string): Block {
  const cell = (value: string | number | Metric): Cell =>
    typeof value === 'string'
      ? { text: value }
      : { text: typeof value === 'number' ? number(value) : figure(value), figure: true }
  return { type: 'table', title: `${label}: ${title}`, columns, rows: rows.map((row) => row.map(cell)), folded: detail }
}

function tableOfAll(scored: readonly Scored[], matrix: Matrix, coverage: string, heading: string): Block {
  const rows = scored.flatMap((each) => {
    const families = familiesOf(each, matrix)
    return (families.length > 0 ? families : ['']).map((family, index) => [
      { text: index === 0 ? each.label : '' },
      index === 0 ? coverageCell(each, coverage) : { text: '' },
      { text: family },
      ...matrix.keys.map((key) => cellOf(each, `${family}.${key}`)),
    ])
  })
  return { type: 'table', columns: [heading, coverage, 'metric', ...matrix.keys], rows, labels: 3 }
}

function tableOfOne(scored: Scored, matrix: Matrix): Block[] {
  const families = familiesOf(scored, matrix)
  const rows = matrix.keys.map((key) => [{ text: key }, ...families.map((family) => cellOf(scored, `${family}.${key}`))])
  return families.length > 0 ? [{ type: 'table', columns: [scored.label, ...families], rows }] : []
}

// A `family-all` that says what `family` does is not shown twice, nor is a family that has no figure.
function familiesOf(scored: Scored, { families, keys }: Pick<Matrix, 'families' | 'keys'>): string[] {
  const row = (family: string) => keys.map((key) => cellOf(scored, `${family}.${key}`).text).join('\t')
  return families
    .filter((family) => keys.some((key) => hasFigure(scored, `${family}.${key}`)))
    .filter((family) => !family.endsWith('-all') || row(family) !== row(family.slice(0, -'-all'.length)))
}

function idsToShow(scored: readonly Scored[], { brief, layout }: TableStyle): string[] {
  const ids = [...new Set(scored.flatMap(({ metrics }) => Object.keys(metrics)))]
  if (!brief || !layout.brief) return ids
  const names = [layout.coverage, ...layout.brief]
  return ids.filter((id) => names.includes(id) || names.includes(splitId(id).family) || fails(scored, id))
}

function fails(scored: readonly Scored[], id: string): boolean {
  return scored.some((each) => cellOf(each, id).tone === 'bad')
}

function rowForEach(scored: readonly Scored[], ids: readonly string[], heading: string): Block[] {
  const rows = scored.map((each) => [{ text: each.label }, ...ids.map((id) => cellOf(each, id))])
  return ids.length > 0 ? [{ type: 'table', columns: [heading, ...ids], rows }] : []
}

function columnForEach(scored: readonly Scored[], ids: readonly string[]): Block[] {
  const rows = ids.map((id) => [{ text: id }, ...scored.map((each) => cellOf(each, id))])
  return ids.length > 0 ? [{ type: 'table', columns: ['metric', ...scored.map(({ label }) => label)], rows }] : []
}

/** Each family as one figure, and beside them each metric that fails. */
function summedTable(scored: readonly Scored[], ids: readonly string[], { layout, heading }: TableStyle): Block[] {
  const names = layout.brief ?? ids
  const summed = scored.map((each) => {
    const sums = names.flatMap((name) => {
      const sum = sumOfFamily(each.metrics, name)
      return sum ? [[name, sum]] : []
    })
    return { ...each, metrics: { ...Object.fromEntries(sums), ...each.metrics } }
  })
  const present = names.filter((name) => summed.some((each) => hasFigure(each, name)))
  return rowForEach(summed, [...new Set([...present, ...ids.filter((id) => fails(scored, id))])], heading)
}

function rejectedLine([first]: readonly Scored[]): Block[] {
  return first?.rejected
    ? [
        {
          type: 'text',
          text: `The reference rejected ${plural(first.rejected, 'file')}, which no figure covers.`,
          tone: 'warning',
        },
      ]
    : []
}

// Each reason once, since an absent cell has no room for it.
function absences(scored: readonly Scored[], { hidesAbsent }: TableStyle): Block[] {
  const absent = scored.flatMap(({ metrics, bounds }) =>
    Object.entries(metrics).flatMap(([id, metric]) =>
      isAbsent(metric) && (!hidesAbsent || own(bounds, id)) ? { id, reason: metric.absent } : [],
    ),
  )
  const parts = [...groupBy(absent, ({ reason }) => reason)].map(([reason, same]) => {
    const byFamily = groupBy(new Set(same.map(({ id }) => id)), (id) => splitId(id).family)
    const names = [...byFamily].map(([family, ids]) =>
      ids.length > 1 ? `${family}.{${ids.map((id) => splitId(id).key).join(',')}}` : ids[0],
    )
    return `${names.join(', ')} (${reason})`
  })
  return parts.length > 0 ? [{ type: 'text', text: `Absent: ${parts.join('; ')}.`, tone: 'quiet' }] : []
}

import type { Table } from '../../model/measurement.js'
import { ERRORS, hasErrors, isAbsent, isRatio, type Metric, type Metrics, splitId } from '../../model/metric.js'
import { groupBy, own } from '../../model/order.js'
import type { Reported } from '../../model/report.js'
import type { Layout } from '../../tracks/layout.js'
import { figure, fraction, number } from '../messages/figures.js'
import type { Block, Cell } from '../render/blocks.js'
import { type Matrix, matrixOf } from './matrix.js'

type Bounds = Extract<Reported['floors'], { bounds: unknown }>['bounds']

/** One population, or one source of it. */
export interface Scored {
  label: string
  metrics: Metrics
  bounds?: Bounds | undefined
  /** How many files the reference rejected. */
  rejected?: number
}

export interface TableStyle {
  /** What the rows are: "population" or "source". */
  heading: string
  layout: Layout
  /** Leaves out what is of less use at a glance, unless it fails. */
  brief?: boolean | undefined
}

const MOST_KEYS_IN_A_ROW = 7

/**
 * Lays out any track's metrics. Ids of the form `family.key` make a matrix: where the track has a coverage metric and
 * few keys, one table with a column for each key; otherwise a table for each population, with a row for each key.
 */
export function scoreTables(scored: readonly Scored[], style: TableStyle): Block[] {
  const ids = [...new Set(scored.flatMap(({ metrics }) => Object.keys(metrics)))]
  const shown = ids.filter((id) => scored.some((each) => hasFigure(each, id)))
  const inBrief = style.brief ? (style.layout.brief ?? []) : []
  const matrix = matrixOf(style.brief && inBrief.some((id) => id.includes('.')) ? [] : ids, shown)
  const { coverage } = style.layout
  const isOneTable = coverage !== undefined && ids.includes(coverage) && matrix.keys.length <= MOST_KEYS_IN_A_ROW
  const others = ids.filter((id) => !matrix.has(id) && !(isOneTable && id === coverage))
  const blocks = isOneTable
    ? [tableOfAll(scored, matrix, coverage, style.heading), ...otherMetrics(scored, others, style)]
    : [...otherMetrics(scored, others, style), ...scored.flatMap((each) => tableOfOne(each, matrix))]
  const rejected = scored[0]?.rejected
  if (!isOneTable && rejected) {
    blocks.unshift({ type: 'text', text: `Rejected files, which no figure covers: ${number(rejected)}.`, tone: 'warning' })
  }
  return style.brief ? blocks : [...blocks, ...absences(scored)]
}

/** A track's own breakdown. */
export function breakdown({ title, columns, rows, detail }: Table, label: string): Block {
  const cell = (value: string | number | Metric): Cell =>
    typeof value === 'string'
      ? { text: value }
      : { text: typeof value === 'number' ? number(value) : figure(value), figure: true }
  return { type: 'table', title: `${label}: ${title}`, columns, rows: rows.map((row) => row.map(cell)), folded: detail }
}

function hasFigure({ metrics, bounds }: Scored, id: string): boolean {
  const metric = own(metrics, id)
  return (metric !== undefined && !isAbsent(metric)) || own(bounds, id) !== undefined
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
function familiesOf(scored: Scored, { families, keys }: Matrix): string[] {
  const row = (family: string) => keys.map((key) => cellOf(scored, `${family}.${key}`).text).join('\t')
  return families
    .filter((family) => keys.some((key) => hasFigure(scored, `${family}.${key}`)))
    .filter((family) => !family.endsWith('-all') || row(family) !== row(family.slice(0, -'-all'.length)))
}

/** The metrics outside the matrix: a row for each, or in brief a column for each. */
function otherMetrics(scored: readonly Scored[], ids: readonly string[], { heading, layout, brief }: TableStyle): Block[] {
  const fails = (id: string) => scored.some((each) => cellOf(each, id).tone === 'bad')
  const isWanted = (id: string) => {
    if (id === ERRORS && (brief || layout.coverage)) return false
    if (brief && layout.brief) return layout.brief.includes(id)
    return scored.some((each) => hasFigure(each, id)) || !layout.coverage
  }
  const shown = ids.filter((id) => fails(id) || isWanted(id))
  if (shown.length === 0) return []
  if (brief || layout.coverage) {
    const rows = scored.map((each) => [{ text: each.label }, ...shown.map((id) => cellOf(each, id))])
    return [{ type: 'table', columns: [heading, ...shown], rows }]
  }
  const rows = shown.map((id) => [{ text: id }, ...scored.map((each) => cellOf(each, id))])
  return [{ type: 'table', columns: ['metric', ...scored.map(({ label }) => label)], rows }]
}

function cellOf({ metrics, bounds, label }: Scored, id: string): Cell {
  const [metric, bound] = [own(metrics, id), own(bounds, id)]
  if (!metric) return { text: '' }
  const broken = bound?.holds === false || (id === ERRORS && hasErrors({ metrics }))
  if (isAbsent(metric)) return { text: 'absent', figure: true, tone: broken ? 'bad' : 'quiet' }
  let limit = ''
  if (bound?.holds === false) limit = bound.floor === undefined ? ` > ${bound.ceiling}` : ` < ${bound.floor}%`
  const hasFindings = isRatio(metric) ? metric.count < metric.of : 'better' in metric && 'count' in metric && metric.count > 0
  return {
    text: figure(metric) + limit,
    figure: true,
    ...(broken && { tone: 'bad' }),
    ...(isRatio(metric) && { bar: { value: (100 * metric.count) / metric.of, floor: bound?.floor } }),
    ...(hasFindings && { link: { population: label, metric: id } }),
  }
}

function coverageCell(scored: Scored, id: string): Cell {
  const held = own(scored.metrics, id)
  const { tone, text } = cellOf(scored, id)
  const share = isRatio(held) && !tone ? fraction(held) : text
  if (!scored.rejected) return { text: share, figure: true, tone }
  return { text: `${share}, ${number(scored.rejected)} rejected`, figure: true, tone: tone ?? 'warning' }
}

// Each reason once, since an absent cell has no room for it.
function absences(scored: readonly Scored[]): Block[] {
  const absent = scored.flatMap(({ metrics }) =>
    Object.entries(metrics).flatMap(([id, metric]) => (isAbsent(metric) ? { id, reason: metric.absent } : [])),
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

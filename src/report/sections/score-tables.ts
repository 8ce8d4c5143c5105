import type { Table } from '../../model/measurement.js'
import { ERRORS, hasErrors, isAbsent, isRatio, type Metric, type Metrics } from '../../model/metric.js'
import { groupBy, own } from '../../model/order.js'
import type { Reported } from '../../model/report.js'
import { figure, fraction, number } from '../messages/figures.js'
import type { Block, Cell } from '../render/blocks.js'

type Bounds = Extract<Reported['floors'], { bounds: unknown }>['bounds']

/** One population, or one source of it. */
export interface Scored {
  label: string
  metrics: Metrics
  bounds?: Bounds | undefined
}

const WIDEST_ROW = 6

/**
 * Lays out any track's metrics. Ids of the form `family.key` make a matrix: with few keys, one table for all
 * populations with a column for each key; with many, a table for each population with a row for each key.
 */
export function scoreTables(scored: readonly Scored[], heading: string): Block[] {
  const ids = [...new Set(scored.flatMap(({ metrics }) => Object.keys(metrics)))]
  const isMeasured = (id: string) =>
    scored.some(({ metrics, bounds }) => !isAbsent(own(metrics, id) ?? { absent: '' }) || own(bounds, id))
  const families = groupBy(
    ids.filter((id) => id.includes('.')),
    (id) => split(id)[0],
  )
  const [[, largest = []] = []] = [...families].sort((a, b) => b[1].length - a[1].length)
  const allKeys = largest.map((id) => split(id)[1])
  const inMatrix = [...families]
    .filter(([, members]) => members.every((id) => allKeys.includes(split(id)[1])))
    .map(([family]) => family)
  const keys = allKeys.filter((key) => inMatrix.some((family) => isMeasured(`${family}.${key}`)))
  const isCompact = ids.includes('files') && keys.length <= WIDEST_ROW
  const others = ids
    .filter((id) => !inMatrix.includes(split(id)[0]) || !id.includes('.'))
    .filter((id) => id !== 'files' || !isCompact)
  const shown = others.filter((id) => id !== ERRORS || !ids.includes('files') || scored.some(hasErrors))
  const familiesOf = ({ metrics }: Scored) =>
    [
      ...new Set(
        Object.keys(metrics)
          .filter((id) => keys.includes(split(id)[1]))
          .map((id) => split(id)[0]),
      ),
    ].filter((family) => inMatrix.includes(family))
  const blocks: Block[] = []
  if (shown.length > 0) {
    const rows = shown.map((id) => [{ text: id }, ...scored.map((each) => cellOf(each, id))])
    blocks.push({ type: 'table', columns: ['metric', ...scored.map(({ label }) => label)], rows })
  }
  if (isCompact) {
    const rows = scored.flatMap((each) =>
      (keys.length > 0 ? familiesOf(each) : ['']).map((family, index) => [
        { text: index === 0 ? each.label : '' },
        index === 0 ? filesCell(each) : { text: '' },
        { text: family },
        ...keys.map((key) => cellOf(each, `${family}.${key}`)),
      ]),
    )
    blocks.unshift({ type: 'table', columns: [heading, 'files', 'metric', ...keys], rows })
  } else if (keys.length > 0) {
    for (const each of scored) {
      const rows = keys.map((key) => [{ text: key }, ...familiesOf(each).map((family) => cellOf(each, `${family}.${key}`))])
      blocks.push({ type: 'table', columns: [each.label, ...familiesOf(each)], rows })
    }
  }
  return [...blocks, ...absences(scored)]
}

/** A track's own breakdown. */
export function breakdown({ title, columns, rows, detail }: Table, label: string): Block {
  const cell = (value: string | number | Metric): Cell =>
    typeof value === 'string'
      ? { text: value }
      : { text: typeof value === 'number' ? number(value) : figure(value), figure: true }
  return { type: 'table', title: `${label}: ${title}`, columns, rows: rows.map((row) => row.map(cell)), folded: detail }
}

function split(id: string): [family: string, key: string] {
  const dot = id.indexOf('.')
  return dot === -1 ? [id, ''] : [id.slice(0, dot), id.slice(dot + 1)]
}

function cellOf({ metrics, bounds }: Scored, id: string): Cell {
  const [metric, bound] = [own(metrics, id), own(bounds, id)]
  if (!metric) return { text: '' }
  const broken = bound?.holds === false || (id === ERRORS && hasErrors({ metrics }))
  const limit = bound?.holds === false ? (bound.floor === undefined ? ` > ${bound.ceiling}` : ` < ${bound.floor}%`) : ''
  if (isAbsent(metric)) return { text: 'absent', figure: true, tone: broken ? 'bad' : 'quiet' }
  return {
    text: figure(metric) + limit,
    figure: true,
    ...(broken && { tone: 'bad' }),
    ...(isRatio(metric) && { bar: { value: (100 * metric.count) / metric.of, floor: bound?.floor } }),
  }
}

function filesCell(scored: Scored): Cell {
  const files = own(scored.metrics, 'files')
  const { tone, text } = cellOf(scored, 'files')
  return { text: isRatio(files) && !tone ? fraction(files) : text, figure: true, tone }
}

// Each reason once, since an absent cell has no room for it.
function absences(scored: readonly Scored[]): Block[] {
  const absent = scored.flatMap(({ metrics }) =>
    Object.entries(metrics).flatMap(([id, metric]) => (isAbsent(metric) ? { id, reason: metric.absent } : [])),
  )
  const parts = [...groupBy(absent, ({ reason }) => reason)].map(([reason, same]) => {
    const byFamily = groupBy(new Set(same.map(({ id }) => id)), (id) => split(id)[0])
    const names = [...byFamily].map(([family, ids]) =>
      ids.length > 1 ? `${family}.{${ids.map((id) => split(id)[1]).join(',')}}` : ids[0],
    )
    return `${names.join(', ')} (${reason})`
  })
  return parts.length > 0 ? [{ type: 'text', text: `Absent: ${parts.join('; ')}.`, tone: 'quiet' }] : []
}

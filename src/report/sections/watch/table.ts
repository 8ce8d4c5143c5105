import { isWorse } from '../../../gate/compare/compare.js'
import { isAbsent, isDefects, isGraded, isRatio, type Metric, splitId } from '../../../model/metric.js'
import { own } from '../../../model/order.js'
import type { Reported } from '../../../model/report.js'
import { figure, signed } from '../../messages/figures.js'
import type { Block, Cell } from '../../render/blocks.js'

interface Row {
  id: string
  metric: Metric
  change: Cell | undefined
  limit: string
  fails: boolean
}

/** A row for each metric that fails, has moved or could be better, in that order of need. The rest share a line. */
export function changeTable(now: Reported, before: Reported | undefined, mostRows: number): Block[] {
  const all = Object.entries(now.metrics).map(([id, metric]) => rowOf(id, metric, now, before))
  const rows = all.filter((row) => (row.fails || !isAbsent(row.metric)) && !repeatsAnother(row, all))
  const open = rows.filter((row) => row.fails || row.change || !isPerfect(row.metric))
  const kept = new Set(open.toSorted((a, b) => need(b) - need(a)).slice(0, mostRows))
  const cells = open
    .filter((row) => kept.has(row))
    .map(({ id, metric, change, limit, fails }): Cell[] => [
      { text: id },
      { text: figure(metric), figure: true, ...(fails && { tone: 'bad' }) },
      change ?? { text: '', figure: true },
      { text: limit, figure: true, tone: fails ? 'bad' : 'quiet' },
    ])
  // "precision" stands for all of its kinds, unless one of them has a row.
  const openFamilies = open.map(({ id }) => splitId(id).family)
  const nameOf = ({ id }: Row) => (openFamilies.includes(splitId(id).family) ? id : splitId(id).family)
  const perfect = [...new Set(rows.filter((row) => !open.includes(row)).map(nameOf))]
  const rest = [
    open.length > kept.size && `${open.length - kept.size} more do not fit.`,
    perfect.length > 0 && `Nothing to mend in ${perfect.join(', ')}.`,
  ].filter(Boolean)
  return [
    ...(cells.length > 0 ? [{ type: 'table', columns: ['metric', 'now', 'change', 'floor'], rows: cells } satisfies Block] : []),
    ...(rest.length > 0 ? [{ type: 'message', text: `  ${rest.join(' ')}`, tone: 'quiet' } satisfies Block] : []),
  ]
}

function rowOf(id: string, metric: Metric, { floors }: Reported, before: Reported | undefined): Row {
  const bound = floors && 'bounds' in floors ? own(floors.bounds, id) : undefined
  let limit = ''
  if (bound?.floor !== undefined) limit = `${bound.floor}%`
  if (bound?.ceiling !== undefined) limit = `at most ${bound.ceiling}`
  return { id, metric, change: changeCell(own(before?.metrics, id), metric), limit, fails: bound?.holds === false }
}

function changeCell(before: Metric | undefined, after: Metric): Cell | undefined {
  if (!before || !isGraded(before) || !isGraded(after)) return undefined
  const difference = amount(after) - amount(before)
  if (difference === 0) return undefined
  const text = isRatio(after) ? `${signed(difference, 1)} points` : signed(difference)
  return { text, figure: true, tone: isWorse(before, after) ? 'bad' : 'good' }
}

function amount(metric: Metric): number {
  if (isRatio(metric)) return (100 * metric.count) / metric.of
  return 'count' in metric ? metric.count : 0
}

function isPerfect(metric: Metric): boolean {
  return isRatio(metric) ? metric.count === metric.of : isDefects(metric) && metric.count === 0
}

// As `recall-all.method` does `recall.method`, where the tool holds every file.
function repeatsAnother({ id, metric }: Row, all: readonly Row[]): boolean {
  return all.some((other) => other.id !== id && other.id === id.replace('-all.', '.') && figure(other.metric) === figure(metric))
}

function need({ fails, change, metric }: Row): number {
  if (fails) return 3
  if (change) return 2
  return isGraded(metric) ? 1 : 0
}

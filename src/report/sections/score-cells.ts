import { ERRORS, hasErrors, isAbsent, isRatio, type Metrics } from '../../model/metric.js'
import { own } from '../../model/order.js'
import type { Reported } from '../../model/report.js'
import { number } from '../../model/wording.js'
import { figure, fraction } from '../messages/figures.js'
import type { Cell } from '../render/blocks.js'

type Bounds = Extract<Reported['floors'], { bounds: unknown }>['bounds']

/** One population, or one source of it. */
export interface Scored {
  label: string
  metrics: Metrics
  bounds?: Bounds | undefined
  /** How many files the reference rejected. */
  rejected?: number
}

export function hasFigure({ metrics, bounds }: Scored, id: string): boolean {
  const metric = own(metrics, id)
  return (metric !== undefined && !isAbsent(metric)) || own(bounds, id) !== undefined
}

export function cellOf({ metrics, bounds, label }: Scored, id: string): Cell {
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

export function coverageCell(scored: Scored, id: string): Cell {
  const held = own(scored.metrics, id)
  const { tone, text } = cellOf(scored, id)
  const share = isRatio(held) && !tone ? fraction(held) : text
  if (!scored.rejected) return { text: share, figure: true, tone }
  return { text: `${share}, ${number(scored.rejected)} rejected`, figure: true, tone: tone ?? 'warning' }
}

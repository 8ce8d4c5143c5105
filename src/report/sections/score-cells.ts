import { countOf, countsAgainst, type Finding } from '../../model/finding.js'
import { ERRORS, hasErrors, isAbsent, isDefects, isRatio, type Metrics } from '../../model/metric.js'
import { increment, own } from '../../model/order.js'
import type { Reported } from '../../model/report.js'
import { number } from '../../model/wording.js'
import { figure, fraction } from '../messages/figures.js'
import { populationLabel } from '../messages/phrases.js'
import type { Cell, Link } from '../render/blocks.js'

type Counted = Pick<Finding, 'source' | 'metric' | 'count'> & { names?: string[] }

type Bounds = Extract<Reported['floors'], { bounds: unknown }>['bounds']

/** One population, or one source of it. */
export interface Scored {
  label: string
  metrics: Metrics
  bounds?: Bounds | undefined
  /** How many files the reference rejected. */
  rejected?: number
  /** Where its figures lead on the HTML page, and how many findings each metric has there. */
  findings?: { link: Link; counts: { metric: string; count: number }[] }
}

/** The findings of a population, or of one of its sources, with those that the report counts and does not keep. */
export function findingsOf(measurement: Reported, from?: string): NonNullable<Scored['findings']> {
  const counts = new Map<string, number>()
  for (const { source, metric, count = 1, names } of [
    ...measurement.findings,
    ...(measurement.moreFindings ?? []),
  ] as Counted[]) {
    if (from === undefined || source === from) increment(counts, metric, count * (names?.length ?? 1))
  }
  return {
    link: { population: populationLabel(measurement), from },
    counts: [...counts].map(([metric, count]) => ({ metric, count })),
  }
}

export function hasFigure({ metrics, bounds }: Scored, id: string): boolean {
  const metric = own(metrics, id)
  return (metric !== undefined && !isAbsent(metric)) || own(bounds, id) !== undefined
}

export function cellOf({ metrics, bounds, findings }: Scored, id: string): Cell {
  const [metric, bound] = [own(metrics, id), own(bounds, id)]
  if (!metric) return { text: '' }
  const broken = bound?.holds === false || (id === ERRORS && hasErrors({ metrics }))
  if (isAbsent(metric)) return { text: 'absent', figure: true, tone: broken ? 'bad' : 'quiet' }
  let limit = ''
  if (bound?.holds === false) limit = bound.floor === undefined ? ` > ${bound.ceiling}` : ` < ${bound.floor}%`
  const shortfall = isRatio(metric) ? metric.of - metric.count : isDefects(metric) ? metric.count : 0
  // Some figures are other views of one list of findings. A link from those would open a number that they do not state.
  const isListed = findings && shortfall > 0 && shortfall === countOf(findings.counts.filter((each) => countsAgainst(each, id)))
  return {
    text: figure(metric) + limit,
    figure: true,
    ...(broken && { tone: 'bad' }),
    ...(isRatio(metric) && { bar: { value: (100 * metric.count) / metric.of, floor: bound?.floor } }),
    ...(isListed && { link: { ...findings.link, metric: id } }),
  }
}

export function coverageCell(scored: Scored, id: string): Cell {
  const held = own(scored.metrics, id)
  const { tone, text, link } = cellOf(scored, id)
  const share = isRatio(held) && !tone ? fraction(held) : text
  if (!scored.rejected) return { text: share, figure: true, tone, link }
  return { text: `${share}, ${number(scored.rejected)} rejected`, figure: true, tone: tone ?? 'warning', link }
}

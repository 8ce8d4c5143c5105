import { countOf, type Finding } from '../../model/finding.js'
import { defects, type Metric, ratio } from '../../model/metric.js'
import { sortedBy } from '../../model/order.js'

export type Item = Omit<Finding, 'metric' | 'source'>

/** A metric, and the items that count against it. */
export interface Tally<Each extends Item = Item> {
  metric: Metric
  items: Each[]
}

export function recall<Each extends Item>(of: number, missed: Each[]): Tally<Each> {
  return { metric: ratio(of - countOf(missed), of, 'none in the corpus'), items: missed }
}

/** The items are sorted, since a tool's order may differ from run to run. */
export function precision<Each extends Item>(matched: number, wrong: Each[], whenEmpty = 'none listed'): Tally<Each> {
  return {
    metric: ratio(matched, matched + countOf(wrong), whenEmpty),
    items: sortedBy(wrong, ({ file, name }) => `${file}\t${name}`),
  }
}

/** A tool that failed has listed nothing, which must not pass for having no defects. */
export function defectCount<Each extends Item>(items: Each[], failed: boolean): Tally<Each> {
  return { metric: failed ? { absent: 'the tool failed' } : defects(countOf(items)), items }
}

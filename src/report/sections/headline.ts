import { compareRatios, isRatio, type Ratio, sumOfFamily } from '../../model/metric.js'
import type { Reported } from '../../model/report.js'
import { layoutOf } from '../../tracks/layouts.js'
import { figure } from '../messages/figures.js'
import { populationLabel } from '../messages/phrases.js'
import type { Block, Cell } from '../render/blocks.js'

const GOOD_SHARE = 0.95
const FAIR_SHARE = 0.7

/** The figures that stand for a population in the overview. One that is the weakest of several has its `name`. */
export function headlineOf({ track, metrics }: Reported): ((Ratio & { name?: string }) | undefined)[] {
  return layoutOf(track).headline.map(({ names, weakest }) => {
    const ratios = names.flatMap((name) => {
      const sum = sumOfFamily(metrics, name)
      return isRatio(sum) ? { ...sum, ...(weakest && { name }) } : []
    })
    return (weakest ? ratios.sort(compareRatios) : ratios)[0]
  })
}

export function gradeOf({ count, of }: Ratio): 'good' | 'warning' | 'bad' {
  if (count / of >= GOOD_SHARE) return 'good'
  return count / of >= FAIR_SHARE ? 'warning' : 'bad'
}

/** The overview's figures, on the suite's own page. None where they are plain metrics, which its tables have. */
export function headlineTable(measurements: readonly Reported[]): Block[] {
  const [first] = measurements
  const headline = first ? layoutOf(first.track).headline : []
  if (!first || headline.every(({ label, weakest }) => weakest || Object.hasOwn(first.metrics, label))) return []
  const rows = measurements.map((each): Cell[] => [
    { text: populationLabel(each) },
    ...headlineOf(each).map((ratio) => ({ text: ratio ? figure(ratio) : 'absent', figure: true })),
  ])
  return [{ type: 'table', columns: ['in all', ...headline.map(({ label }) => label)], rows }]
}

import { hasErrors, isRatio, type Metrics, type Ratio, sumOfFamily } from '../../model/metric.js'
import { groupBy } from '../../model/order.js'
import type { Report, Reported } from '../../model/report.js'
import { number } from '../../model/wording.js'
import { layoutOf, rankOfTrack } from '../../tracks/layouts.js'
import { percent } from '../messages/figures.js'
import { populationLabel } from '../messages/phrases.js'
import type { Block, Cell, Tone } from '../render/blocks.js'

const GOOD_PERCENT = 95
const FAIR_PERCENT = 70

/** Suites by populations, with a table for each track. */
export function overviewSection(report: Report): Block[] {
  const tracks = [...groupBy(report.measurements, ({ track }) => track)].sort(([a], [b]) => rankOfTrack(a) - rankOfTrack(b))
  const tables = tracks.map(([track, measurements]): Block => {
    const labels = [...new Set(measurements.map(populationLabel))]
    const rows = [...groupBy(measurements, ({ suite }) => suite)].map(([suite, own]): Cell[] => {
      const rejected = own[0]?.rejected?.length ?? 0
      const cells = labels.map((label) => {
        const measurement = own.find((each) => populationLabel(each) === label)
        return measurement ? headlineCell(measurement, report) : { text: '' }
      })
      const name: Cell = rejected > 0 ? { text: `${suite} (${number(rejected)} rejected)`, tone: 'warning' } : { text: suite }
      return [{ ...name, link: { suite } }, ...cells]
    })
    const figures = layoutOf(track).headline.map(({ label }) => label)
    return { type: 'table', columns: [figures.length > 0 ? `${track}: ${figures.join(' / ')}` : track, ...labels], rows }
  })
  return tables.length > 0 ? [{ type: 'heading', level: 2, text: 'Overview' }, ...tables] : []
}

function headlineCell(measurement: Reported, report: Report): Cell {
  const figures = layoutOf(measurement.track).headline.map(({ names }) => firstSum(measurement.metrics, names))
  const text = figures.map((each) => (each ? percent(each) : 'absent').padStart('100.0%'.length)).join(' / ')
  const trouble = troubleOf(measurement, report)
  const [first] = figures
  const value = first && (100 * first.count) / first.of
  return {
    text: trouble ? [trouble, text.trimStart()].filter(Boolean).join(': ') : text || 'measured',
    figure: true,
    tone: trouble ? 'bad' : undefined,
    grade: value === undefined ? undefined : gradeOf(value),
    link: { suite: measurement.suite },
  }
}

function firstSum(metrics: Metrics, names: readonly string[]): Ratio | undefined {
  return names.map((name) => sumOfFamily(metrics, name)).find(isRatio)
}

function troubleOf(measurement: Reported, { regressions }: Report): string | undefined {
  const { floors, suite, population, arm } = measurement
  if (hasErrors(measurement)) return 'errors'
  if (floors && 'bounds' in floors && Object.values(floors.bounds).some(({ holds }) => !holds)) return 'below a floor'
  const hasRegressed = regressions.items.some((item) => item.suite === suite && item.population === population && !item.waived)
  return hasRegressed && arm !== 'previous' ? 'regressed' : undefined
}

function gradeOf(percentage: number): Tone {
  if (percentage >= GOOD_PERCENT) return 'good'
  return percentage >= FAIR_PERCENT ? 'warning' : 'bad'
}

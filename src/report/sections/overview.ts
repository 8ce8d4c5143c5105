import { hasErrors } from '../../model/metric.js'
import { groupBy } from '../../model/order.js'
import type { Report, Reported } from '../../model/report.js'
import { number } from '../../model/wording.js'
import { layoutOf, rankOfTrack } from '../../tracks/layouts.js'
import { percent } from '../messages/figures.js'
import { populationLabel } from '../messages/phrases.js'
import type { Block, Cell } from '../render/blocks.js'
import { gradeOf, headlineOf } from './headline.js'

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
  const figures = headlineOf(measurement)
  const text = figures
    .map((each) => (each ? [each.name, percent(each)].filter(Boolean).join(' ') : 'absent').padStart('100.0%'.length))
    .join(' / ')
  const trouble = troubleOf(measurement, report)
  const [first] = figures
  return {
    text: trouble ? [trouble, text.trimStart()].filter(Boolean).join(': ') : text || 'measured',
    figure: true,
    tone: trouble ? (measurement.rival ? 'warning' : 'bad') : undefined,
    grade: first && gradeOf(first),
    link: { suite: measurement.suite },
  }
}

function troubleOf(measurement: Reported, { regressions }: Report): string | undefined {
  const { floors, suite, population, arm } = measurement
  if (hasErrors(measurement)) return 'errors'
  if (floors && 'bounds' in floors && Object.values(floors.bounds).some(({ holds }) => !holds)) return 'below a floor'
  const hasRegressed = regressions.items.some((item) => item.suite === suite && item.population === population && !item.waived)
  return hasRegressed && arm !== 'previous' ? 'regressed' : undefined
}

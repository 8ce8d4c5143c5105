import { countOf } from '../../model/finding.js'
import { ERRORS, splitId } from '../../model/metric.js'
import { compareText, groupBy } from '../../model/order.js'
import type { Reported } from '../../model/report.js'
import { number } from '../../model/wording.js'
import { layoutOf } from '../../tracks/layouts.js'
import { hasSeveralSources, placeOf, populationLabel } from '../messages/phrases.js'
import type { Block, Cell } from '../render/blocks.js'
import { findingsOf } from './score-cells.js'
import { scoreTables } from './score-tables.js'

export function worstFiles(measurements: readonly Reported[]): Block[] {
  const rows = measurements
    .filter(({ rival }) => !rival)
    .flatMap((each) =>
      rankedFiles(each)
        .slice(0, 10)
        .map(({ place, count, link }): Cell[] => [
          { text: link.population },
          { text: place, link },
          { text: number(count), figure: true },
        ]),
    )
  return rows.length > 0
    ? [{ type: 'table', title: 'Worst files', columns: ['population', 'file', 'findings'], rows, folded: true }]
    : []
}

/** The same in a line for each population. */
export function worstFilesLines(measurements: readonly Reported[]): Block[] {
  return measurements
    .filter(({ rival }) => !rival)
    .flatMap((each) => {
      const files = rankedFiles(each)
        .slice(0, 3)
        .map(({ place, count }) => `${place} (${number(count)})`)
      const whose = measurements.length > 1 ? ` of ${populationLabel(each)}` : ''
      return files.length > 0 ? { type: 'text', text: `Worst files${whose}: ${files.join(', ')}.` } : []
    })
}

/** The files with most findings first, not counting those that repeat others or are no fault of a place. */
function rankedFiles(each: Reported) {
  const families = new Set(each.findings.map(({ metric }) => splitId(metric).family))
  const leftOut = [...(layoutOf(each.track).secondary ?? []), ERRORS].filter((family) => families.has(family))
  const inFiles = each.findings.filter(({ file, metric }) => file && !leftOut.includes(splitId(metric).family))
  const withSource = hasSeveralSources(each)
  const population = populationLabel(each)
  return [...groupBy(inFiles, ({ source, file }) => placeOf({ source, file, name: '' }, withSource))]
    .map(([place, findings]) => ({ place, count: countOf(findings), first: findings[0] }))
    .sort((a, b) => b.count - a.count || compareText(a.place, b.place))
    .map(({ place, count, first: { source, file } }) => ({
      place,
      count,
      link: { population, without: leftOut.join(', ') || undefined, source, file },
    }))
}

/** A population's figures for each source of a corpus that has several. */
export function bySource(measurement: Reported): Block[] {
  const scored = measurement.corpus.sources.flatMap(({ name, metrics }) =>
    metrics ? { label: name, metrics, findings: findingsOf(measurement, name) } : [],
  )
  if (scored.length < 2) return []
  const tables = scoreTables(scored, { heading: 'source', layout: layoutOf(measurement.track) })
  return tables.flatMap((block, index) => {
    if (block.type !== 'table') return []
    const [first, ...others] = block.columns
    const subject = index === 0 ? '' : ` (${first === 'source' ? others.join(', ') : first})`
    return { ...block, title: `${populationLabel(measurement)}: By source${subject}`, folded: true }
  })
}

import { countOf } from '../../model/finding.js'
import type { Cause } from '../../model/measurement.js'
import { isRatio } from '../../model/metric.js'
import { own } from '../../model/order.js'
import type { Reported } from '../../model/report.js'
import { number } from '../../model/wording.js'
import { signed } from '../messages/figures.js'
import { causeText, populationLabel } from '../messages/phrases.js'
import type { Block, Cell } from '../render/blocks.js'
import { FOUND_BY_A_RIVAL, foundByRivals } from '../rivals.js'

interface Found {
  measurement: Reported
  cause: Cause
}

/** What the misses of one suite share: the `most` best for each population. */
export function causeTable(measurements: readonly Reported[], most: number): Block[] {
  const rows = measurements.flatMap((each) => [
    ...ranked([each])
      .slice(0, most)
      .map((found) => causeRow(found, [])),
    ...rivalRows([each], measurements, false),
  ])
  return table('What the misses share (a correlation, not a proven cause)', rows)
}

/** Over all suites, the traits whose mending would find most. */
export function bestToMend(measurements: readonly Reported[], most: number): Block[] {
  const rows = ranked(measurements.filter(({ arm }) => arm !== 'previous'))
    .slice(0, most)
    .map((found) => causeRow(found, [found.measurement.suite]))
  return table('The best things to mend (what misses share: a correlation, not a proven cause)', [
    ...rows,
    ...rivalRows(measurements, measurements, true).slice(0, 1),
  ])
}

function ranked(measurements: readonly Reported[]): Found[] {
  return measurements
    .filter(({ rival }) => !rival)
    .flatMap((measurement) => (measurement.causes ?? []).map((cause) => ({ measurement, cause })))
    .sort((a, b) => b.cause.gain - a.cause.gain)
}

function causeRow({ measurement, cause }: Found, prefix: string[]): Cell[] {
  const metric = own(measurement.metrics, cause.metric)
  const population = populationLabel(measurement)
  const trait = causeText(cause)
  return [
    { text: [...prefix, population, cause.metric].join(' > ') },
    { text: trait, link: { suite: measurement.suite, population, metric: cause.metric, trait } },
    { text: `${number(cause.missed)}/${number(cause.of)}`, figure: true },
    { text: `+${number(Math.round(cause.gain))}`, figure: true },
    { text: isRatio(metric) ? signed((100 * cause.gain) / metric.of, 1) : '', figure: true },
  ]
}

/** For each of these populations that misses something which a rival finds, the largest first. */
function rivalRows(measurements: readonly Reported[], all: readonly Reported[], withSuite: boolean): Cell[][] {
  return measurements
    .map((measurement) => ({ measurement, count: countOf([...foundByRivals(measurement, all)]) }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count)
    .map(({ measurement: { suite, population }, count }) => [
      { text: withSuite ? `${suite} > ${population}` : population },
      { text: FOUND_BY_A_RIVAL, link: { suite, population, trait: FOUND_BY_A_RIVAL } },
      { text: number(count), figure: true },
      { text: `+${number(count)}`, figure: true },
      { text: '', figure: true },
    ])
}

function table(title: string, rows: Cell[][]): Block[] {
  return rows.length > 0 ? [{ type: 'table', title, columns: ['metric', 'trait', 'missed', 'if mended', 'points'], rows }] : []
}

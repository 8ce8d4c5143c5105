import { groupBy } from '../../model/order.js'
import type { Regression, Report, Reported } from '../../model/report.js'
import { rankOfTrack } from '../../tracks/layouts.js'
import type { Block, View } from '../render/blocks.js'
import { bestToMend } from './causes.js'
import { overviewSection } from './overview.js'
import { regressionsSection } from './regressions.js'
import { suiteSection } from './suite.js'

const BEST_TO_MEND = 5

const WITHHELD: Block = {
  type: 'text',
  text: 'Some source lines are withheld. In CI, only generated code and files that this repository tracks are quoted, unless the plugin has `embedSource: true`. With `false`, none is.',
  tone: 'quiet',
}

/** A written report as blocks. */
export function reportBlocks(report: Report, view: View): Block[] {
  const verdict = regressionsSection(report, view)
  return [
    ...titleBlocks(report),
    ...(suiteCount(report) > 1 ? overviewBlocks(report, verdict) : verdict),
    ...[...suiteSections(report, view).values()].flat(),
    ...unmeasuredSection(report),
  ]
}

export function suiteCount({ measurements }: Pick<Report, 'measurements'>): number {
  return new Set(measurements.map(({ suite }) => suite)).size
}

export function titleBlocks({ profile, environment, measurements }: Report): Block[] {
  const versions = Object.entries(environment).map(([name, value]) => `${name} ${value}`)
  return [
    { type: 'heading', level: 1, text: 'Recall report' },
    { type: 'text', text: `Profile ${[profile, ...versions].join(', ')}.`, tone: 'quiet' },
    ...(measurements.some(({ sourceWithheld }) => sourceWithheld) ? [WITHHELD] : []),
  ]
}

/** The top of a page: the overview, the given regressions, and what to mend. */
export function overviewBlocks(report: Report, regressions: readonly Block[]): Block[] {
  const best = bestToMend(report.measurements, BEST_TO_MEND)
  const heading: Block[] = best.length > 0 ? [{ type: 'heading', level: 2, text: 'What to mend' }] : []
  return [...overviewSection(report), ...regressions, ...heading, ...best]
}

export function suiteSections(report: Report, view: View): Map<string, Block[]> {
  return new Map(
    [...groupBy(suiteTables(report), ({ suite }) => suite)].map(([suite, tables]) => [
      suite,
      tables.flatMap(({ measurements, regressions }) => suiteSection(measurements, regressions, report.profile, view)),
    ]),
  )
}

/** What shares a table, by suite, in the order of the tracks. A release has a table for each of its tracks and corpora. */
export function suiteTables(report: Report): { suite: string; measurements: Reported[]; regressions: Regression[] }[] {
  const suites = [...groupBy(report.measurements, ({ suite }) => suite)]
  suites.sort(([, [a]], [, [b]]) => rankOfTrack(a.track) - rankOfTrack(b.track))
  return suites.flatMap(([suite, all]) =>
    [...groupBy(all, ({ track, corpus }) => JSON.stringify([track, corpus.version])).values()].map((measurements) => {
      const regressions = report.regressions.items.filter(
        (item) => item.suite === suite && measurements.some(({ population }) => population === item.population),
      )
      return { suite, measurements, regressions }
    }),
  )
}

export function unmeasuredSection({ unmeasured }: Report): Block[] {
  if (unmeasured.length === 0) return []
  const lines = [...groupBy(unmeasured, ({ suite, reason }) => JSON.stringify([suite, reason])).values()].map((same): Block => {
    const [{ suite, language, reason } = { reason: '' }] = same
    if (suite === undefined)
      return { type: 'text', text: `${same.map((each) => each.language).join(', ')}: ${reason}.`, tone: 'quiet' }
    const name = `${suite}${language && language !== suite ? ` (${language})` : ''} > ${same.map(({ population }) => population).join(', ')}`
    return { type: 'text', text: `${name}: ${reason}`, tone: 'warning' }
  })
  return [{ type: 'heading', level: 2, text: 'Unmeasured' }, ...lines]
}

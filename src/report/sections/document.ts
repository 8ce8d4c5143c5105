import { groupBy } from '../../model/order.js'
import type { Report } from '../../model/report.js'
import { rankOfTrack } from '../../tracks/layouts.js'
import type { Block, View } from '../render/blocks.js'
import { bestToMend } from './causes.js'
import { overviewSection } from './overview.js'
import { regressionsSection } from './regressions.js'
import { suiteSection } from './suite.js'

const BEST_TO_MEND = 5

/** A report as blocks. A page puts the regressions first, and a terminal last, where the eye lands. */
export function reportBlocks(report: Report, view: View, regressions: 'first' | 'last'): Block[] {
  const body = [...[...suiteSections(report, view).values()].flat(), ...unmeasuredSection(report)]
  const verdict = regressionsSection(report, view)
  const hasOverview = suiteCount(report) > 1
  if (regressions === 'first')
    return [...titleBlocks(report), ...(hasOverview ? overviewBlocks(report, verdict) : verdict), ...body]
  const overview = hasOverview ? [...overviewSection(report), ...bestToMend(report.measurements, BEST_TO_MEND)] : []
  const more: Block[] = view.brief
    ? [{ type: 'text', text: 'Run one suite, or open the report, for all its figures and what its misses share.', tone: 'quiet' }]
    : []
  return [...overview, ...more, ...body, ...verdict]
}

export function suiteCount({ measurements }: Report): number {
  return new Set(measurements.map(({ suite }) => suite)).size
}

export function titleBlocks({ profile, environment }: Report): Block[] {
  const versions = Object.entries(environment).map(([name, value]) => `${name} ${value}`)
  return [
    { type: 'heading', level: 1, text: 'Recall report' },
    { type: 'text', text: `Profile ${[profile, ...versions].join(', ')}.`, tone: 'quiet' },
  ]
}

/** The top of a page: the overview, the given regressions, and what to mend. */
export function overviewBlocks(report: Report, regressions: readonly Block[]): Block[] {
  const best = bestToMend(report.measurements, BEST_TO_MEND)
  const heading: Block[] = best.length > 0 ? [{ type: 'heading', level: 2, text: 'What to mend' }] : []
  return [...overviewSection(report), ...regressions, ...heading, ...best]
}

/** By suite, in the order of the tracks. A release has a section for each of its tracks and corpora. */
export function suiteSections(report: Report, view: View): Map<string, Block[]> {
  const suites = [...groupBy(report.measurements, ({ suite }) => suite)]
  suites.sort(([, [a]], [, [b]]) => rankOfTrack(a.track) - rankOfTrack(b.track))
  return new Map(
    suites.map(([suite, all]) => {
      const tables = groupBy(all, ({ track, corpus }) => JSON.stringify([track, corpus.version]))
      const blocks = [...tables.values()].flatMap((measurements) => {
        const own = report.regressions.items.filter(
          (item) => item.suite === suite && measurements.some(({ population }) => population === item.population),
        )
        return suiteSection(measurements, own, report.profile, view)
      })
      return [suite, blocks]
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

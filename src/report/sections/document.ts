import { groupBy } from '../../model/order.js'
import type { Report } from '../../model/report.js'
import type { Block, View } from '../render/blocks.js'
import { caveats } from './caveats.js'
import { regressionsSection } from './regressions.js'
import { suiteSection } from './suite.js'

/** A report as blocks. A page puts the regressions first, and a terminal last, where the eye lands. */
export function reportBlocks(report: Report, view: View, regressions: 'first' | 'last'): Block[] {
  const tables = groupBy(report.measurements, ({ suite, track, corpus }) => JSON.stringify([suite, track, corpus.version]))
  const suites = [...tables.values()].flatMap((measurements) => {
    const own = report.regressions.items.filter((item) =>
      measurements.some(({ suite, population }) => suite === item.suite && population === item.population),
    )
    return suiteSection(measurements, own, report.profile, view)
  })
  const body = [...suites, ...unmeasuredSection(report)]
  const verdict = regressionsSection(report, view).toSpliced(2, 0, ...caveats(report))
  if (regressions === 'last') return [...body, ...verdict]
  const environment = Object.entries(report.environment).map(([name, value]) => `${name} ${value}`)
  return [
    { type: 'heading', level: 1, text: 'Recall report' },
    { type: 'text', text: `Profile ${[report.profile, ...environment].join(', ')}.`, tone: 'quiet' },
    ...verdict,
    ...body,
  ]
}

function unmeasuredSection({ unmeasured }: Report): Block[] {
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

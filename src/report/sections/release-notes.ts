import { isWorse } from '../../gate/compare/compare.js'
import { ERRORS, isDefects } from '../../model/metric.js'
import { groupBy, own } from '../../model/order.js'
import { PACKAGE, regressionName } from '../../model/release.js'
import type { Report, Reported } from '../../model/report.js'
import { number, plural } from '../../model/wording.js'
import { figure } from '../messages/figures.js'
import { unbuiltAdvice } from '../messages/release-failure.js'
import { type Block, type Cell, list } from '../render/blocks.js'
import { markdownOf } from '../render/markdown.js'
import { regressionsSection } from './regressions.js'
import { type ArmPair, armPairs, figuresTable, sameArchiveWarning, spareWaivers } from './release.js'

const GAINS_SHOWN = 10
const LOSSES_SHOWN = 5

/** A short block for each release in a report, for a person to review and paste. Undefined if it has none. */
export function renderReleaseNotes(report: Report): string | undefined {
  const releases = groupBy(
    report.measurements.filter(({ arm }) => arm),
    ({ suite }) => suite,
  )
  return releases.size > 0
    ? markdownOf([...releases].flatMap(([suite, measurements]) => notes(report, suite, measurements)))
    : undefined
}

function notes(report: Report, suite: string, measurements: Reported[]): Block[] {
  const pairs = armPairs(measurements)
  const archives = pairs.find(({ next }) => next.population === PACKAGE)
  const [previous = {}, next = {}] = [archives?.previous.provenance, archives?.next.provenance]
  const items = report.regressions.items.filter((item) => item.suite === suite)
  const compared = measurements.reduce((sum, { comparison }) => sum + (comparison?.compared ?? 0), 0)
  const view = { misses: 0, listed: LOSSES_SHOWN, detailed: false }
  const environment = Object.entries({ ...report.environment, machine: next.machine }).map(([name, value]) => `${name} ${value}`)
  return [
    { type: 'heading', level: 2, text: `${next.package} against ${previous.package}` },
    ...(archives ? sameArchiveWarning(archives) : []),
    ...figuresTable(pairs),
    ...trackTable(
      pairs.filter((pair) => pair !== archives),
      report.profile,
    ),
    ...gains(pairs),
    ...regressionsSection({ ...report, regressions: { compared, items } }, view).map((block) =>
      block.type === 'heading' ? { ...block, level: 3 as const } : block,
    ),
    ...spareWaivers(measurements, items),
    ...measurements.flatMap(errorLine),
    ...report.unmeasured
      .filter((each) => each.suite === suite)
      .map(({ population, reason }): Block => ({ type: 'text', text: `${population} is unmeasured: ${reason}`, tone: 'bad' })),
    list(
      'SHA-256 of the archives:',
      [previous, next].map((each) => ({ place: `${each.archive}`, name: `${each.sha256}`, remark: '' })),
      2,
    ),
    { type: 'text', text: `Profile ${[report.profile, ...environment].join(', ')}.` },
  ]
}

function trackTable(pairs: readonly ArmPair[], profile: string): Block[] {
  const rows = pairs.map(({ next: { population, corpus, provenance, comparison } }): Cell[] => [
    { text: population },
    { text: profile },
    { text: corpus.version },
    { text: String(provenance?.['request seed'] ?? '') },
    { text: number(comparison?.compared ?? 0), figure: true },
  ])
  return rows.length > 0
    ? [{ type: 'table', columns: ['population', 'profile', 'corpus', 'request seed', 'metrics compared'], rows }]
    : []
}

function gains(pairs: readonly ArmPair[]): Block[] {
  const items = pairs.flatMap(({ next: { population, comparison } }) =>
    (comparison?.moves ?? [])
      .filter(({ before, after }) => !isWorse(before, after))
      .map(({ metric, before, after }) => ({
        place: '',
        name: regressionName(population, metric),
        remark: `${figure(before)} → ${figure(after)}`,
      })),
  )
  return items.length > 0 ? [list('Improved:', items, GAINS_SHOWN)] : []
}

// Errors that both arms share are no regression, and must still be seen.
function errorLine(measurement: Reported): Block[] {
  const { population, arm, metrics } = measurement
  const errors = own(metrics, ERRORS)
  if (!isDefects(errors) || errors.count === 0) return []
  const consequence = arm === 'previous' ? ', so no gain is claimed for it' : ''
  const fact = `${population} had ${plural(errors.count, 'error')} on the ${arm} arm${consequence}.`
  return [{ type: 'text', text: [fact, ...unbuiltAdvice(measurement)].join(' '), tone: 'bad' }]
}

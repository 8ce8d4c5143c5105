import { groupBy } from '../../model/order.js'
import { RELEASE } from '../../model/release.js'
import type { Regression, Report, Reported } from '../../model/report.js'
import { plural } from '../../model/wording.js'
import { ourCommand } from '../../system/packages/workspace.js'
import { populationLabel } from '../messages/phrases.js'
import type { Block, View } from '../render/blocks.js'
import { bestToMend, causeTable } from './causes.js'
import { failureCaveats } from './caveats.js'
import { suiteCount, suiteTables, unmeasuredSection } from './document.js'
import { leftOut, skips } from './left-out.js'
import { overviewSection } from './overview.js'
import { worstFilesLines } from './places.js'
import { changeBlocks, comparedWith, regressionBlocks } from './regressions.js'
import { spareWaivers } from './release.js'
import { breakdown } from './score-tables.js'
import { figureBlocks, findingLists, noteLines, titleOf } from './suite.js'

/** What a run knows of its suites and a report does not. */
export interface RunNews {
  /** The suites whose floors this run wrote. To compare them with those floors says nothing. */
  recorded?: readonly string[]
  /** The suites that have no floors file. The run says so itself. */
  unheld?: readonly string[]
}

const MOST_SUITES_IN_FULL = 3
const MOST_CAUSES = 5

/** A report for a terminal: the figures, then what fails or warns, last, where the eye lands. The written reports hold the rest. */
export function terminalBlocks(report: Report, misses: number, news: RunNews): Block[] {
  const brief = misses === 0 && suiteCount(report) > MOST_SUITES_IN_FULL
  const view: View = { misses, listed: Math.max(5, misses), detailed: false, brief }
  const tables = suiteTables(report).flatMap(({ measurements, regressions }) => [
    ...suiteBlocks(measurements, regressions, report.profile, view),
    ...spareWaivers(measurements, regressions),
  ])
  return [
    ...tables,
    ...overviewSection({ ...report, measurements: comparable(report) }),
    ...(brief ? [...bestToMend(report.measurements, MOST_CAUSES), moreLine()] : []),
    ...unmeasuredSection({ ...report, unmeasured: report.unmeasured.filter(({ suite }) => suite !== undefined) }),
    ...verdictBlocks(report, view, news),
  ]
}

function suiteBlocks(
  measurements: readonly Reported[],
  regressions: readonly Regression[],
  profile: string,
  view: View,
): Block[] {
  const [first] = measurements
  if (!first) return []
  const notes = [...referenceNote(first), ...noteLines(measurements), ...skips(first)]
  return [
    { type: 'heading', level: 2, text: titleOf(first) + basisOf(first) },
    ...figureBlocks(measurements, profile, view),
    ...(view.brief ? [] : adviceBlocks(measurements)),
    ...notes.filter((note) => !view.brief || ('tone' in note && note.tone === 'warning')),
    ...leftOut(first, view),
    // What got worse is listed at the end.
    ...changeBlocks(measurements, regressions),
    ...(view.misses > 0 ? measurements.flatMap((each) => findingLists(each, view)) : []),
  ]
}

function basisOf({ track, reference, corpus }: Reported): string {
  if (track === RELEASE) return ''
  const names = corpus.sources.map(({ name }) => name)
  const files = corpus.sources.reduce((sum, source) => sum + source.files, 0)
  const sources = names.length > 2 ? plural(names.length, 'source') : names.join(' and ')
  return ` (${reference.name} ${reference.version}${sources && `; ${sources}, ${plural(files, 'file')}`})`
}

function referenceNote({ reference }: Reported): Block[] {
  return reference.note ? [{ type: 'text', text: `In this reference, ${reference.note}.`, tone: 'quiet' }] : []
}

function adviceBlocks(measurements: readonly Reported[]): Block[] {
  const breakdowns = measurements.flatMap((each) =>
    (each.tables ?? []).filter(({ detail }) => !detail).map((table) => breakdown(table, populationLabel(each))),
  )
  return [...breakdowns, ...causeTable(measurements, MOST_CAUSES), ...worstFilesLines(measurements)]
}

/** An overview of a track's one suite would only repeat its table. */
function comparable({ measurements }: Report): Reported[] {
  return [...groupBy(measurements, ({ track }) => track).values()].filter((own) => suiteCount({ measurements: own }) > 1).flat()
}

function moreLine(): Block {
  return { type: 'text', text: `For all the figures of one suite: \`${ourCommand()} run --only <suite>\``, tone: 'quiet' }
}

function verdictBlocks(report: Report, view: View, { recorded = [], unheld = [] }: RunNews): Block[] {
  const warnings = [...failureCaveats(report), ...notEnforced(report, unheld)]
  if (report.regressions.items.length > 0) return regressionBlocks(report, view, warnings)
  const compared = report.measurements.filter(
    ({ suite, comparison }) => comparison?.against !== 'floors' || !recorded.includes(suite),
  )
  const { count, against } = comparedWith(compared)
  const none: Block[] =
    count > 0
      ? [{ type: 'text', text: `No regressions: ${plural(count, 'metric')} compared with ${against}.`, tone: 'good' }]
      : []
  return none.length + warnings.length > 0 ? [{ type: 'message', text: '' }, ...none, ...warnings] : []
}

function notEnforced({ measurements }: Report, unheld: readonly string[]): Block[] {
  const lines = measurements.flatMap(({ suite, floors }) =>
    floors && 'notEnforced' in floors && !unheld.includes(suite) ? `${suite}: floors not enforced: ${floors.notEnforced}.` : [],
  )
  return [...new Set(lines)].map((text) => ({ type: 'text', text, tone: 'warning' }))
}

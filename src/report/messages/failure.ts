import { isGraded } from '../../compare/compare.js'
import { recordedMetric } from '../../floors/bounds.js'
import type { Standing } from '../../floors/standing.js'
import { ledgerFile } from '../../floors/store.js'
import { blockingChanges, type Excuse, type Failure, unknownMetrics } from '../../floors/verdict.js'
import { countsAgainst, type Finding } from '../../model/finding.js'
import type { Measurement } from '../../model/measurement.js'
import { ERRORS, isRatio, type Metric } from '../../model/metric.js'
import { groupBy, own } from '../../model/order.js'
import { inertLines } from '../render/plain.js'
import { figure, fraction, number, percent, plural } from './figures.js'
import { blameText, changeText, findingLine, hasSeveralSources, lossSummary, shellWord } from './phrases.js'

const SHOWN_OF_EACH_SORT = 8

/** A failing test's message: what is wrong, which items, and what to do. */
export function failureMessage(standing: Standing, check: string, code: Failure): string {
  return inertLines(FAILURES[code](standing, check))
}

/** A skipped test's note. */
export function skipNote(standing: Standing, check: string, code: Excuse): string {
  const metric = own(standing.measurement.metrics, check)
  const value = metric ? figure(metric) : ''
  const notes: Record<Excuse, () => string> = {
    'not enforced': () => `${value && `${value}; `}floors not enforced: ${whyNotEnforced(standing)}`,
    absent: () => value,
    'no floor': () => `${value}; no floor yet: record one with \`vitest run -u\``,
    'takes no floor': () => `${value}; only reported`,
    'no ledger': () => 'no ledger yet: record one with `vitest run -u`',
    'only reported': () => `${plural(standing.comparison?.drift?.lost.length ?? 0, 'finding')} not in the ledger; only reported`,
  }
  return inertLines([notes[code]()])
}

export function whyNotEnforced({ stored, set, measurement: { reference, population, profile } }: Standing): string {
  const record = 'record them with `vitest run -u`'
  if (stored.text === undefined) return `there is no ${stored.file}; ${record}`
  if (set) return `${stored.file} has none for the population ${population}; ${record}`
  const name = (each: { reference: string; versions: string; profile?: string }) =>
    `${each.reference} ${each.versions}${each.profile ? ` (${each.profile})` : ''}`
  const covered = stored.floors.sets.map(name).join(', ') || 'nothing'
  return `${stored.file} covers ${covered}, not ${name({ reference: reference.name, versions: reference.version, profile })}; ${record}`
}

/** Findings under a heading for each sort, so that no long list buries another. */
export function findingLines(measurement: Measurement, findings: readonly Finding[], isNew = true): string[] {
  const explain = `npx vitest-recall explain ${measurement.suite} ${shellWord(measurement.population)}`
  return [...groupBy(findings, ({ what }) => what).values()].flatMap((same) => [
    `${lossSummary(same, isNew)}:`,
    ...same.slice(0, SHOWN_OF_EACH_SORT).map((finding) => `  ${findingLine(finding, hasSeveralSources(measurement))}`),
    ...(same.length > SHOWN_OF_EACH_SORT ? [`  … ${number(same.length - SHOWN_OF_EACH_SORT)} more: ${explain}`] : []),
  ])
}

export function toolErrorLines(measurement: Measurement): string[] {
  const errors = measurement.findings.filter(({ metric }) => metric === ERRORS)
  const count = own(measurement.metrics, ERRORS)
  const byMessage = [...groupBy(errors, ({ detail }) => detail ?? 'failed')]
  const lines = byMessage.slice(0, SHOWN_OF_EACH_SORT).flatMap(([message, same]) => {
    const places = same.slice(0, 3).map((each) => findingLine({ ...each, detail: undefined }, hasSeveralSources(measurement)))
    return [
      `  ${places.join(', ')}${same.length > 3 ? `, and ${number(same.length - 3)} more` : ''}:`,
      ...message.split('\n').map((line) => `    ${line}`),
    ]
  })
  const more =
    byMessage.length > SHOWN_OF_EACH_SORT ? [`  … ${plural(byMessage.length - SHOWN_OF_EACH_SORT, 'other message')}`] : []
  return [
    `The tool failed ${count && 'count' in count ? plural(count.count, 'time') : ''}, and any error fails the run:`,
    ...lines,
    ...more,
  ]
}

const FAILURES: Record<Failure, (standing: Standing, check: string) => string[]> = {
  'tool errors': ({ measurement }) => toolErrorLines(measurement),
  'unknown metric': unknownMetricLines,
  'out of bounds': outOfBounds,
  'changed basis': (standing) => [
    `What is measured has changed since ${standing.stored.file} was recorded:`,
    ...blockingChanges(standing).map((change) => `  ${changeText(change)}`),
    'Recorded, and now:',
    ...Object.entries(standing.measurement.metrics).flatMap(([id, metric]) =>
      isGraded(metric) && id !== ERRORS ? `  ${moveLine(standing, id, metric)}` : [],
    ),
    `If that is intended, run: ${acceptCommand(standing)}`,
  ],
  'became absent': (standing, check) => [
    `${check} has a floor, but is now ${figure(own(standing.measurement.metrics, check) ?? { absent: 'not measured' })}.`,
    `If that is intended, run: ${acceptCommand(standing)} --reason "…"`,
  ],
  lost: (standing) => [
    ...findingLines(standing.measurement, standing.comparison?.drift?.lost ?? []),
    `${ledgerFile(standing.stored.file)} does not list these. Mend the tool, or take them as known: ${acceptCommand(standing)}`,
  ],
  'ledger missing': (standing) => [
    `${ledgerFile(standing.stored.file)} has no section for ${standing.measurement.population}, though its floors were recorded with one.`,
    `Restore it from version control, or run: ${acceptCommand(standing)}`,
  ],
}

function acceptCommand({ measurement }: Standing): string {
  return `npx vitest-recall accept ${measurement.suite}`
}

function moveLine({ entries, comparison }: Standing, id: string, metric: Metric): string {
  const entry = own(entries, id)
  const before = entry && recordedMetric(entry)
  const blame = blameText(comparison?.moves.find((move) => move.metric === id)?.blame, metric)
  return `${id}  ${before ? figure(before) : 'nothing'} → ${figure(metric)}${blame ? `: ${blame}` : ''}`
}

function outOfBounds({ measurement, set, entries, comparison }: Standing, check: string): string[] {
  const metric = own(measurement.metrics, check) ?? { absent: 'not measured' }
  const entry = own(entries, check) ?? {}
  const before = recordedMetric(entry)
  const { floor = 0 } = entry
  // One more decimal where rounding would show a miss as the floor itself.
  const decimals = (ratio: { count: number; of: number }) =>
    [1, 2, 3].find((each) => Number.parseFloat(percent(ratio, each)) < floor) ?? 4
  const verdict = isRatio(metric)
    ? `${percent(metric, decimals(metric))} (${fraction(metric)}) is below the floor of ${floor}%`
    : `${figure(metric)} is above the ceiling of ${entry.ceiling}`
  const recorded = before
    ? `, recorded${isRatio(before) ? ` at ${fraction(before)}` : ''} on ${set?.reference} ${set?.recordedOn ?? set?.versions}`
    : ''
  const blame = blameText(comparison?.moves.find((move) => move.metric === check)?.blame, metric)
  const lost = comparison?.drift?.lost.filter((finding) => countsAgainst(finding, check))
  const items = lost ?? measurement.findings.filter((finding) => countsAgainst(finding, check))
  return [
    `${verdict}${recorded}.`,
    ...(blame ? [`The move: ${blame}; ${comparison?.basis.changes.map(changeText).join('; ')}.`] : []),
    ...findingLines(measurement, items, lost !== undefined),
    ...(lost?.length === 0
      ? [`No finding is new. If the denominator changed, run: npx vitest-recall accept ${measurement.suite} --reason "…"`]
      : []),
  ]
}

export function unknownMetricLines(standing: Standing): string[] {
  const { stored, set, measurement } = standing
  const graded = Object.keys(measurement.metrics).filter((id) => id !== ERRORS)
  return unknownMetrics(standing).map((id) => {
    const place = stored.placeOf(['sets', set ? stored.floors.sets.indexOf(set) : 0, 'populations', measurement.population, id])
    const metric = own(measurement.metrics, id)
    if (!metric)
      return `${place}: unknown metric ${JSON.stringify(id)}. The population ${measurement.population} has ${graded.join(', ')}.`
    if (id === ERRORS) return `${place}: errors takes no floor, since any error fails. Remove the entry.`
    if (isRatio(metric)) return `${place}: ${id} is a percentage. Give it a "floor", not a "ceiling".`
    return isGraded(metric)
      ? `${place}: ${id} counts defects. Write { "ceiling": n }.`
      : `${place}: ${id} is only reported and takes no floor. Remove the entry.`
  })
}

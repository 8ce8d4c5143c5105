import { isBrokenByScoring } from '../../floors/lowering.js'
import { ledgerFile } from '../../floors/store.js'
import type { Finding } from '../../model/finding.js'
import type { Entry } from '../../model/floors.js'
import { ERRORS, isAbsent, isGraded, isRatio, type Metric } from '../../model/metric.js'
import { own } from '../../model/order.js'
import { type FloorsJudgement, moveOf } from '../../verdict/against-floors.js'
import { recordedMetric } from '../../verdict/bounds.js'
import { recordedScoring } from '../../verdict/recorded-baseline.js'
import type { Failure } from '../../verdict/verdict.js'
import { figure, fraction, percent } from './figures.js'
import { findingParts, type Part, toolErrorLines } from './findings.js'
import { acceptCommand } from './floor-edits.js'
import { blameText, changeText } from './phrases.js'
import { whyNotEnforced } from './skip-notes.js'

const NOT_MEASURED = { absent: 'not measured' }
const BY_SCORING = 'The cause is our scoring, which was corrected, and not the tool.'

/** Why a check fails against floors: what is wrong, which items, and what to do. */
export function failureParts(judgement: FloorsJudgement, check: string, { code, findings }: Failure): Part[] {
  const { measurement, stored } = judgement
  const accept = acceptCommand(measurement.suite)
  switch (code) {
    case 'tool errors':
      return toolErrorLines(measurement)
    case 'unknown metric':
      return unknownMetricLines(judgement)
    case 'floors required':
      return [`floors not enforced, and requireReference is on: ${whyNotEnforced(judgement)}.`]
    case 'changed basis':
      return [...changedBasisLines(judgement), `If that is intended, run: ${accept}`]
    case 'became absent':
      return becameAbsentLines(judgement, check)
    case 'lost':
      return [...findingParts(measurement, findings), lossRemedy(judgement)]
    case 'ledger missing':
      return [
        `${ledgerFile(stored.file)} has no section for ${measurement.population}, though its floors were recorded with one.`,
        `Restore it from version control, or run: ${accept}`,
      ]
    default:
      return outOfBoundsParts(judgement, check, findings)
  }
}

function becameAbsentLines({ stored, set, measurement }: FloorsJudgement, id: string): string[] {
  const metric: Metric = own(measurement.metrics, id) ?? NOT_MEASURED
  const since = (isAbsent(metric) && metric.since) || 1
  const isByScoring = set !== undefined && since > recordedScoring(stored, set, measurement.population)
  const withReason = `${acceptCommand(measurement.suite)} --reason "…"`
  return [
    `${id} has a floor, but is now ${figure(metric)}.`,
    isByScoring ? `${BY_SCORING} Remove the floor: ${withReason}` : `If that is intended, run: ${withReason}`,
  ]
}

function outOfBoundsParts(judgement: FloorsJudgement, id: string, findings: readonly Finding[]): Part[] {
  const { measurement, set, entries, comparison } = judgement
  const metric = own(measurement.metrics, id) ?? NOT_MEASURED
  const entry = own(entries, id) ?? {}
  const before = recordedMetric(entry)
  const counts = isRatio(before) ? ` at ${fraction(before)}` : ''
  const recorded = before ? `, recorded${counts} on ${set?.reference} ${set?.recordedOn ?? set?.versions}` : ''
  const parts: Part[] = [`${shortfallText(metric, entry)}${recorded}.`]

  const blame = blameText(moveOf(judgement, id)?.blame, metric)
  if (blame) parts.push(`The move: ${[blame, ...(comparison?.basis.changes.map(changeText) ?? [])].join('; ')}.`)
  const hasLedger = comparison?.drift !== undefined
  parts.push(...findingParts(measurement, findings, hasLedger))
  const withReason = `${acceptCommand(measurement.suite)} --reason "…"`
  if (!before && isBrokenByScoring(judgement, id, entry)) parts.push(`${BY_SCORING} Record the new figure: ${withReason}`)
  else if (hasLedger && findings.length === 0) parts.push(`No finding is new. If the denominator changed, run: ${withReason}`)
  return parts
}

export function moveLine(judgement: FloorsJudgement, id: string): string {
  const metric = own(judgement.measurement.metrics, id) ?? NOT_MEASURED
  const before = recordedMetric(own(judgement.entries, id) ?? {})
  const blame = blameText(moveOf(judgement, id)?.blame, metric)
  return `${id}  ${before ? figure(before) : 'nothing'} → ${figure(metric)}${blame ? `: ${blame}` : ''}`
}

export function unknownMetricLines({ stored, set, measurement, unknownMetrics }: FloorsJudgement): string[] {
  const graded = Object.keys(measurement.metrics).filter((id) => id !== ERRORS)
  return unknownMetrics.map((id) => {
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

function shortfallText(metric: Metric, { floor = 0, ceiling }: Entry): string {
  if (!isRatio(metric)) return `${figure(metric)} is above the ceiling of ${ceiling}`
  // One more decimal where rounding would show a miss as the floor itself.
  const decimals = [1, 2, 3].find((each) => Number.parseFloat(percent(metric, each)) < floor) ?? 4
  return `${percent(metric, decimals)} (${fraction(metric)}) is below the floor of ${floor}%`
}

function changedBasisLines(judgement: FloorsJudgement): string[] {
  const { stored, blocking, measurement } = judgement
  const graded = Object.keys(measurement.metrics).filter((id) => id !== ERRORS && isGraded(measurement.metrics[id]))
  return [
    `What is measured has changed since ${stored.file} was recorded:`,
    ...blocking.map((change) => `  ${changeText(change)}`),
    'Recorded, and now:',
    ...graded.map((id) => `  ${moveLine(judgement, id)}`),
  ]
}

function lossRemedy({ measurement, stored, options, blocking }: FloorsJudgement): string {
  const accept = acceptCommand(measurement.suite)
  const unlisted = `${ledgerFile(stored.file)} does not list these`
  if (options.ledger === 'report')
    return `${unlisted}, and was recorded without \`ledger: 'report'\`. To stop enforcing it, run: ${accept} --reason "…"`
  if (blocking.length > 0)
    return `${unlisted}, and their files did not change. Mend the tool, or take them as known: ${accept} --reason "…"`
  return `${unlisted}. Mend the tool, or take them as known: ${accept}`
}

import { hasLostMetric } from '../../gate/floors/lowering.js'
import { ledgerFile } from '../../gate/floors/store.js'
import { type FloorsJudgement, moveOf } from '../../gate/verdict/against-floors.js'
import { recordedMetric } from '../../gate/verdict/bounds.js'
import type { Failure } from '../../gate/verdict/verdict.js'
import type { Finding } from '../../model/finding.js'
import type { Entry } from '../../model/floors.js'
import { ERRORS, isGraded, isRatio, type Metric, NOTHING_LOST } from '../../model/metric.js'
import { own } from '../../model/order.js'
import { recordCommand } from '../../system/packages/workspace.js'
import { figure, fraction, percent } from './figures.js'
import { changedFileParts, findingParts, givenUpParts, type Part, toolErrorLines } from './findings.js'
import { acceptCommand, upgradeStep } from './floor-edits.js'
import { REQUIRED } from './gaps.js'
import { blameText, changeText } from './phrases.js'
import { whyNotEnforced } from './skip-notes.js'

const NOT_MEASURED = { absent: 'not measured' }

/** Why a check fails against floors: what is wrong, which items, and what to do. */
export function failureParts(judgement: FloorsJudgement, check: string, failure: Failure): Part[] {
  if (failure.code === 'tool errors') return toolErrorLines(judgement.measurement)
  if (failure.code === 'floors required') return [`floors not enforced: ${whyNotEnforced(judgement)}.`, REQUIRED]
  const remedy = judgement.needsUpgradeStep && !hasMistyped(judgement) ? [upgradeStep()] : remedyLines(judgement, check, failure)
  return [...problemParts(judgement, check, failure), ...remedy]
}

function problemParts(judgement: FloorsJudgement, check: string, { code, findings }: Failure): Part[] {
  const { measurement, stored } = judgement
  switch (code) {
    case 'unknown metric':
      return unknownMetricLines(judgement)
    case 'changed basis':
      return [
        ...changedBasisLines(judgement),
        ...changedFileParts(judgement, check === NOTHING_LOST ? undefined : check),
        ...givenUpParts(judgement, check),
      ]
    case 'became absent':
      return [`${check} has a floor, but is now ${figure(own(measurement.metrics, check) ?? NOT_MEASURED)}.`]
    case 'claims less':
      return givenUpParts(judgement, check)
    case 'lost':
      return [...findingParts(measurement, findings), ...changedFileParts(judgement)]
    case 'ledger missing':
      return [
        `${ledgerFile(stored.file)} has no section for ${measurement.population}, though its floors were recorded with one.`,
      ]
    default:
      return outOfBoundsParts(judgement, check, findings)
  }
}

function remedyLines(judgement: FloorsJudgement, check: string, { code, findings }: Failure): string[] {
  const { measurement, entries, comparison } = judgement
  const accept = acceptCommand(measurement.suite)
  switch (code) {
    case 'changed basis':
      return [`If that is intended, run: ${accept}`]
    case 'became absent':
      return hasLostMetric(judgement, check, own(entries, check) ?? {})
        ? [`Mend the tool. If it is a trade-off that you mean to make, run: ${accept} --lower --reason "…"`]
        : [`If that is intended, run: ${accept} --reason "…"`]
    case 'claims less':
      return [`Mend the tool. If it is a trade-off that you mean to make, run: ${accept} --lower --reason "…"`]
    case 'lost':
      return [lossRemedy(judgement), ...mixedUpgradeLines(judgement)]
    case 'ledger missing':
      return [`Restore it from version control, or run: ${accept}`]
    case 'out of bounds':
      return comparison?.drift && findings.length === 0
        ? [`No finding is new, but the total that it is a share of has changed. If that is intended, run: ${accept} --reason "…"`]
        : []
    default:
      return []
  }
}

function mixedUpgradeLines({ comparison, set }: FloorsJudgement): string[] {
  const upgrade = comparison?.basis.upgrade
  if (!upgrade?.otherAnswers.length) return []
  const [changed, before] =
    upgrade.of === 'scoring'
      ? ["vitest-recall's scoring", 'the vitest-recall that recorded them']
      : ["the reference's version", `${set?.reference} ${set?.recordedOn}`]
  return [
    `Both the tool's answers and ${changed} have changed since the floors were recorded. To tell the two apart, first run \`${recordCommand()}\` with ${before}.`,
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
  if (blame) parts.push(`What moved it: ${[blame, ...(comparison?.basis.changes.map(changeText) ?? [])].join('; ')}.`)
  return [...parts, ...findingParts(measurement, findings, comparison?.drift !== undefined)]
}

/** `accept` takes no floor that was typed for a metric which does not exist. */
function hasMistyped({ unknownMetrics, entries }: FloorsJudgement): boolean {
  return unknownMetrics.some((id) => own(entries, id)?.count === undefined)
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
    'The figures, as recorded and now:',
    ...graded.map((id) => `  ${moveLine(judgement, id)}`),
  ]
}

function lossRemedy({ measurement, stored, options, blocking }: FloorsJudgement): string {
  const accept = acceptCommand(measurement.suite)
  const unlisted = `${ledgerFile(stored.file)} does not list these`
  if (options.ledger === 'report')
    return `${unlisted}, and was recorded without \`ledger: 'report'\`. To stop enforcing it, run: ${accept} --reason "…"`
  if (blocking.length > 0)
    return `${unlisted}, and their files did not change. Mend the tool, or accept them as known: ${accept} --reason "…"`
  return `${unlisted}. Mend the tool, or accept them as known: ${accept}`
}

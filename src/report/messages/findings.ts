import type { Comparison } from '../../gate/compare/compare.js'
import type { FloorsJudgement } from '../../gate/verdict/against-floors.js'
import { countsAgainst, type Finding } from '../../model/finding.js'
import type { Measurement } from '../../model/measurement.js'
import { ERRORS } from '../../model/metric.js'
import { groupBy, own } from '../../model/order.js'
import { number, plural } from '../../model/wording.js'
import { ourCommand } from '../../system/packages/workspace.js'
import { findingLine, hasSeveralSources, lossSummary, placeOf, shellWord } from './phrases.js'

/** A line of a message, or the items that it lists, which a short form of the message leaves out. */
export type Part = string | { items: string[] }

const SHOWN_OF_EACH_SORT = 8

export function linesOf(parts: readonly Part[]): string[] {
  return parts.flatMap((part) => (typeof part === 'string' ? part : part.items))
}

/** Findings under a heading for each sort, so that no long list buries another. */
export function findingParts(measurement: Measurement, findings: readonly Finding[], isNew = true, areLosses = isNew): Part[] {
  // A release has no ledger for --lost to read.
  const flag = isNew && !measurement.arm ? ' --lost' : ''
  const explain = `${ourCommand()} explain ${measurement.suite} ${shellWord(measurement.population)}${flag}`
  return [...groupBy(findings, ({ what }) => what).values()].flatMap((same) => {
    const items = same.slice(0, SHOWN_OF_EACH_SORT).map((finding) => `  ${findingLine(finding, hasSeveralSources(measurement))}`)
    if (same.length > items.length) items.push(`  … ${number(same.length - items.length)} more: ${explain}`)
    return [`${lossSummary(same, areLosses)}:`, { items }]
  })
}

/** What is new where the corpus changed. Edited files come first: a loss there is easily taken for the edit's doing. */
export function changedFileParts({ measurement, comparison }: FloorsJudgement, metric?: string): Part[] {
  const { inEditedFiles = [], inAddedFiles = [] } = comparison?.drift ?? {}
  const under = (heading: string, findings: Finding[], areLosses: boolean) => {
    const own = findings.filter((finding) => metric === undefined || countsAgainst(finding, metric))
    return own.length > 0 ? [heading, ...findingParts(measurement, own, true, areLosses)] : []
  }
  return [
    ...under('In edited files, where either the edit or the tool is the cause:', inEditedFiles, true),
    ...under('In added files:', inAddedFiles, false),
  ]
}

/** The forms of definition that a metric held and holds no more, each by its first example. */
export function givenUpParts(
  { measurement, comparison }: { measurement: Measurement; comparison?: Comparison | undefined },
  metric: string,
): Part[] {
  const forms = comparison?.givenUp.filter((form) => form.metric === metric) ?? []
  if (forms.length === 0) return []
  const items = forms.map(({ first, count }) => {
    const others = count > 1 ? `, and ${number(count - 1)} more like it` : ''
    return `  ${placeOf(first, hasSeveralSources(measurement))}  ${first.name}${others}`
  })
  const more = items.length > SHOWN_OF_EACH_SORT ? [`  … ${plural(items.length - SHOWN_OF_EACH_SORT, 'more form')}`] : []
  const heading = `The tool no longer covers ${forms.length === 1 ? 'a whole form' : `${number(forms.length)} whole forms`} of definition:`
  return [heading, { items: [...items.slice(0, SHOWN_OF_EACH_SORT), ...more] }]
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
  if (byMessage.length > SHOWN_OF_EACH_SORT) lines.push(`  … ${plural(byMessage.length - SHOWN_OF_EACH_SORT, 'other message')}`)
  if (errors.some(({ detail }) => detail?.includes('ran out of time after')))
    lines.push("If the tool is only slow, as on a first call that loads it, raise the population's `timeout`.")
  return [
    `The tool failed ${count && 'count' in count ? plural(count.count, 'time') : ''}, and any error fails the run:`,
    ...lines,
  ]
}

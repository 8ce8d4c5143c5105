import { type FloorsJudgement, hasSameAnswers, moveOf } from '../../gate/verdict/against-floors.js'
import type { SkipCode } from '../../gate/verdict/verdict.js'
import { NOTHING_LOST } from '../../model/metric.js'
import { own } from '../../model/order.js'
import { plural } from '../../model/wording.js'
import { recordCommand } from '../../system/packages/workspace.js'
import { figure } from './figures.js'
import { acceptCommand, boundText } from './floor-edits.js'
import { blameText } from './phrases.js'

const RECORDED_BY_UPDATE: SkipCode[] = ['not enforced', 'no floor', 'no ledger']

export function skipNote(judgement: FloorsJudgement, check: string, code: SkipCode, updating: boolean): string {
  if (updating && RECORDED_BY_UPDATE.includes(code)) return 'this run records its floor, and the next one checks it'
  const metric = own(judgement.measurement.metrics, check)
  const value = metric ? figure(metric) : ''
  switch (code) {
    case 'not enforced':
      return `${check === NOTHING_LOST ? '' : `${value}; `}floors not enforced: ${whyNotEnforced(judgement)}`
    case 'no floor':
      return `${value}; no floor yet: record one with \`${recordCommand()}\``
    case 'takes no floor':
      return `${value}; this metric takes no floor`
    case 'no ledger':
      return `no ledger yet: record one with \`${recordCommand()}\``
    case 'only reported':
      return `${plural(judgement.comparison?.drift?.lost.length ?? 0, 'finding')} not in the ledger; only reported`
    case 'upgrade':
      return upgradeNote(judgement, check)
    default:
      return value
  }
}

/** For a metric that an upgrade, and not the tool, takes past its floor. */
export function upgradeNote(judgement: FloorsJudgement, id: string): string {
  const { measurement, entries } = judgement
  const metric = own(measurement.metrics, id) ?? { absent: 'not measured' }
  const cause = blameText(moveOf(judgement, id)?.blame, metric) ?? 'its answers are the same'
  const remedy = hasSameAnswers(judgement) ? recordCommand() : `${acceptCommand(measurement.suite)} --reason "…"`
  return `${figure(metric)} does not meet ${boundText(own(entries, id))}, but the tool is not at fault (${cause}). Record the new figure: ${remedy}`
}

export function whyNotEnforced({ stored, isCovered, measurement: { reference, population, profile } }: FloorsJudgement): string {
  const record = `record them with \`${recordCommand()}\``
  if (stored.text === undefined) return `there is no ${stored.file}; ${record}`
  if (isCovered) return `${stored.file} has none for the population ${population}; ${record}`
  const name = (each: { reference: string; versions: string; profile?: string }) =>
    `${each.reference} ${each.versions}${each.profile ? ` (${each.profile})` : ''}`
  const covered = stored.floors.sets.map(name).join(', ') || 'nothing'
  return `${stored.file} covers ${covered}, not ${name({ reference: reference.name, versions: reference.version, profile })}; ${record}`
}

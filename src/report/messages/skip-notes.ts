import { NOTHING_LOST } from '../../model/metric.js'
import { own } from '../../model/order.js'
import { plural } from '../../model/wording.js'
import { type FloorsJudgement, moveOf } from '../../verdict/against-floors.js'
import type { SkipCode } from '../../verdict/verdict.js'
import { figure } from './figures.js'
import { acceptCommand, boundText } from './floor-edits.js'
import { blameText } from './phrases.js'

const RECORDED_BY_UPDATE: SkipCode[] = ['not enforced', 'no floor', 'no ledger']

export function skipNote(judgement: FloorsJudgement, check: string, code: SkipCode, updating: boolean): string {
  if (updating && RECORDED_BY_UPDATE.includes(code)) return 'nothing to hold it to yet; -u records it'
  const metric = own(judgement.measurement.metrics, check)
  const value = metric ? figure(metric) : ''
  switch (code) {
    case 'not enforced':
      return `${check === NOTHING_LOST ? '' : `${value}; `}floors not enforced: ${whyNotEnforced(judgement)}`
    case 'no floor':
      return `${value}; no floor yet: record one with \`vitest run -u\``
    case 'takes no floor':
      return `${value}; only reported`
    case 'no ledger':
      return 'no ledger yet: record one with `vitest run -u`'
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
  const cause = blameText(moveOf(judgement, id)?.blame, metric) ?? 'the scoring has changed'
  const remedy = `${acceptCommand(measurement.suite)} --reason "…"`
  return `${figure(metric)} does not meet ${boundText(own(entries, id))}, but the tool is not at fault (${cause}). Record the new figure: ${remedy}`
}

export function whyNotEnforced({ stored, set, measurement: { reference, population, profile } }: FloorsJudgement): string {
  const record = 'record them with `vitest run -u`'
  if (stored.text === undefined) return `there is no ${stored.file}; ${record}`
  if (set) return `${stored.file} has none for the population ${population}; ${record}`
  const name = (each: { reference: string; versions: string; profile?: string }) =>
    `${each.reference} ${each.versions}${each.profile ? ` (${each.profile})` : ''}`
  const covered = stored.floors.sets.map(name).join(', ') || 'nothing'
  return `${stored.file} covers ${covered}, not ${name({ reference: reference.name, versions: reference.version, profile })}; ${record}`
}

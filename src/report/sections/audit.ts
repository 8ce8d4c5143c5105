import type { Audit } from '../../gate/floors/audit.js'
import type { Loosening } from '../../gate/floors/loosenings.js'
import { plural } from '../../model/wording.js'
import { ourCommand } from '../../system/packages/workspace.js'
import { boundText } from '../messages/floor-edits.js'
import { changeText, placeOf } from '../messages/phrases.js'
import { type Block, list } from '../render/blocks.js'
import { differenceBlocks } from './differences.js'

export interface SuiteAudit extends Audit {
  suite: string
  /** The suite that is gone, to whose floors it was held. */
  replaces?: string
}

const ROOM = { rows: Number.POSITIVE_INFINITY, lists: Number.POSITIVE_INFINITY, items: 100 }

/** What `check --base` prints: all that a reviewer should see, and last why it fails or passes. */
export function auditBlocks(audits: readonly SuiteAudit[], faults: readonly Loosening[], base: string): Block[] {
  const textsOf = (isWanted: (loosening: Loosening) => boolean) =>
    audits.flatMap(({ suite, loosened }) => loosened.filter(isWanted).map((loosening) => looseningText(suite, loosening)))
  const warning = (text: string): Block => ({ type: 'message', text, tone: 'warning' })
  const compared = audits.reduce((sum, each) => sum + each.compared, 0)
  const differences = audits.flatMap(({ suite, differences }) => differences.map((each) => ({ suite, ...each })))
  const forReview = [
    ...(compared > 0 ? differenceBlocks(differences, base, ROOM) : []),
    ...audits.flatMap(changeTexts).map(warning),
    ...audits.flatMap(rejectedBlocks),
    ...textsOf((loosening) => !faults.includes(loosening)).map(warning),
  ]
  if (faults.length > 0) {
    const lines = [...textsOf((loosening) => faults.includes(loosening)), ...remedies(faults, base)]
    return [...forReview, { type: 'message', tone: 'bad', text: lines.join('\n') }]
  }
  if (compared === 0) return [...forReview, warning(`${base} has no floors, so there is nothing to compare yet.`)]
  const text = `No floor was loosened without a reason; ${plural(compared, 'floor')} of ${base} compared.`
  return [...forReview, { type: 'message', tone: 'good', text }]
}

function remedies(faults: readonly Loosening[], base: string): string[] {
  const lines: string[] = []
  if (faults.some(({ reason }) => !reason))
    lines.push(`Restore what has no reason from ${base}. Only \`${ourCommand()} accept --reason "…"\` may loosen a floor.`)
  if (faults.some(({ isTradeOff }) => isTradeOff))
    lines.push('Once a reviewer agrees to the trade-off, run this check with --allow-lowered.')
  return lines
}

function changeTexts({ suite, replaces, successors, changes, lossReasons }: SuiteAudit): string[] {
  return [
    ...(replaces ? [`${suite} is held to the floors of ${replaces}, which is gone.`] : []),
    ...[...successors].map(([old, name]) => `${suite} > ${name} is held to the floors of ${old}, which is gone.`),
    ...changes.map((change) => `${suite}: ${changeText(change)}.`),
    ...lossReasons.map(({ population, reason }) => `${suite} > ${population}: losses in unchanged files. Accepted: ${reason}`),
  ]
}

function rejectedBlocks({ suite, rejected }: SuiteAudit): Block[] {
  if (rejected.length === 0) return []
  const items = rejected.map((each) => ({ place: placeOf({ ...each, name: '' }, true), name: '', remark: '' }))
  return [
    list(`${suite}: ${plural(items.length, 'more file')} rejected, and so not held`, items, ROOM.items, { tone: 'warning' }),
  ]
}

function looseningText(suite: string, { code, set, population, metric, before, after, reason, isTradeOff }: Loosening): string {
  const name = `${[suite, population, metric].filter(Boolean).join(' > ')}${set ? ` (${set.reference} ${set.versions})` : ''}`
  const texts: Record<Loosening['code'], string> = {
    lowered: `lowered from ${boundText(before)} to ${boundText(after)}`,
    'holds less': 'no longer holds a whole form of definition',
    removed: 'removed',
    narrowed: 'narrowed to fewer versions',
    profiles: 'narrowed to fewer profiles',
    'ledger mode': 'its ledger is no longer enforced',
    'record removed': 'its ledger, hashes, corpus, rules, counts or scoring revision were removed',
  }
  const excuse = reason ? ` ${isTradeOff ? 'A trade-off' : 'Accepted'}: ${reason}` : ''
  return `${name}: ${texts[code]}.${excuse}`
}

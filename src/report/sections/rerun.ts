import { baselineOf } from '../../compare/baseline.js'
import { compare } from '../../compare/compare.js'
import { countOf, type Finding } from '../../model/finding.js'
import type { Measurement } from '../../model/measurement.js'
import { groupBy } from '../../model/order.js'
import { number, plural } from '../messages/figures.js'
import { changeText, hasSeveralSources, placeOf } from '../messages/phrases.js'
import { type Block, list } from '../render/blocks.js'

type Named = Pick<Finding, 'source' | 'file' | 'what' | 'name' | 'count'>

const NAMES_SHOWN = 8

/** What a save gained and lost: "+14 methods, -2", with names. */
export function rerunBlocks(before: Measurement, now: Measurement): Block[] {
  const { basis, drift: { gained = [], lost = [] } = {} } = compare(baselineOf(before, 'baseline'), now)
  const [gains, losses] = [groupBy<Named, string>(gained, ({ what }) => what), groupBy<Named, string>(lost, ({ what }) => what)]
  const sorts = [...new Set([...gains.keys(), ...losses.keys()])].sort(
    (a, b) => Number(b.startsWith('missing')) - Number(a.startsWith('missing')),
  )
  const parts = sorts.map((what) => tallyText(what, countOf(gains.get(what) ?? []), countOf(losses.get(what) ?? [])))
  const name = `${now.suite} > ${now.population}${now.arm ? ` (${now.arm})` : ''}`
  const summary = [...parts, ...basis.changes.map(changeText)].join('; ') || 'no change'
  const names = (title: string, items: readonly Named[], tone: 'good' | 'bad') => {
    const shown = items.map((each) => ({ place: placeOf(each, hasSeveralSources(now)), name: each.name, remark: '' }))
    return items.length > 0 ? [list(title, shown, NAMES_SHOWN, { tone })] : []
  }
  return [
    { type: 'text', text: `${name}: ${summary}`, tone: lost.length > 0 ? 'bad' : gained.length > 0 ? 'good' : 'quiet' },
    ...sorts.flatMap((what) => [
      ...names(`No longer: ${what}`, gains.get(what) ?? [], 'good'),
      ...names(`New: ${what}`, losses.get(what) ?? [], 'bad'),
    ]),
  ]
}

function tallyText(what: string, gone: number, arrived: number): string {
  const noun = /^missing (.+)/.exec(what)?.[1]
  if (!noun)
    return `${what}: ${[gone > 0 && `${number(gone)} fewer`, arrived > 0 && `${number(arrived)} more`].filter(Boolean).join(', ')}`
  return gone === 0 ? `-${plural(arrived, noun)}` : `+${plural(gone, noun)}${arrived > 0 ? `, -${number(arrived)}` : ''}`
}

import type { Difference, LedgerLine } from '../../gate/compare/difference.js'
import { levelOf, shortfallOf, type Tally } from '../../gate/compare/tally.js'
import { countOf } from '../../model/finding.js'
import { isRatio } from '../../model/metric.js'
import { groupBy } from '../../model/order.js'
import { number, plural } from '../../model/wording.js'
import { figure, signed } from '../messages/figures.js'
import { counted, placeOf } from '../messages/phrases.js'
import { type Block, type Cell, list } from '../render/blocks.js'

export type SuiteDifference = Difference & { suite: string }

/** How much of the differences a medium has room for. */
export interface Room {
  rows: number
  lists: number
  items: number
}

/** What a branch changes: a table of the figures that moved, then what it lost and gained, folded. Worse comes first. */
export function differenceBlocks(differences: readonly SuiteDifference[], base: string, room: Room): Block[] {
  const rows = differences
    .flatMap(({ suite, population, figures }) =>
      figures.map((each) => ({ ...each, name: `${suite} > ${population} > ${each.metric}` })),
    )
    .map(({ name, base, branch }) => ({ name, base, branch, gain: gainOf(base, branch) }))
    .sort((a, b) => rankOf(a.gain) - rankOf(b.gain))
    .map(({ name, base, branch, gain }): Cell[] => [
      { text: name },
      { text: base ? figure(base) : 'none', figure: true },
      { text: branch ? figure(branch) : 'none', figure: true },
      { text: changeText(base, branch), figure: true, tone: gain < 0 ? 'bad' : gain > 0 ? 'good' : undefined },
    ])
  const lists = (['lost', 'gained'] as const).flatMap((side) => differences.flatMap((each) => itemLists(each, side, room.items)))
  if (rows.length + lists.length === 0) return [{ type: 'text', text: `No figure differs from ${base}.`, tone: 'quiet' }]
  const columns = ['metric', 'base', 'branch', 'change']
  const table: Block[] =
    rows.length > 0 ? [{ type: 'table', title: `Against ${base}`, columns, rows: rows.slice(0, room.rows) }] : []
  return [
    ...table,
    ...leftOut(rows.length - room.rows, 'more figure'),
    ...lists.slice(0, room.lists),
    ...leftOut(lists.length - room.lists, 'more list'),
  ]
}

/** Above zero for the better. A metric that has gone is a loss, and a new one neither. */
function gainOf(base: Tally | undefined, branch: Tally | undefined): number {
  if (!branch) return -1
  if (!base) return 0
  if (!isRatio(base) || !isRatio(branch)) return shortfallOf(base) - shortfallOf(branch)
  return levelOf(branch) - levelOf(base) || branch.count - base.count
}

function rankOf(gain: number): number {
  return gain < 0 ? 0 : gain > 0 ? 1 : 2
}

function changeText(base: Tally | undefined, branch: Tally | undefined): string {
  if (!base) return 'new'
  if (!branch) return 'gone'
  const items = signed(branch.count - base.count)
  if (!isRatio(base) || !isRatio(branch)) return items
  const points = `${signed(levelOf(branch) - levelOf(base), 1)} points`
  return branch.count === base.count ? points : `${points} (${items})`
}

function itemLists(difference: SuiteDifference, side: 'lost' | 'gained', most: number): Block[] {
  return [...groupBy(difference[side], ({ what }) => what)].map(([what, lines]) => {
    const title = `${difference.suite} > ${difference.population}: ${summaryOf(what, countOf(lines), side)}`
    const items = lines.slice(0, most).map(itemOf)
    return list(title, items, most, {
      folded: true,
      omitted: lines.length - items.length,
      tone: side === 'lost' ? 'warning' : 'good',
    })
  })
}

/** "58 calls gained", or "2 fewer invented methods". */
function summaryOf(what: string, count: number, side: 'lost' | 'gained'): string {
  const noun = /^missing (.+)/.exec(what)?.[1]
  return noun ? `${plural(count, noun)} ${side}` : counted(count, side === 'lost' ? 'new' : 'fewer', what)
}

function itemOf(line: LedgerLine) {
  return { place: placeOf(line, true), name: line.name, remark: line.count > 1 ? `${number(line.count)} times` : '' }
}

function leftOut(count: number, noun: string): Block[] {
  return count > 0 ? [{ type: 'text', text: `… and ${plural(count, noun)}.`, tone: 'quiet' }] : []
}

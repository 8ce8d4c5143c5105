import { countOf, type Finding, findingKey } from '../../../model/finding.js'
import { ERRORS, hasErrors, NOTHING_LOST } from '../../../model/metric.js'
import { groupBy, own } from '../../../model/order.js'
import type { Reported } from '../../../model/report.js'
import { number, plural } from '../../../model/wording.js'
import { ourCommand } from '../../../system/packages/workspace.js'
import { findingLine, hasSeveralSources, placeOf, populationLabel, remarkOn, shellWord } from '../../messages/phrases.js'
import type { Block, Tone } from '../../render/blocks.js'
import { type Change, changeBetween, missingKind } from './change.js'
import { nextToMend } from './next.js'
import { changeTable } from './table.js'

/** One population in a run of watch mode. */
export interface Watched {
  now: Reported
  /** From the last run that measured it. */
  before: Reported | undefined
  /** Its findings that the ledger, or the baseline, does not have. */
  regressed: Finding[]
  /** Its failing tests, each with the first line of its message. */
  failures: { check: string; headline: string }[]
  /** Where the tool threw: "extract.js:12:5". */
  thrownAt?: string | undefined
}

/** How much the screen has room for. */
export interface Room {
  /** How many populations are shown in full. The others get a line, or are counted. */
  populations: number
  rows: number
  listed: number
  examples: number
}

/** From the most generous to the tightest. */
export const ROOMS: Room[] = [
  { populations: 3, rows: 20, listed: 4, examples: 3 },
  { populations: 2, rows: 10, listed: 3, examples: 2 },
  { populations: 1, rows: 20, listed: 4, examples: 3 },
  { populations: 1, rows: 10, listed: 3, examples: 3 },
  { populations: 1, rows: 8, listed: 2, examples: 2 },
  { populations: 1, rows: 4, listed: 1, examples: 2 },
  { populations: 1, rows: 2, listed: 0, examples: 1 },
]

const NAMES_IN_A_LINE = 12
const BLANK = line('')

/** What a save did and what to mend next, for any room. Each finding is on the screen at most once. */
export function watchScreen(watched: readonly Watched[]): (room: Room) => Block[] {
  const all = watched.map((each) => ({ ...each, change: changeBetween(each.before, each.now) }))
  const changed = all.filter(({ change }) => change.summary)
  const failing = all.filter(({ change, failures }) => !change.summary && failures.length > 0)
  const wanted = changed.length + failing.length > 0 ? [...changed, ...failing] : all.slice(0, 1)
  return (room) => {
    const inFull = wanted.slice(0, room.populations)
    const others = [...new Set([...wanted, ...all])].filter((each) => !inFull.includes(each))
    const named = others.slice(0, room.listed + 1)
    return [
      ...(others.length > 0 ? [BLANK] : []),
      ...named.map((each) => headline(each, each.change)),
      ...(others.length > named.length
        ? [line(`… and ${plural(others.length - named.length, 'more population')}`, 'quiet')]
        : []),
      ...inFull.flatMap((each) => [BLANK, ...populationBlocks(each, each.change, room)]),
    ]
  }
}

function populationBlocks(watched: Watched, change: Change, room: Room): Block[] {
  const { now, before, regressed } = watched
  const notes = (now.notes ?? []).filter(({ warning }) => warning).slice(0, room.listed)
  const top = [
    headline(watched, change),
    ...changeTable(now, before, room.rows),
    ...notes.map(({ text }): Block => ({ type: 'text', text, tone: 'warning' })),
  ]
  if (hasErrors(now)) return [...top, ...errorBlocks(watched, room)]
  const justLost = new Set(change.lost.map(findingKey))
  const stillLost = regressed.filter((finding) => !justLost.has(findingKey(finding)))
  const listed = new Set([...justLost, ...stillLost.map(findingKey)])
  const next = nextToMend(now, (finding) => listed.has(findingKey(finding)))
  const explain = `${ourCommand()} explain ${now.suite} ${shellWord(now.population)}`
  return [
    ...top,
    ...gainBlocks(change),
    ...findingBlocks(`Lost by this save (${number(countOf(change.lost))})`, 'bad', change.lost, room.listed, now),
    ...findingBlocks(`${before ? 'Lost earlier' : 'Lost'} (${number(countOf(stillLost))})`, 'bad', stillLost, room.listed, now),
    ...(regressed.length > room.listed ? [line(`  Against the ledger, in full: ${explain} --lost`, 'quiet')] : []),
    ...(next ? findingBlocks(`Mend next: ${next.title}`, 'warning', next.examples, room.examples, now) : []),
    ...otherFailures(watched, room),
  ]
}

/** The failures that neither the table nor the list of losses explains. */
function otherFailures({ now: { floors }, failures, regressed }: Watched, room: Room): Block[] {
  const isShown = (check: string) => {
    if (check === NOTHING_LOST) return regressed.length > 0
    return floors !== undefined && 'bounds' in floors && own(floors.bounds, check)?.holds === false
  }
  const headlines = new Set(failures.filter(({ check }) => !isShown(check)).map(({ headline }) => headline))
  const lines = [...headlines]
    .slice(0, room.listed + 1)
    .map((text) => line(`Fails: ${text.replace(/:$/, '')} (see above)`, 'bad'))
  return lines.length > 0 ? [BLANK, ...lines] : []
}

function headline({ now, before, failures }: Watched, { summary, gained, lost }: Change): Block {
  const state = [
    summary || (before ? 'no change' : 'first run'),
    failures.length > 0 && `${plural(failures.length, 'test')} failed`,
  ]
  let tone: Tone | undefined = gained.length > 0 ? 'good' : undefined
  if (lost.length > 0 || failures.length > 0) tone = 'bad'
  return line(`${now.suite} > ${populationLabel(now)}: ${state.filter(Boolean).join('; ')}`, tone)
}

function gainBlocks({ gained }: Change): Block[] {
  const byTitle = groupBy(gained, ({ what }) => (missingKind(what) ? 'Gained' : `No longer ${what}`))
  const lines = [...byTitle].slice(0, 3).map(([title, same]) => {
    const names = same.slice(0, NAMES_IN_A_LINE).map(({ name, file }) => name || file)
    return line(`${title} (${number(countOf(same))}): ${names.join(', ')}${same.length > names.length ? ', …' : ''}`, 'good')
  })
  return lines.length > 0 ? [BLANK, ...lines] : []
}

function findingBlocks(title: string, tone: Tone, findings: readonly Finding[], most: number, measurement: Reported): Block[] {
  if (findings.length === 0) return []
  const lines = findings.slice(0, most).flatMap((finding) => {
    const remark = [!missingKind(finding.what) && finding.what, remarkOn(finding)].filter(Boolean).join(': ')
    return [
      line(`  ${placeOf(finding, hasSeveralSources(measurement))}  ${finding.name}`),
      ...(finding.text ? [line(`    | ${finding.text}`, 'quiet')] : []),
      ...(remark ? [line(`    ^ ${remark}`, 'quiet')] : []),
    ]
  })
  return [BLANK, line(title, tone), ...lines]
}

function errorBlocks({ now, thrownAt }: Watched, room: Room): Block[] {
  const errors = now.findings.filter(({ metric }) => metric === ERRORS)
  const [first] = errors
  if (!first) return []
  const message = (first.detail ?? 'failed').split('\n').slice(0, 2 * room.examples + 2)
  const place = findingLine({ ...first, detail: undefined }, hasSeveralSources(now))
  return [
    BLANK,
    line(`Mend next: ${plural(errors.length, 'error')}, the first on ${place}`, 'bad'),
    ...message.map((text) => line(`  ${text}`)),
    ...(thrownAt ? [line(`  at ${thrownAt}`)] : []),
  ]
}

function line(text: string, tone?: Tone): Block {
  return { type: 'message', text: text.replaceAll('\n', '\\n'), tone }
}

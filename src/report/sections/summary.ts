import type { Report } from '../../model/report.js'
import { plural } from '../../model/wording.js'
import type { Block } from '../render/blocks.js'
import { caveats } from './caveats.js'
import { differenceBlocks, type SuiteDifference } from './differences.js'
import { overviewSection } from './overview.js'

/** A run's figures beside those of what it is compared with: a pull request's base, or else its own floors. */
export interface Review {
  base: string
  differences: SuiteDifference[]
}

/** What a run has to say besides its report. */
export interface Notices {
  failures: string[]
  warnings: string[]
}

const ROOM = { rows: 30, lists: 12, items: 20 }
const MOST_NOTICES = 10
const NOTICE_LENGTH = 1000

/** A job's summary, of a few screens whatever the run's size. It quotes no source: the written reports hold the rest. */
export function summaryBlocks(report: Report, { base, differences }: Review, { failures, warnings }: Notices): Block[] {
  const overview = overviewSection(report).flatMap((block) =>
    block.type === 'table' ? { ...block, title: `All figures of ${block.columns[0]}`, folded: true } : [],
  )
  return [
    { type: 'heading', level: 2, text: failures.length > 0 ? 'Recall: failed' : 'Recall' },
    ...differenceBlocks(differences, base, ROOM),
    ...firstOf(failures, 'bad'),
    ...caveats(report).map((block) => (block.type === 'text' ? { ...block, text: shortened(block.text) } : block)),
    ...firstOf(warnings, 'warning'),
    ...overview,
  ]
}

function firstOf(notices: readonly string[], tone: 'bad' | 'warning'): Block[] {
  const more = notices.length > MOST_NOTICES ? [`… and ${plural(notices.length - MOST_NOTICES, 'other')}, in the log.`] : []
  return [...notices.slice(0, MOST_NOTICES), ...more].map((text) => ({ type: 'message', text: shortened(text), tone }))
}

function shortened(text: string): string {
  return text.length > NOTICE_LENGTH ? `${[...text].slice(0, NOTICE_LENGTH).join('')}…` : text
}

import { number } from '../../model/wording.js'

/** What every renderer draws. All strings are plain text, which each renderer escapes for its own medium. */
export type Block =
  | { type: 'heading'; level: 1 | 2 | 3; text: string }
  | { type: 'text'; text: string; tone?: Tone }
  /** Keeps its line breaks, and is not wrapped. */
  | { type: 'message'; text: string; tone?: Tone }
  | TableBlock
  | ListBlock

export interface TableBlock {
  type: 'table'
  title?: string
  columns: string[]
  rows: Cell[][]
  folded?: boolean
  /** How many of the first columns name a row. By default, one. */
  labels?: number
}

export interface ListBlock {
  type: 'list'
  title: string
  items: Item[]
  /** How many items are left out. */
  more: number
  tone?: Tone
  folded?: boolean
}

export type Tone = 'good' | 'bad' | 'warning' | 'quiet'

export interface Cell {
  text: string
  tone?: Tone
  /** Figures stand on the right. */
  figure?: boolean
  /** In percent. */
  bar?: { value: number; floor?: number | undefined }
  /** How good the figure is, where a medium has colour. A tone says whether it passes. */
  grade?: Tone | undefined
  link?: Link
}

/** Where a cell or an item leads on the HTML page: to a suite, or to some of its findings. By default, in the suite at hand. */
export interface Link {
  suite?: string
  population?: string | undefined
  metric?: string
  /** A corpus source. */
  from?: string | undefined
  trait?: string
  /** Families of metrics, joined with a comma and a space. */
  without?: string | undefined
  source?: string
  file?: string
  line?: number | undefined
}

export interface Item {
  place: string
  name: string
  remark: string
  /** The source line. */
  code?: string | undefined
  link?: Link
}

/** How much of a report a medium has room for. */
export interface View {
  /** Items of each list of findings. With 0, those lists are left out. */
  misses: number
  /** Items of each list of losses or files. */
  listed: number
  /** Shows the breakdowns. */
  detailed: boolean
  /** Only each suite's main figures, and what fails or warns. */
  brief?: boolean
}

export function list(
  title: string,
  items: readonly Item[],
  limit: number,
  extra: { tone?: Tone; folded?: boolean; omitted?: number } = {},
): Block {
  const { omitted = 0, ...style } = extra
  return { type: 'list', title, items: items.slice(0, limit), more: Math.max(0, items.length - limit) + omitted, ...style }
}

/** For a list that can be folded, whose end may be out of sight. */
export function cutTitle({ title, items, more }: ListBlock): string {
  return more > 0 ? `${title} (the first ${number(items.length)} of ${number(items.length + more)} rows)` : title
}

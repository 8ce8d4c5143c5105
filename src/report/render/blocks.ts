/** What every renderer draws. All strings are plain text, which each renderer escapes for its own medium. */
export type Block =
  | { type: 'heading'; level: 1 | 2 | 3; text: string }
  | { type: 'text'; text: string; tone?: Tone }
  /** Keeps its line breaks, and is not wrapped. */
  | { type: 'message'; text: string; tone?: Tone }
  | { type: 'table'; title?: string; columns: string[]; rows: Cell[][]; folded?: boolean }
  | { type: 'list'; title: string; items: Item[]; more: number; tone?: Tone; folded?: boolean }

export type Tone = 'good' | 'bad' | 'warning' | 'quiet'

export interface Cell {
  text: string
  tone?: Tone
  /** Figures stand on the right. */
  figure?: boolean
  /** In percent. */
  bar?: { value: number; floor?: number | undefined }
}

export interface Item {
  place: string
  name: string
  remark: string
  /** The source line. */
  code?: string | undefined
}

/** How much of a report a medium has room for. */
export interface View {
  /** Items of each list of findings. With 0, those lists are left out. */
  misses: number
  /** Items of each list of losses or files. */
  listed: number
  /** Shows the breakdowns. */
  detailed: boolean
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

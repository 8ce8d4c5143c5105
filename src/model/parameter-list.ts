/** How to take the marks that are brackets in one place and not in another. */
export interface Punctuation {
  /** Quotes open a string, and are not Rust's `'a`. Comments and the like are passed over with them. */
  quotes: boolean
  /** `<` opens a type's arguments, and does not compare. */
  angles: boolean
}

export const USUAL_PUNCTUATION: Punctuation = { quotes: true, angles: true }

const STRINGS = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`(?:\\.|[^`\\])*`/
const COMMENTS = /\/\*[\s\S]*?\*\/|(?:\/\/|#(?!\[)).*\n/
/** A default value with commas in no brackets: a regular expression, or the head of `lambda a, b: a`. */
const BARE_VALUES = /=\s*(?:\/(?:\\.|[^/\\\n])+\/|lambda\b[^:]*:)/
const OPAQUE = new RegExp(`${STRINGS.source}|${COMMENTS.source}|${BARE_VALUES.source}`, 'g')

/** Operators come first, so that their `<`, `>` and `=` are not taken alone. */
const MARKS = /=>|->|<<|[<=!]=| < |[()[\]{}<>,=]/g

/**
 * The items of a list, each without its default value. It ends with the text, or at a bracket that closes what the
 * text did not open: `a: Map<K, V> = f(1, 2), b): void` is `a: Map<K, V>` and `b`.
 */
export function listItems(list: string, { quotes, angles }: Punctuation = USUAL_PUNCTUATION): string[] {
  const text = quotes ? list.replace(OPAQUE, (part) => (part.startsWith('=') ? '= ' : ' ')) : list
  const items: string[] = []
  const open: string[] = []
  let start = 0
  let defaultAt: number | undefined
  const finish = (end: number) => {
    items.push(text.slice(start, defaultAt ?? end).trim())
    start = end + 1
    defaultAt = undefined
  }
  for (const { 0: mark, index } of text.matchAll(MARKS)) {
    if ('([{'.includes(mark) || (angles && mark === '<')) open.push(mark)
    else if (mark === '>' && open.at(-1) === '<') open.pop()
    else if (')]}'.includes(mark)) {
      const opener = open.findLastIndex((each) => each !== '<')
      if (opener < 0) {
        finish(index)
        return items.filter(Boolean)
      }
      open.length = opener
    } else if (open.length === 0 && mark === ',') finish(index)
    else if (open.length === 0 && mark === '=') defaultAt ??= index
  }
  finish(text.length)
  return items.filter(Boolean)
}

/** An item that is all one pair of brackets, such as Dart's `{int a, int b}`, stands for those within. */
export function ungrouped(items: readonly string[], punctuation?: Punctuation): string[] {
  return items.flatMap((item) => (/^(\{.*\}|\[.*\])$/s.test(item) ? listItems(item.slice(1), punctuation) : item))
}

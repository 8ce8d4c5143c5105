import type { LineRange } from '../../../model/definition.js'
import type { Language } from '../rules.js'

/** What scoring may need to know about a file besides its definitions. */
export interface FileText {
  /** Read only when a listing is not where its definition is. */
  lines(): readonly string[]
  /** The code that the reference passed over. */
  unread: readonly LineRange[]
}

const WORD = /[\p{L}\p{N}_]+/gu

export type Text = ReturnType<typeof textOf>

/** Questions about a file's text. Lines count from 1. */
export function textOf({ lines, unread }: FileText, language: Language) {
  let comments: boolean[] | undefined
  const folded: string[] = []
  const isComment = (line: number) => {
    comments ??= commentLines(lines(), language)
    return comments[line - 1] === true
  }
  /** The first line, from this one on, that is no comment and does not only lead in to the next. */
  const codeFrom = (from: number) => {
    let line = from
    while (isComment(line) || language.conventions?.leadIn?.test(lines()[line - 1]?.trim() ?? '')) line += 1
    return line
  }
  /** Whether each word of the name stands in these lines so many times, in any case. */
  const has = (name: string, first = 1, last = Number.POSITIVE_INFINITY, times = 1) =>
    wordsOf(name).every((word) => {
      let count = 0
      for (let index = first - 1; index < Math.min(last, lines().length) && count < times; index++) {
        folded[index] ??= fold(lines()[index] ?? '')
        if (folded[index]?.includes(word)) count += folded[index]?.match(WORD)?.filter((each) => each === word).length ?? 0
      }
      return count >= times
    })
  /** The range with this line, if the reference passed over it. */
  const unreadAt = (line = 0) => unread.find(([first, last]) => line >= first && line <= last)
  return { lines, unread, isComment, codeFrom, has, unreadAt }
}

export function wordsOf(text: string): string[] {
  return fold(text).match(WORD) ?? []
}

function fold(text: string): string {
  return text.normalize('NFC').toLowerCase()
}

// Only a comment that opens its line counts: one that follows code belongs to that code.
function commentLines(lines: readonly string[], { comment = '', conventions }: Language): boolean[] {
  const [opens, closes] = conventions?.blockComment ?? [/^\/\*/, /\*\//]
  const marker = comment.split('%s')[0]?.trim() || '//'
  let isOpen = false
  return lines.map((whole) => {
    const line = whole.trim()
    if (!isOpen && !opens.test(line)) return line.startsWith(marker) || line.startsWith('//')
    const inside = isOpen ? line : line.replace(opens, '')
    const close = closes.exec(inside)
    isOpen = !close
    return !close || close.index + close[0].length === inside.length
  })
}

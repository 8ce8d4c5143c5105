import type { LineRange } from '../../../model/definition.js'
import type { Language } from '../rules.js'

/** What scoring may need to know about a file besides its definitions. */
export interface FileText {
  /** Read only when a listing is not where its definition is. */
  lines(): readonly string[]
  /** The code that the reference passed over. */
  unread: readonly LineRange[]
}

/** Questions about a file's text. Lines count from 1. */
export interface Text extends FileText {
  isComment(line: number): boolean
  /** The first line, from this one on, that is no comment and does not only lead in to the next. */
  codeFrom(line: number): number
  /** How often a word stands in these lines, in any case. It stops counting at two. */
  count(word: string, first?: number, last?: number): number
  /** The range with this line, if the reference passed over it. */
  unreadAt(line: number | undefined): LineRange | undefined
}

const WORD = /[\p{L}\p{N}_]+/gu
const C_COMMENT = [/^\/\*/, /\*\//] as const

export function textOf(file: FileText, language: Language): Text {
  let comments: boolean[] | undefined
  const words: string[][] = []
  const isComment = (line: number) => {
    comments ??= commentLines(file.lines(), language)
    return comments[line - 1] === true
  }
  const leadsIn = (line: number) => language.conventions?.leadIn?.test(file.lines()[line - 1]?.trim() ?? '')
  return {
    lines: file.lines,
    unread: file.unread,
    isComment,
    codeFrom(from) {
      let line = from
      while (isComment(line) || leadsIn(line)) line += 1
      return line
    },
    count(word, first = 1, last = Number.POSITIVE_INFINITY) {
      const lines = file.lines()
      let count = 0
      for (let index = first - 1; index < Math.min(last, lines.length) && count < 2; index++) {
        words[index] ??= wordsOf(lines[index] ?? '')
        for (const each of words[index] ?? []) if (each === word) count += 1
      }
      return count
    },
    unreadAt: (line = 0) => file.unread.find(([first, last]) => line >= first && line <= last),
  }
}

/** The words of a name, as `count` takes them. */
export function wordsOf(name: string): string[] {
  return name.normalize('NFC').toLowerCase().match(WORD) ?? []
}

// Only a comment that opens its line counts: one that follows code belongs to that code.
function commentLines(lines: readonly string[], { comment = '', conventions }: Language): boolean[] {
  const [opens, closes] = conventions?.blockComment ?? C_COMMENT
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

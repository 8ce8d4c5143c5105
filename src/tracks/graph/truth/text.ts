import { groupBy } from '../../../model/order.js'
import type { FileGraph } from '../../../references/graph/contract.js'

/** The files of a source, by their paths in the corpus's spelling. */
export interface SourceFiles {
  /** Empty for a file that is not selected. */
  linesOf(file: string): string[]
  /** Whether the source has this file or folder, selected or not. */
  has(path: string): boolean
}

/** Where words are written. The range is the whole file unless one is given. */
export interface Words {
  hasWord(file: string, word: string, first?: number, last?: number): boolean
  /** The line at which code that the compiler passed over has this word. */
  unreadMention(file: string, word: string, first?: number, last?: number): number | undefined
}

export function wordFinder(graphs: ReadonlyMap<string, FileGraph>, { linesOf }: SourceFiles): Words {
  const indexes = new Map<string, Map<string, { line: number }[]>>()
  const linesWith = (file: string, word: string, first = 1, last = Infinity) => {
    const index =
      indexes.get(file) ??
      groupBy(
        linesOf(file).flatMap((text, at) => wordsIn(text).map((each) => ({ word: each, line: at + 1 }))),
        (each) => each.word,
      )
    indexes.set(file, index)
    return (index.get(word) ?? []).map(({ line }) => line).filter((line) => first <= line && line <= last)
  }
  return {
    hasWord: (...where) => linesWith(...where).length > 0,
    unreadMention(file, ...where) {
      const unread = graphs.get(file)?.unread ?? []
      if (unread.length === 0) return undefined
      return linesWith(file, ...where).find((line) => unread.some(([first, last]) => first <= line && line <= last))
    },
  }
}

export function wordsIn(text: string): string[] {
  return text.normalize('NFC').match(/[\p{ID_Continue}$]+/gu) ?? []
}

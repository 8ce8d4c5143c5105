import type { Span } from '../../graph/written.js'
import { DEFINITION, REFERENCE, ROW, roleOf, type ScipDocument, symbolOf } from '../document.js'
import { type Locator, NOWHERE } from '../positions.js'
import { lastLineOf } from '../ranges.js'
import type { Meaning } from './meaning.js'

/** A file of the corpus, with the index laid over it. */
export interface IndexedFile {
  /** Absolute. */
  file: string
  text: string
  /** Both are in the order of the text. */
  definitions: Definition[]
  references: Occurrence[]
}

export interface Occurrence extends Span {
  symbol: number
  meaning: Meaning
  /** From 1. */
  line: number
}

export interface Definition extends Occurrence {
  /** That of its symbol, unless a parser knows better, as for `const f = () => {}`. */
  kind: Meaning['kind']
  /** Its whole text, where that is known. */
  extent?: { headerLine: number; endLine: number; end: number } | undefined
}

/** An index may have several documents for one file, and repeat an occurrence. */
export function readOccurrences(
  documents: readonly { document: ScipDocument; locate: Locator }[],
  meaningOf: (symbol: number) => Meaning,
): Pick<IndexedFile, 'definitions' | 'references'> {
  const definitions = new Map<string, Definition>()
  const references = new Map<string, Occurrence>()
  for (const { document, locate } of documents) {
    for (let row = 0; row < document.rows.length; row += ROW) {
      const [line = -1, column = 0, endLine = -1, endColumn = 0, word = 0] = document.rows.subarray(row, row + ROW)
      const [start, end, symbol] = [locate(line, column), locate(endLine, endColumn), symbolOf(word)]
      // A module is defined at nothing, or as the whole of its file.
      if (start === NOWHERE || end <= start || endLine !== line) continue
      const occurrence = { start, end, symbol, meaning: meaningOf(symbol), line: line + 1 }
      if (roleOf(word) === REFERENCE) references.set(`${start} ${symbol}`, occurrence)
      else {
        const whole = roleOf(word) === DEFINITION ? document.extents?.get(row) : undefined
        const extent = whole && {
          headerLine: whole.line + 1,
          endLine: lastLineOf(whole) ?? 1,
          end: locate(whole.endLine, whole.endColumn),
        }
        definitions.set(`${start} ${symbol}`, {
          ...occurrence,
          kind: occurrence.meaning.kind,
          extent: extent && extent.end >= end ? extent : undefined,
        })
      }
    }
  }
  const inOrder = <Each extends Span>(all: Map<string, Each>) => [...all.values()].sort((a, b) => a.start - b.start)
  return { definitions: inOrder(definitions), references: inOrder(references) }
}

import type * as Postgres from 'libpg-query'
import { lineFinder } from '../../lines.js'

export interface Script {
  /** What was parsed, with the lines of the source. The tree's offsets count its bytes. */
  text: Buffer
  statements: Postgres.RawStmt[]
}

const COPY_DATA = /^(COPY\s[^;]*\sFROM\s+stdin\b[^;]*;)(.*?^\\\.$)/gims
const SENDS_THE_QUERY = /^\\(g|gx|gset|gexec|gdesc|watch|crosstabview)\b/

/** Parses a script as psql would send it: without its backslash commands and the rows that follow COPY. */
export function parseScript({ parseSync, hasSqlDetails }: typeof Postgres, source: string): Script | { error: string } {
  let text = source.replace(COPY_DATA, (_, statement: string, rows: string) => statement + rows.replace(/.+/g, ''))
  for (;;) {
    try {
      return { text: Buffer.from(text), statements: text.trim() ? (parseSync(text).stmts ?? []) : [] }
    } catch (error) {
      if (!hasSqlDetails(error)) throw error
      // Only the parser can tell a command from a backslash in a string, so each is removed when it stops there.
      const at = offsetOf(text, error.sqlDetails?.cursorPosition ?? 0)
      if (text[at] !== '\\') return { error: `line ${lineFinder(text)(at)}: ${error.message}` }
      const rest = text.slice(at)
      text = text.slice(0, at) + rest.replace(/.*/, SENDS_THE_QUERY.test(rest) ? ';' : '')
    }
  }
}

function offsetOf(text: string, codePoints: number): number {
  let offset = 0
  for (let seen = 0; seen < codePoints; seen += 1) offset += (text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1
  return offset
}

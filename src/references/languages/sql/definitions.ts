import type * as Postgres from 'libpg-query'
import type { ReferenceDefinition } from '../../../model/definition.js'
import type { InProcess, Parsed } from '../../contract.js'
import { lineFinder } from '../../lines.js'
import { bodyOf } from './bodies.js'
import { type Created, createdBy } from './created.js'
import { parseScript } from './script.js'

// A name may be cut a few bytes short of 63, so as not to split a character.
const MAYBE_CUT_BYTES = 60
const BEFORE_A_NAME = /^(function|procedure|aggregate|type|domain|index|trigger|schema)$/i

export function sqlParser(postgres: typeof Postgres): InProcess['parse'] {
  return ({ source }) => parseSql(postgres, source)
}

function parseSql(postgres: typeof Postgres, source: string): Parsed {
  const script = parseScript(postgres, source)
  if ('error' in script) return script
  const lineAt = lineFinder(script.text)
  return script.statements.flatMap(({ stmt, stmt_location: start = 0, stmt_len: length }) => {
    if (!stmt) return []
    const statement = script.text.toString('utf8', start, length ? start + length : undefined)
    const created = createdBy(stmt)
    const tokens = created.length > 0 ? postgres.scanSync(statement).tokens : []
    const code = tokens.filter(({ text }) => !/^(--|\/\*)/.test(text))
    // A statement's length stops at its semicolon, and is unset for a last statement that has none.
    const end = length || (code.at(-1)?.end ?? 1) - 1
    // The statements inside CREATE SCHEMA have no place of their own.
    const isCompound = created.filter(({ kind }) => kind !== 'column').length > 1
    const own = created.map((each): ReferenceDefinition => {
      const { kind, owner, location, tags } = each
      const token = nameToken(tokens, each, start)
      const line = lineAt(token ? start + token.start : (location ?? start))
      const headerLine = lineAt(start + (code[0]?.start ?? 0))
      let extent = {}
      if (kind === 'column') extent = token ? { endLine: lineAt(start + columnEnd(code, token)) } : {}
      else if (!isCompound) extent = { ...(headerLine < line && { headerLine }), endLine: lineAt(start + end) }
      return {
        name: token ? unquoted(token.text) : each.name,
        kind,
        owner,
        line,
        ...extent,
        // A schema qualifies a name, but does not enclose it.
        depth: kind === 'column' ? 1 : 0,
        tags: token?.text.startsWith('"') ? [...tags, 'quoted'] : tags,
      }
    })
    const body = bodyOf(postgres, stmt, statement)
    const locals = (body?.inner ?? []).flatMap(({ source, linesDown }) => {
      const parsed = parseSql(postgres, source)
      const above = lineAt(body?.location ?? start) + linesDown - 1
      return Array.isArray(parsed) ? parsed.map((each) => ({ ...movedDown(each, above), local: true })) : []
    })
    return [...own, ...locals]
  })
}

function movedDown(definition: ReferenceDefinition, lines: number): ReferenceDefinition {
  const { line = 1, headerLine, endLine } = definition
  return { ...definition, line: line + lines, headerLine: headerLine && headerLine + lines, endLine: endLine && endLine + lines }
}

// A column runs to the next comma or closing bracket that is not inside brackets of its own.
function columnEnd(code: Postgres.ScanToken[], name: Postgres.ScanToken): number {
  let depth = 0
  let last = name
  for (const token of code.slice(code.indexOf(name))) {
    if (token.text === '(' || token.text === '[') depth += 1
    else if (token.text === ')' || token.text === ']') depth -= 1
    if (depth < 0 || (depth === 0 && token.text === ',')) break
    last = token
  }
  return last.end - 1
}

// The tree has neither the name as it was written nor, for most statements, its place.
function nameToken(tokens: Postgres.ScanToken[], { name, location }: Created, start: number): Postgres.ScanToken | undefined {
  const first =
    location === undefined
      ? tokens.findIndex(({ text }) => BEFORE_A_NAME.test(text)) + 1
      : tokens.findIndex((token) => start + token.start >= location)
  const wanted = name.toLowerCase()
  const maybeCut = Buffer.byteLength(name) >= MAYBE_CUT_BYTES
  return tokens.find((token, index) => {
    if (index < first || tokens[index + 1]?.text === '.') return false
    const written = unquoted(token.text).toLowerCase()
    return maybeCut ? written.startsWith(wanted) : written === wanted
  })
}

function unquoted(identifier: string): string {
  return identifier.startsWith('"') ? identifier.slice(1, -1).replaceAll('""', '"') : identifier
}

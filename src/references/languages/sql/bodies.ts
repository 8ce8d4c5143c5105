import type * as Postgres from 'libpg-query'

/** SQL inside a routine or a DO block. */
export interface Inner {
  source: string
  /** Lines from where the body starts. */
  linesDown: number
}

/** The statements that a body may create something with, and the offset at which that body starts. */
export function bodyOf(
  postgres: typeof Postgres,
  node: Postgres.Node,
  statement: string,
): { location: number; inner: Inner[] } | undefined {
  const options = 'DoStmt' in node ? node.DoStmt.args : 'CreateFunctionStmt' in node ? node.CreateFunctionStmt.options : undefined
  const option = (name: string) =>
    options?.flatMap((each) => ('DefElem' in each ? each.DefElem : [])).find(({ defname }) => defname === name)
  const body = option('as')
  const source = textOf(body?.arg)
  if (!body || !source || !/\b(create|alter)\b/i.test(source)) return undefined
  const location = body.location ?? 0
  const language = textOf(option('language')?.arg)?.toLowerCase() ?? 'plpgsql'
  if (language === 'sql') return { location, inner: [{ source, linesDown: 0 }] }
  if (language !== 'plpgsql') return undefined
  try {
    return { location, inner: plainStatements(postgres.parsePlPgSQLSync(statement)) }
  } catch {
    // PL/pgSQL can need the catalogue to parse, so a failure here does not make the file invalid.
    return undefined
  }
}

function textOf(node: Postgres.Node | undefined): string | undefined {
  if (node && 'List' in node) return textOf(node.List.items?.[0])
  return node && 'String' in node ? node.String.sval : undefined
}

// The package has no types for this tree.
interface PlNode {
  PLpgSQL_stmt_execsql?: { lineno: number; sqlstmt: { PLpgSQL_expr: { query: string } } }
}

function plainStatements(tree: unknown): Inner[] {
  if (typeof tree !== 'object' || tree === null) return []
  const plain = (tree as PlNode).PLpgSQL_stmt_execsql
  return plain
    ? [{ source: plain.sqlstmt.PLpgSQL_expr.query, linesDown: plain.lineno - 1 }]
    : Object.values(tree).flatMap(plainStatements)
}

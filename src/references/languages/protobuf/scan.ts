/** What decides which files protoc reads, and which it can compile together. Definitions come from protoc alone. */
export interface Scan {
  /** Undefined where one is not a plain relative path in one pair of quotes. */
  imports: string[] | undefined
  /** The full names of the top-level messages, enums and services. */
  types: string[]
}

const COMMENT = String.raw`//[^\n]*|/\*[^]*?\*/`
const STRING = String.raw`"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\\\n]*(?:\\.[^'\\\n]*)*'`
const TOKEN = new RegExp(`${COMMENT}|(${STRING}|[\\w.]+|[{};])`, 'g')
const PLAIN_IMPORT = /^import (?:public |weak )?["']((?:\w[\w.+-]*\/)*\w[\w.+-]*)["']$/
const TYPE = /\b(?:message|enum|service) (\w+)$/

/** It need be right only for a file with sound syntax, since protoc reads no import of any other. */
export function scan(source: string): Scan {
  const statements = topLevelStatements(source)
  const imports = statements.filter((each) => each.startsWith('import ')).map((each) => PLAIN_IMPORT.exec(each)?.[1])
  const packageStatement = statements.find((each) => each.startsWith('package ')) ?? ''
  const packageName = packageStatement.split(' ').slice(1).join('')
  const names = statements.flatMap((each) => TYPE.exec(each)?.[1] ?? [])
  return {
    imports: imports.every((name) => name !== undefined) ? imports : undefined,
    types: names.map((name) => `${packageName}.${name}`),
  }
}

/** The words and strings of each, up to its `;` or `{`, with one space between them. */
function topLevelStatements(source: string): string[] {
  const statements: string[] = []
  let words: string[] = []
  let depth = 0
  for (const [, token] of source.matchAll(TOKEN)) {
    if (token === undefined) continue
    if (depth === 0 && (token === ';' || token === '{')) {
      statements.push(words.join(' '))
      words = []
    } else if (depth === 0) words.push(token)
    if (token === '{') depth += 1
    if (token === '}') depth -= 1
  }
  return statements
}

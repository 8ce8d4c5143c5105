import type { Definition } from 'vitest-recall'
import type { ReadLines } from './load.js'
import { parametersIn } from './parameters.js'

/** How one of SigMap's extractors words its lines. */
interface Wording {
  /** A line that opens a type. Its groups are the keyword and the name. */
  type: RegExp
  /** The reference's kind for a keyword, where they differ. `null` opens members without defining anything. */
  kinds?: Record<string, string | null>
  /** A function's or member's line, where it does not start with the name. Its group is the name. */
  callable?: RegExp
  /** An unindented line that is a method all the same. */
  looseMethod?: RegExp
}

const ANCHOR = / {2}:(\d+)-\d+(?: {2}# .*)?$/
const OMISSION = /^\s*… \+\d+ more/

/** Reads an outline of types, their indented members, and functions. A line that it cannot read throws. */
export function outlineReader({ type, kinds = {}, callable = /^(\w+)\(/, looseMethod }: Wording): ReadLines {
  return (lines) => {
    let owner: string | undefined
    return lines.flatMap((text): Definition[] => {
      if (OMISSION.test(text)) return []
      const line = Number(ANCHOR.exec(text)?.[1]) || undefined
      const [, keyword, typeName] = type.exec(text) ?? []
      if (keyword && typeName) {
        owner = typeName
        const kind = kinds[keyword] === undefined ? keyword : kinds[keyword]
        return kind ? [{ name: typeName, kind, line }] : []
      }
      const name = callable.exec(text.trimStart())?.[1]
      if (!name) throw new Error(`Cannot read SigMap's line ${JSON.stringify(text)}`)
      const parameters = parametersIn(text, name)
      if (text.startsWith(' ')) return [{ name, kind: 'method', owner, line, parameters }]
      return [{ name, kind: looseMethod?.test(text) ? 'method' : 'function', line, parameters }]
    })
  }
}

import { type Definition, perRepo } from 'vitest-recall'

interface Entry {
  name: string
  symbolType: string
  signature: string
  range: { start: { line: number }; end: { line: number } }
  members?: Entry[]
}

/** A Go method is an item of its own, and only its signature shows its type: `func (s *Stack[T]) Push(…)`. */
const RECEIVER = /^func ?\((?:[\p{L}\p{N}_]+\s+)?[*(]*([\p{L}\p{N}_]+)/u

export function definitionsOf({ name, symbolType, signature, range, members = [] }: Entry, parent?: string): Definition[] {
  const owner = parent ?? RECEIVER.exec(signature)?.[1]
  const own = { name, kind: symbolType, owner, line: range.start.line + 1, endLine: range.end.line + 1 }
  return [...(name ? [own] : []), ...members.flatMap((member) => definitionsOf(member, name))]
}

/** The outline of @ast-grep/cli. */
export const astGrep = (flags: string[] = []) =>
  perRepo(async ({ exec, files }) => {
    const { stdout } = await exec('ast-grep', ['outline', '--json=stream', ...flags, '--', ...files])
    const lines = stdout.split('\n').filter(Boolean)
    const outlines: { path: string; items: Entry[] }[] = lines.map((line) => JSON.parse(line))
    return new Map(outlines.map(({ path, items }) => [path, items.flatMap((item) => definitionsOf(item))]))
  })

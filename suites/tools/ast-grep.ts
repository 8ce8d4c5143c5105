import { type Definition, perRepo } from 'vitest-recall'

interface Entry {
  name: string
  symbolType: string
  range: { start: { line: number }; end: { line: number } }
  members?: Entry[]
}

function definitionsOf({ name, symbolType, range, members = [] }: Entry, owner?: string): Definition[] {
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

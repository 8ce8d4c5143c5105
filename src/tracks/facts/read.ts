import { validate } from '../../model/validate.js'
import type { Reading } from '../../tools/population.js'
import { corpusPath } from '../../tools/tool-path.js'
import { type FactEnd, factsSchema, LISTS, type List } from './answer.js'

/** A definition has no `to`. */
export interface Fact {
  list: List
  from: FactEnd
  to?: FactEnd
}

/** What an index holds, spelled so that two folders can be compared. */
export interface Index {
  /** The lists that the tool gave, empty or not. */
  lists: List[]
  /** By a key that holds every field. */
  facts: Map<string, { fact: Fact; times: number }>
}

/** Checks the answer of a tool that ran in `root`. An error starts with `subject`. */
export function readIndex(answer: unknown, root: string, { lineBase = 1 }: Reading, subject: string): Index {
  const given = validate(factsSchema, answer, subject)
  const paths = new Map<string, string>()
  const pathOf = (path: string) => {
    const spelled = paths.get(path) ?? corpusPath(path, root)
    paths.set(path, spelled)
    return spelled
  }
  // A tool may name a module after its absolute path.
  const wordOf = (word: string | null | undefined) => word?.replaceAll(root, '.') || undefined
  const lineOf = (line: number | null | undefined) => (typeof line === 'number' ? line + 1 - lineBase : undefined)
  const spell = ({ file, name, kind, owner, line, endLine, parameters, visibility }: FactEnd): FactEnd => ({
    file: pathOf(file),
    name: wordOf(name),
    kind: wordOf(kind),
    owner: wordOf(owner),
    line: lineOf(line),
    endLine: lineOf(endLine),
    parameters: parameters ?? undefined,
    visibility: wordOf(visibility),
  })

  const facts: Index['facts'] = new Map()
  const add = (fact: Fact) => {
    const key = JSON.stringify(fact)
    facts.set(key, { fact, times: (facts.get(key)?.times ?? 0) + 1 })
  }
  for (const definition of given.definitions ?? []) add({ list: 'definitions', from: spell(definition) })
  for (const { from, to } of given.imports ?? []) add({ list: 'imports', from: spell({ file: from }), to: spell({ file: to }) })
  for (const list of ['calls', 'inherits'] as const)
    for (const { from, to } of given[list] ?? []) add({ list, from: spell(from), to: spell(to) })
  return { lists: LISTS.filter((list) => given[list]), facts }
}

export function factsIn({ facts }: Index): Fact[] {
  return Array.from(facts.values(), ({ fact }) => fact)
}

/** For `hashAnswers`, without the facts whose keys are in `leftOut`. */
export function asAnswer({ lists, facts }: Index, leftOut?: ReadonlySet<string>): unknown {
  return { lists, facts: [...facts].flatMap(([key, { times }]) => (leftOut?.has(key) ? [] : `${times}${key}`)) }
}

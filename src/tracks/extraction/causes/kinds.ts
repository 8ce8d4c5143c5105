import { compareText } from '../../../model/order.js'
import { isMiss } from '../../rank-traits.js'
import type { Language } from '../rules.js'
import { syntaxOf } from '../score/findings.js'
import type { Judged } from '../score/outcomes.js'
import type { AnsweredFile } from './answered.js'

/** All that count of one kind, found or not. */
export interface KindGroup {
  kind: string
  all: Judged[]
  /** By the reference's tags, in their order. */
  byTag: Map<string, Judged[]>
}

/** The kinds that have a miss, in the language's order. */
export function kindsWithMisses(files: readonly AnsweredFile[], { kinds, members }: Language): KindGroup[] {
  const byKind = new Map(kinds.map((kind): [string, Judged[]] => [kind, []]))
  for (const { judged } of files) for (const each of judged) byKind.get(each.definition.kind)?.push(each)
  return [...byKind]
    .filter(([, all]) => all.some(isMiss))
    .map(([kind, all]) => ({ kind, all, byTag: holdersBySubject(all, ({ definition }) => syntaxOf(definition, members)) }))
}

export function holdersBySubject(all: readonly Judged[], subjectsOf: (judged: Judged) => string[]): Map<string, Judged[]> {
  const holders = new Map<string, Judged[]>()
  for (const each of all) {
    for (const subject of subjectsOf(each)) {
      if (!holders.has(subject)) holders.set(subject, [])
      holders.get(subject)?.push(each)
    }
  }
  return new Map([...holders].sort(([a], [b]) => compareText(a, b)))
}

import type { Side } from '../rules.js'
import { MEASURES, type Measure } from './measures.js'
import { anyListed, type FileScore, type Found, type Judged } from './outcomes.js'

/** What a tool lists and says, anywhere in the corpus. It is measured on that and no more. */
export interface Given {
  owners: boolean
  sides: ReadonlySet<Side>
  /** The forms of those sides that it lists. */
  forms: ReadonlySet<Judged['form']>
  /** For each measure that it gives, the forms for which it does. */
  measures: ReadonlyMap<Measure, ReadonlySet<string> | 'all'>
}

export function whatIsGiven(files: readonly FileScore[], members: readonly string[]): Given {
  const hasOwner = ({ definition, ownerGiven }: Judged) => ownerGiven && members.includes(definition.kind)
  const owners =
    anyListed(files, ({ kind, owner, ownerInferred }) => owner && !ownerInferred && kind && members.includes(kind)) ||
    files.some(({ judged }) => judged.some(hasOwner))
  const sides = new Set<Side>()
  const forms = new Set<Judged['form']>()
  const measures = new Map<Measure, Set<string> | 'all'>()
  for (const { beside } of files) {
    for (const each of beside) {
      if (!each.isClaimed || (owners && isStray(each, members))) continue
      forms.add(each.form).add(each.twinForm ?? each.form)
      for (const side of each.sides) sides.add(side)
    }
  }
  for (const measure of MEASURES) {
    const given = new Set<string>()
    for (const { found } of files)
      for (const each of found) if (!given.has(each.form) && measure.isGivenBy(each)) given.add(each.form)
    if (given.size > 0) measures.set(measure, measure.isGivenByForm ? given : 'all')
  }
  return { owners, sides, forms, measures }
}

// A tool that loses its way in a class lists its fields as plain variables, which claims no fields.
function isStray({ definition: { kind }, foundBy, ownerGiven }: Judged, members: readonly string[]): boolean {
  return members.includes(kind) && !ownerGiven && (foundBy?.kind === 'variable' || foundBy?.kind === 'constant')
}

/** The definitions that the side metrics count. */
export function heldBeside({ beside }: FileScore, given: Given): Judged[] {
  return given.forms.size === 0 ? [] : beside.filter((each) => given.forms.has(each.form))
}

/** The listings that count for precision. */
export function countedListings({ listed }: FileScore, given: Given): FileScore['listed'] {
  return listed.filter(({ unless }) => !unless || !given.forms.has(unless))
}

/** Undefined where it is not measured. */
export function verdictOf(found: Found, measure: Measure, given: Given): boolean | undefined {
  const forms = given.measures.get(measure)
  return forms === 'all' || forms?.has(found.form) ? found.isRight[MEASURES.indexOf(measure)] : undefined
}

import type { Side } from '../rules.js'
import { MEASURES, type Measure } from './measures.js'
import { anyListed, type FileScore, type Found, type Judged } from './outcomes.js'

/** What a tool lists and says, anywhere in the corpus. It is measured on that and no more. */
export interface Given {
  owners: boolean
  sides: ReadonlySet<Side>
  /** The forms of those sides that it lists. */
  forms: ReadonlySet<Judged['form']>
  /** For each measure that it gives, the forms for which it does, or '' where they are not told apart. */
  measures: ReadonlyMap<Measure, ReadonlySet<string>>
}

export function whatIsGiven(files: readonly FileScore[], members: readonly string[]): Given {
  const hasOwner = ({ definition, ownerGiven }: Judged) => ownerGiven && members.includes(definition.kind)
  const owners =
    anyListed(files, ({ kind, owner, ownerInferred }) => owner && !ownerInferred && kind && members.includes(kind)) ||
    files.some(({ judged }) => judged.some(hasOwner))
  const sides = new Set<Side>()
  const forms = new Set<Judged['form']>()
  const measures = new Map<Measure, Set<string>>()
  for (const { beside, found } of files) {
    for (const each of beside) {
      if (!each.isClaimed) continue
      forms.add(each.form)
      for (const side of each.sides) sides.add(side)
    }
    for (const measure of MEASURES) {
      const sorts = measures.get(measure) ?? new Set()
      for (const each of found) if (measure.isGivenBy(each)) sorts.add(sortOf(each, measure))
      if (sorts.size > 0) measures.set(measure, sorts)
    }
  }
  return { owners, sides, forms, measures }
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
  return given.measures.get(measure)?.has(sortOf(found, measure)) ? found.isRight[MEASURES.indexOf(measure)] : undefined
}

function sortOf(found: Found, { isGivenByForm }: Measure): string {
  return isGivenByForm ? found.form : ''
}

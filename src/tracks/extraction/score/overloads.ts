import type { ReferenceDefinition } from '../../../model/definition.js'
import { type Group, groupBy } from '../../../model/order.js'
import type { Side } from '../rules.js'
import type { Entry, Pair } from './entries.js'
import type { File } from './fit.js'
import { VALUE_KINDS } from './kind-words.js'

/** The definitions of a file that have one kind, name and chain of owners, and that the rules treat alike. */
export interface Overloads {
  entries: Group<Entry>
  /** The one that stands for them all: the best listed, or else the first. */
  first: Entry
  /** The pairs that find them besides their own: that of another declaration, or under `match: 'name'` of any namesake. */
  others: readonly Pair[]
  hasBody?: boolean
  /** Set where other definitions would be shown under the same name. */
  fullName?: string | undefined
}

/** For each entry that has a namesake. */
export function overloadsIn({ byKey, scoring }: File): Map<Entry, Overloads> {
  const { rules, language } = scoring
  const overloads = new Map<Entry, Overloads>()
  // A listing of a forward declaration does not find a type, but any place where a variable is bound finds that.
  const mayFind = ({ standing, definition }: Entry) =>
    standing !== 'debatable' || (VALUE_KINDS.includes(definition.kind) && !definition.local)
  const found = (entries: Entry[]) =>
    entries.flatMap((each) => (each.pair?.outcome === 'found' && mayFind(each) ? each.pair : []))
  const shown = ({ definition, owners }: Entry) => (language.members.includes(definition.kind) ? owners[0].at(-1) : '')
  for (const [key, namesakes] of byKey) {
    if (namesakes.length === 1) continue
    const own = namesakes.filter(({ keys }) => keys[0] === key)
    const debatable = groupBy(
      own.filter(({ standing }) => standing === 'debatable'),
      placeOf,
    )
    const judged = own.filter(({ standing }) => standing !== 'debatable')
    for (const ofKind of groupBy(judged, ({ definition, sides }) => `${definition.kind}\0${sides}`).values()) {
      const byPlace = groupBy(ofKind, placeOf)
      const byShownName = groupBy(byPlace.values(), ([first]) => shown(first))
      const anyNamesake = rules.match === 'name' ? found(ofKind) : []
      for (const [place, entries] of byPlace) {
        const { owner, name } = entries[0].definition
        const declarations = found([...entries.filter(({ standing }) => standing === 'skipped'), ...(debatable.get(place) ?? [])])
        const group = {
          entries,
          first: entries.reduce((best, each) => (rankOf(each) < rankOf(best) ? each : best)),
          others: anyNamesake.length > 0 ? anyNamesake : declarations,
          hasBody: entries.some(({ definition }) => !isPrototype(definition)),
          fullName: owner && byShownName.get(shown(entries[0]))?.[1] ? `${owner}.${name}` : undefined,
        }
        for (const entry of entries) overloads.set(entry, group)
      }
    }
  }
  return overloads
}

/** Where one that is not the first counts. */
export function sidesOfFurther({ definition, sides }: Entry, { first, hasBody }: Overloads): Side[] {
  // Locals that look alike may stand in two branches, or in two functions that have no name.
  if (definition.local && sides.includes('nested')) return [...sides, 'namesake']
  if (VALUE_KINDS.includes(definition.kind)) return [...sides, 'reassignment']
  return [...sides, hasBody && (isPrototype(definition) || isPrototype(first.definition)) ? 'redeclaration' : 'overload']
}

function isPrototype({ tags }: ReferenceDefinition): boolean {
  return tags?.includes('prototype') === true
}

function placeOf({ definition, owners }: Entry): string {
  return `${definition.kind}\0${owners[0].join('\0')}`
}

function rankOf({ standing, pair, definition }: Entry): number {
  if (standing !== 'held') return 5
  if (pair?.outcome !== 'found') return pair ? 3 : 4
  return pair.place === 'elsewhere' ? 2 : Number(isPrototype(definition))
}

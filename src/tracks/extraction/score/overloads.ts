import type { ReferenceDefinition } from '../../../model/definition.js'
import { type Group, groupBy } from '../../../model/order.js'
import type { Side } from '../rules.js'
import type { Entry } from './entries.js'
import type { File } from './fit.js'
import { VALUE_KINDS } from './kind-words.js'

/** The definitions of a file that have one kind, name and chain of owners, and that the rules treat alike. */
export interface Overloads {
  entries: Group<Entry>
  /** The one that stands for them all: the best listed, or else the first. */
  first: Entry
  /** Those whose listing finds these too: another declaration, or under `match: 'name'` any namesake. */
  others: readonly Entry[]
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
  const isFound = (entry: Entry) => entry.pair?.outcome === 'found' && mayFind(entry)
  const shown = ({ definition, owners }: Entry) => (language.members.includes(definition.kind) ? owners[0].at(-1) : '')
  for (const [key, namesakes] of byKey) {
    if (namesakes.length === 1) continue
    const judged = namesakes.filter(({ keys, standing }) => keys[0] === key && standing !== 'debatable')
    const others = namesakes.filter((entry) => entry.keys[0] === key && entry.standing !== 'held' && isFound(entry))
    if (judged.length === 0 || judged.length + others.length === 1) continue
    const declarations = groupBy(others, placeOf)
    for (const ofKind of groupBy(judged, ({ definition, sides }) => definition.kind + sides.join()).values()) {
      const byPlace = groupBy(ofKind, placeOf)
      const byShownName = groupBy(byPlace.values(), (entries) => shown(entries[0]))
      const anyNamesake = rules.match === 'name' && ofKind.some(isFound) ? ofKind.filter(isFound) : undefined
      for (const [place, entries] of byPlace) {
        const { owner, name } = entries[0].definition
        const group = {
          entries,
          first: entries.reduce((best, each) => (rankOf(each) < rankOf(best) ? each : best)),
          others: anyNamesake ?? declarations.get(place) ?? [],
          fullName: owner && byShownName.get(shown(entries[0]))?.[1] ? `${owner}.${name}` : undefined,
        }
        for (const entry of entries) overloads.set(entry, group)
      }
    }
  }
  return overloads
}

/** Where one that is not the first counts. */
export function sidesOfFurther({ definition, sides }: Entry, { first, entries }: Overloads): Side[] {
  // Locals that look alike may stand in two branches, or in two functions that have no name.
  if (definition.local && sides.includes('nested')) return [...sides, 'namesake']
  if (VALUE_KINDS.includes(definition.kind)) return [...sides, 'reassignment']
  const isDeclared = isPrototype(definition) || isPrototype(first.definition)
  return [...sides, isDeclared && entries.some((each) => !isPrototype(each.definition)) ? 'redeclaration' : 'overload']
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

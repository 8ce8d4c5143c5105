import { groupBy } from '../../../model/order.js'
import type { Side } from '../rules.js'
import type { Entry, File, Overloads } from './entries.js'
import { VALUE_KINDS } from './kind-words.js'

/** Sets `overloads` on each entry that has a namesake. */
export function groupOverloads({ byKey, scoring: { rules, language } }: File): void {
  const shown = ({ definition, owners }: Entry) => (language.members.includes(definition.kind) ? owners[0].at(-1) : '')
  for (const namesakes of byKey.values()) {
    if (namesakes.length === 1) continue
    const named = namesakes.filter(
      (each) => (each.standing !== 'debatable' || mayFind(each)) && byKey.get(each.keys[0]) === namesakes,
    )
    if (named.length <= 1) continue
    const judged = named.filter(({ standing }) => standing !== 'debatable')
    const declarations = groupBy(
      named.filter((each) => each.standing !== 'held' && mayFind(each)),
      placeOf,
    )
    for (const ofKind of groupBy(judged, ({ definition, sides }) => definition.kind + sides.join()).values()) {
      const byPlace = groupBy(ofKind, placeOf)
      const byShownName = groupBy(byPlace.values(), (entries) => shown(entries[0]))
      const anyNamesake = rules.match === 'name' && ofKind.some(mayFind) ? ofKind.filter(mayFind) : undefined
      for (const [place, entries] of byPlace) {
        const { owner, name } = entries[0].definition
        const first = entries.reduce((best, each) => (rankOf(each) < rankOf(best) ? each : best))
        const fullName = owner && byShownName.get(shown(first))?.[1] ? `${owner}.${name}` : undefined
        const overloads = { entries, first, others: anyNamesake ?? declarations.get(place) ?? [], fullName }
        for (const entry of entries) entry.overloads = overloads
      }
    }
  }
}

/** Where one that is not the first counts. */
export function sidesOfFurther(entry: Entry, { first, entries }: Overloads): Side[] {
  const { definition, sides } = entry
  // Locals that look alike may stand in two branches, or in two functions that have no name.
  if (definition.local && sides.includes('nested')) return [...sides, 'namesake']
  if (VALUE_KINDS.includes(definition.kind)) return [...sides, 'reassignment']
  return [...sides, (isPrototype(entry) || isPrototype(first)) && !entries.every(isPrototype) ? 'redeclaration' : 'overload']
}

// A listing of a forward declaration does not find a type, but any place where a variable is bound finds that.
function mayFind({ standing, definition, pair }: Entry): boolean {
  return pair?.outcome === 'found' && (standing !== 'debatable' || (VALUE_KINDS.includes(definition.kind) && !definition.local))
}

function isPrototype({ definition }: Entry): boolean {
  return definition.tags?.includes('prototype') === true
}

function placeOf({ definition, owners }: Entry): string {
  return `${definition.kind}\0${owners[0].join('\0')}`
}

function rankOf(entry: Entry): number {
  if (entry.standing !== 'held') return 5
  if (entry.pair?.outcome !== 'found') return entry.pair ? 3 : 4
  return entry.pair.place === 'elsewhere' ? 2 : Number(isPrototype(entry))
}

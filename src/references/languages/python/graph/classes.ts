import { groupBy } from '../../../../model/order.js'
import type { Base, Id } from '../../../graph/contract.js'
import { type Defined, definedAmong, type Meaning, type MeaningsOf } from './meanings.js'
import { idAt } from './sites.js'

/** How the classes of a source stand to each other. */
export interface Classes {
  basesOf(type: Defined): Base[]
  writtenBases(type: Id): string[]
  /** The methods of this name that can come after a class in some order of resolution. */
  inherited(type: Id, name: string): Id[]
  isAbstract(method: Defined): boolean
  /** For a protocol's method: its namesakes in the classes that have all of the protocol's methods. */
  lookalikes(method: Defined): Id[]
}

const OUTSIDE = ['built-in', 'library', 'elsewhere'] as const

/** The methods outside the corpus are known only by their name, and by where they come from. */
export function outsideId(origin: Meaning['is'], name: string): Id {
  return `${origin} ${name}`
}

export function relateClasses(defined: Map<Id, Defined>, meaningsOf: MeaningsOf): Classes {
  const all = [...defined.values()]
  const types = all.filter(({ isClass }) => isClass)
  const holderOf = ({ file, holder }: Defined) => (holder === null ? undefined : idAt(file, holder))
  const methods = all.filter((each) => !each.isClass && each.holder !== null)
  const members = groupBy(methods, holderOf)
  const byName = groupBy(methods, ({ name }) => name)
  const memberIds = (type: Id | undefined, name: string) =>
    members.get(type)?.flatMap((each) => (each.name === name ? [each.id] : [])) ?? []
  const parentsOf = ({ file, bases }: Defined) => bases.flatMap((base) => definedAmong(meaningsOf(file, base)))
  const orders = new Map<Defined, Defined[]>()
  // Each ancestor at its last place in a walk from left to right, which is Python's order for all but rare hierarchies.
  const orderOf = (type: Defined): Defined[] => {
    const known = orders.get(type)
    if (known) return known
    orders.set(type, [])
    const walk = [type, ...parentsOf(type).flatMap(orderOf)]
    const order = [...new Set(walk.reverse())].reverse()
    orders.set(type, order)
    return order
  }
  const after = new Map(types.map(({ id }) => [id, new Set<Defined>()]))
  for (const order of types.map(orderOf)) {
    for (const [index, { id }] of order.entries()) for (const later of order.slice(index + 1)) after.get(id)?.add(later)
  }
  const outsideOrigins = ({ file, bases }: Defined): Meaning['is'][] =>
    bases.flatMap((base) => {
      const [meaning] = meaningsOf(file, base)
      if (meaning?.is === 'defined' || ['object', 'Generic', 'Protocol', 'ABC'].includes(base.name)) return []
      // Most of the library's classes are abstract, but `OrderedDict` and its like extend a built-in.
      return meaning?.is === 'library' && !/dict$|^Counter$|Tuple$|^List$|^Set$/i.test(base.name) ? ['library'] : [...OUTSIDE]
    })
  const isProtocol = (type: Id | undefined) => defined.get(type ?? '')?.bases.some(({ name }) => name === 'Protocol') ?? false
  return {
    basesOf: ({ file, bases }) => bases.map((base) => ({ line: base.line, ...bindBase(base.name, meaningsOf(file, base)) })),
    writtenBases: (id) => defined.get(id)?.bases.flatMap(({ name }) => name || []) ?? [],
    inherited(id, name) {
      const type = defined.get(id)
      const later = [...(after.get(id) ?? [])]
      const origins = new Set([...(type ? [type] : []), ...later].flatMap(outsideOrigins))
      return [...later.flatMap((each) => memberIds(each.id, name)), ...[...origins].map((origin) => outsideId(origin, name))]
    },
    isAbstract: (method) => method.decorators.includes('abstractmethod') || isProtocol(holderOf(method)),
    lookalikes(method) {
      const protocol = holderOf(method)
      if (!isProtocol(protocol)) return []
      const has = (type: Id | undefined, name: string) =>
        [type, ...[...(after.get(type ?? '') ?? [])].map(({ id }) => id)].some((each) => memberIds(each, name).length > 0)
      const fits = (other: Defined) => members.get(protocol)?.every(({ name }) => has(holderOf(other), name))
      return byName.get(method.name)?.flatMap((other) => (fits(other) ? [other.id] : [])) ?? []
    },
  }
}

function bindBase(name: string, meanings: Meaning[]): Pick<Base, 'name' | 'to'> {
  const [only, second] = meanings
  if (meanings.some(({ is }) => is === 'variable')) return { name: '', to: 'unresolved' }
  if (!only || (second && definedAmong(meanings).length > 0)) return { name, to: 'unresolved' }
  return { name, to: only.is === 'defined' ? only.as.id : 'outside' }
}

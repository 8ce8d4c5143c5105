import { type CallSite, type FileGraph, SHAPES, type Use } from '../../../references/graph/contract.js'
import type { Entities, Entity } from './entities.js'

/** The recalls that true calls are counted in. A pair of ends that fits several is in the first. */
export const SORTS = ['recursion', 'calls', 'constructions', 'top-level-calls', 'local-calls', 'mentions'] as const

export type Sort = (typeof SORTS)[number]

/** From the easiest to find to the hardest. */
export const CALL_SHAPES = [...SHAPES, 'interface', 'mention'] as const

export type CallShape = (typeof CALL_SHAPES)[number]

interface Located {
  file: string
  /** Its caller. Outside any function: each definition whose text holds it, the innermost first, and then the file. */
  holders: Entity[]
}

export type Site = CallSite & Located
export type LocatedUse = Use & Located

/** All the sites at which one caller reaches one callee. */
export interface TrueCall {
  sort: Sort
  from: Entity
  /** For a construction, the type. */
  to: Entity
  /** Where it does so in several ways, the easiest. */
  site: { file: string; line: number }
  shape: CallShape
}

export function locate<Item extends CallSite | Use>(item: Item, { file }: FileGraph, entities: Entities): Item & Located {
  const caller = entities.byId(item.caller)
  if (caller) return { ...item, file, holders: [caller] }
  const around = item.line === undefined ? [] : entities.around(file, item.line).filter(({ within }) => !within)
  return { ...item, file, holders: [...around, ...[entities.ofFile(file) ?? []].flat()] }
}

/** The true call that each site and mention is part of. One that is bound to nothing in the corpus has none. */
export function collectCalls(reaches: readonly (Site | LocatedUse)[], entities: Entities): Map<Site | LocatedUse, TrueCall> {
  const pairs = new Map<Entity, Map<Entity, TrueCall>>()
  const calls = new Map<Site | LocatedUse, TrueCall>()
  const rank = ({ sort, shape }: TrueCall) => SORTS.indexOf(sort) * CALL_SHAPES.length + CALL_SHAPES.indexOf(shape)
  for (const reach of reaches) {
    const call = callAt(reach, entities)
    if (!call) continue
    const row = pairs.get(call.from) ?? new Map<Entity, TrueCall>()
    const known = row.get(call.to) ?? call
    if (rank(call) < rank(known)) Object.assign(known, call)
    pairs.set(call.from, row.set(call.to, known))
    calls.set(reach, known)
  }
  return calls
}

function callAt(reach: Site | LocatedUse, entities: Entities): TrueCall | undefined {
  const { file, line, holders } = reach
  const from = holders.find(({ declarations }) => !declarations[0]?.callback)
  const bound = entities.byId(reach.to)
  if (!from || !bound || line === undefined) return undefined
  const to = bound.of ?? bound
  const site = { file, line }
  if (!('shape' in reach)) {
    const isFunction = bound.kind === 'function' || bound.kind === 'constructor'
    return isFunction && !to.within && from !== to ? { sort: 'mentions', from, to, site, shape: 'mention' } : undefined
  }
  const shape = reach.shape !== 'super' && entities.isAbstract(reach.to) ? 'interface' : reach.shape
  // `this(…)` calls another overload of a constructor.
  if (from.of === to && shape === 'this') return { sort: 'local-calls', from, to: from, site, shape }
  if (bound.kind === 'other' && shape !== 'new') return undefined
  return { sort: sortOf(reach, from, to), from, to, site, shape }
}

function sortOf(site: Site, from: Entity, to: Entity): Sort {
  if (to.within) return 'local-calls'
  if (to.kind !== 'function' || site.shape === 'new') return 'constructions'
  if (site.holders.at(-1)?.kind === 'file') return 'top-level-calls'
  if (from !== to) return 'calls'
  return site.caller === site.to ? 'recursion' : 'local-calls'
}

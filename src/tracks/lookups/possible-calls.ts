import { judgePair } from '../graph/judge/pair.js'
import type { Entity } from '../graph/truth/entities.js'
import type { Truth } from '../graph/truth/truth.js'
import type { Reach } from './reach.js'
import { suspectFinder } from './suspects.js'

/**
 * Chains of calls that the compiler cannot rule out: those in which the graph's judge contradicts no link. Any function
 * may run one such as Python's `__iter__` with no written call. Past that, only bound calls are followed, or every
 * function would lead to every other.
 */
export interface PossibleCalls {
  /** Whether `from` may reach `to` in up to `depth` calls. */
  mayReach(from: Entity, to: Entity, depth: number): boolean
  /** Whether any chain may lead there. Tools differ on whether making an instance leads to its methods, so here it does. */
  mayLead(from: Entity, to: Entity): boolean
}

export function possibleCalls(truth: Truth, reach: Reach): PossibleCalls {
  const { entities } = truth
  const suspectsOf = suspectFinder(truth)
  const implicit = new Set(entities.all.filter(({ declarations }) => declarations.some((each) => each.implicit)))
  const mayCall = (from: Entity, to: Entity) => judgePair(from, to, truth).is !== 'contradicted'
  const isWritten = (from: Entity, to: Entity) => {
    const judgement = judgePair(from, to, truth)
    return judgement.is === 'unjudged' ? !implicit.has(to) || judgement.line !== undefined : judgement.is !== 'contradicted'
  }
  const followsImplicit = (to: Entity, depth: number) => [...reach.into(to, depth).keys()].some((each) => implicit.has(each))

  const calleesOf = remembered((from) => suspectsOf(from).filter((to) => isWritten(from, to)))
  const isBehindImplicit = remembered((to) => implicit.size > 0 && followsImplicit(to, entities.all.length))
  const closures = new Map<Entity, Set<Entity>>()
  // A function that calls a value may call very many. Judging only what is not yet reached keeps a search near linear.
  const closureOf = (start: Entity) => {
    const reached = new Set([start])
    const pending = [start]
    for (const from of pending) {
      const known = closures.get(from)
      for (const to of known ?? []) reached.add(to)
      if (known || reached.size >= entities.all.length) continue
      const members = from.kind === 'type' ? entities.inside(from).filter((to) => !reached.has(to)) : []
      for (const to of [...members, ...suspectsOf(from).filter((each) => !reached.has(each) && isWritten(from, each))]) {
        if (!reached.has(to)) pending.push(to)
        reached.add(to)
      }
    }
    closures.set(start, reached)
    return reached
  }

  return {
    mayLead: (from, to) => isBehindImplicit(to) || (closures.get(from) ?? closureOf(from)).has(to),
    mayReach(from, to, depth) {
      if (mayCall(from, to) || followsImplicit(to, depth - 1)) return true
      const seen = new Set([from])
      for (let level = [from], step = 1; step < depth; step++) {
        const next = [...new Set(level.flatMap(calleesOf))].filter((each) => !seen.has(each))
        // To make an instance runs its constructor and the initializers of its fields, and none of its methods.
        level = next.filter(({ kind }) => kind !== 'type')
        const initializes = (type: Entity) => type.kind === 'type' && judgePair(type, to, truth).is === 'matched'
        if (next.some(initializes) || level.some((each) => mayCall(each, to))) return true
        for (const each of next) seen.add(each)
      }
      return false
    },
  }
}

function remembered<Value>(find: (entity: Entity) => Value): (entity: Entity) => Value {
  const known = new Map<Entity, Value>()
  return (entity) => {
    const value = known.get(entity) ?? find(entity)
    known.set(entity, value)
    return value
  }
}

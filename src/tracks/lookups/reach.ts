import { groupBy } from '../../model/order.js'
import type { Entity } from '../graph/truth/entities.js'
import type { Sort, TrueCall } from '../graph/truth/true-calls.js'
import type { Truth } from '../graph/truth/truth.js'

const COUNTED: readonly Sort[] = ['calls', 'constructions', 'top-level-calls']

/** Tools differ on whether a function is among its own callers, and whether `super()` constructs the base. */
export function isCounted({ sort, shape, from, to }: TrueCall): boolean {
  return COUNTED.includes(sort) && !isItself(from, to) && !(sort === 'constructions' && shape === 'super')
}

/** A type and its constructor stand for each other. */
export function isItself(a: Entity, b: Entity): boolean {
  return (a.of ?? a) === (b.of ?? b)
}

/** Chains of calls that the compiler binds. */
export interface Reach {
  /** Each that surely reaches `target` in up to `depth` calls, with its calls along such chains. Nearest first. */
  into(target: Entity, depth: number): Map<Entity, [TrueCall, ...TrueCall[]]>
  /** The functions that it surely leads to, by plain calls alone. */
  from(start: Entity): Set<Entity>
}

export function reachIn({ calls, entities }: Truth): Reach {
  const counted = calls.filter(isCounted)
  const [callsTo, callsFrom] = [groupBy(counted, ({ to }) => to), groupBy(counted, ({ from }) => from)]
  // Some tools give a named local function a node of its own, which makes the chain longer or breaks it.
  const isDirect = ({ site }: TrueCall) => !entities.around(site.file, site.line).some(({ within }) => within)
  const isCalled = ({ kind }: Entity) => kind === 'function' || kind === 'constructor'
  return {
    into(target, depth) {
      const seen = new Set([target])
      const chain: TrueCall[] = []
      for (let level = [target], step = 0; step < depth && level.length > 0; step++) {
        const found = level.flatMap((callee) => callsTo.get(callee) ?? [])
        for (const call of found) if (!isItself(call.from, target)) chain.push(call)
        const next = found.filter((call) => isCalled(call.from) && isDirect(call)).map(({ from }) => from.of ?? from)
        level = [...new Set(next)].filter((each) => !seen.has(each))
        for (const each of level) seen.add(each)
      }
      return groupBy(chain, ({ from }) => from)
    },
    from(start) {
      const reached = new Set([start])
      for (const each of reached)
        for (const call of callsFrom.get(each) ?? []) if (call.sort === 'calls' && isDirect(call)) reached.add(call.to)
      reached.delete(start)
      return reached
    },
  }
}

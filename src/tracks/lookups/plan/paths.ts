import { groupBy } from '../../../model/order.js'
import { digest } from '../../../system/files/hash.js'
import type { Entity } from '../../graph/truth/entities.js'
import type { PossibleCalls } from '../possible-calls.js'
import type { Reach } from '../reach.js'
import type { Trial } from './request.js'

interface Chains {
  reach: Reach
  possible: PossibleCalls
  projectOf(entity: Entity): string
}

/** One trial for each function that surely leads to another, where the compiler rules out both controls. */
export function* pathTrials(functions: readonly Entity[], { reach, possible, projectOf }: Chains, seed: number): Iterable<Trial> {
  const projects = groupBy(functions, projectOf)
  for (const from of functions) {
    const reached = reach.from(from)
    if (reached.size === 0) continue
    const others = projects.get(projectOf(from)) ?? []
    const start = Number.parseInt(digest([seed, from.name]), 16) % others.length
    const inOrder = [...others.slice(start), ...others.slice(0, start)]
    const stranger = inOrder.find((other) => !possible.mayLead(from, other))
    const to = stranger && inOrder.find((other) => reached.has(other) && !possible.mayLead(other, from))
    if (!to || !stranger) continue
    yield [
      { lookup: 'path', sort: 'connected pair', from, to },
      { lookup: 'path', sort: 'reversed pair', from: to, to: from },
      { lookup: 'path', sort: 'disconnected pair', from, to: stranger },
    ]
  }
}

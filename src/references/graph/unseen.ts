import { groupBy } from '../../model/order.js'
import type { Declaration, FileGraph, Id } from './contract.js'

/**
 * A compiler passes over what is declared for other platforms, and a tool cannot know which those are. Such a function may be the
 * twin of a bound function of its name, or implement it, so it becomes a candidate of that call. Such a type is one with its twin.
 */
export function allowForUnseen(graphs: FileGraph[], isUnseen: (id: Id) => boolean): FileGraph[] {
  const functions = graphs.flatMap(({ declarations }) => declarations.filter(({ kind }) => kind === 'function'))
  const byId = new Map(functions.map((each) => [each.id, each]))
  const unseen = groupBy(
    functions.filter(({ id, within }) => !within && isUnseen(id)),
    ({ name }) => name,
  )
  const candidatesFor = (to: Id) => unseen.get(byId.get(to)?.name ?? '')?.map(({ id }) => id)
  return graphs.map((graph) => ({
    ...graph,
    declarations: joinTwinTypes(graph.declarations, isUnseen),
    calls: graph.calls.map((site) => ({ ...site, candidates: candidatesFor(site.to) })),
  }))
}

function joinTwinTypes(declarations: Declaration[], isUnseen: (id: Id) => boolean): Declaration[] {
  const types = declarations.filter(({ kind, prototype, within }) => kind === 'type' && !prototype && !within)
  const twins = new Map<Id | undefined, Id>()
  for (const namesakes of groupBy(types, ({ owner, name }) => `${owner} ${name}`).values()) {
    const seen = namesakes.find(({ id }) => !isUnseen(id))
    for (const { id } of namesakes) if (seen && isUnseen(id)) twins.set(id, seen.id)
  }
  return declarations.map((each) => ({ ...each, id: twins.get(each.id) ?? each.id, of: twins.get(each.of) ?? each.of }))
}

import { groupBy } from '../../../model/order.js'
import type { CallSite, Declaration, FileGraph, Id } from '../../graph/contract.js'

/** What stands for a function in every file. It is also the id of one whose body a file does not see. */
interface Linkable {
  linkerName?: Id
}

/** One file as the helper saw it. */
export interface UnlinkedGraph extends FileGraph {
  declarations: (Declaration & Linkable)[]
  calls: (CallSite & Linkable)[]
}

/** Joins prototypes to definitions in other files, where only one file has a definition. */
export function link(graphs: readonly UnlinkedGraph[]): FileGraph[] {
  const declarations = graphs.flatMap((graph) => graph.declarations)
  const bodies = declarations.filter(({ prototype, abstract }) => !prototype || abstract)
  const defined = new Set(bodies.map(({ id }) => id))
  const bodiesByName = groupBy(bodies, ({ linkerName }) => linkerName)
  const definitionsOf = (name: Id) => (bodiesByName.get(name) ?? []).map(({ id }) => id)
  const linked = (id: Id): Id => {
    const [only, rival] = definitionsOf(id)
    return only && !rival ? only : id
  }
  const meanings = (id: Id): Id[] => [...new Set([linked(id), ...definitionsOf(id)])]

  const linkCall = ({ linkerName, ...site }: CallSite & Linkable): CallSite => {
    const to = linked(site.to)
    if (!linkerName || defined.has(to)) return { ...site, to }
    // Only a build says which of several definitions runs. Where the body is in none of the files, or in a branch that is
    // inactive when its file is read alone, a tool may point to the prototype or to that body.
    const candidates = [to, ...meanings(linkerName)]
    return { ...site, to: bodiesByName.has(to) ? 'unresolved' : 'outside', candidates }
  }

  return graphs.map((graph) => ({
    ...graph,
    declarations: graph.declarations.map((each) => ({
      ...each,
      id: linked(each.id),
      overrides: each.overrides?.flatMap(meanings),
    })),
    calls: graph.calls.map(linkCall),
    uses: graph.uses.flatMap((use) => meanings(use.to).map((to) => ({ ...use, to }))),
  }))
}

import type { Spelling } from '../../../model/conventions.js'
import { groupBy } from '../../../model/order.js'
import type { FileGraph, Id } from '../../../references/graph/contract.js'
import { type Identifier, identifier } from './ends.js'
import { collectEntities, type Entities, type Entity } from './entities.js'
import { type SourceFiles, type Words, wordFinder } from './text.js'
import { collectCalls, type LocatedUse, locate, type Site, type TrueCall } from './true-calls.js'

/** What a compiler saw in one source, arranged for judging edges. */
export interface Truth extends Words, Identifier {
  files: Map<string, FileGraph>
  /** Whether the source has this path, selected or not. */
  has(path: string): boolean
  entities: Entities
  sites: Site[]
  /** Of every sort. */
  calls: TrueCall[]
  /** Undefined for what is bound to nothing in the corpus. */
  callAt(reach: Site | LocatedUse): TrueCall | undefined
  /** The sites that it is the caller of, and those outside any function that its text holds. */
  sitesIn(holder: Entity): readonly Site[]
  usesIn(holder: Entity): readonly LocatedUse[]
  /** What is used as a value anywhere, and the names of what could not be resolved. */
  values: { ids: Set<Id>; names: Set<string | undefined> }
}

export function arrangeTruth(graphs: readonly FileGraph[], source: SourceFiles, spelling: Spelling = {}): Truth {
  const files = new Map(graphs.map((graph) => [graph.file, graph]))
  const entities = collectEntities(graphs)
  const sites = graphs.flatMap((graph) => graph.calls.map((site) => locate(site, graph, entities)))
  const uses = graphs.flatMap((graph) => graph.uses.map((use) => locate(use, graph, entities)))
  const calls = collectCalls([...sites, ...uses], entities)
  const usesIn = byHolder(uses)
  const words = wordFinder(files, source)
  return {
    ...words,
    ...identifier(entities, words, spelling),
    files,
    has: source.has,
    entities,
    sites,
    calls: [...new Set(calls.values())],
    callAt: (reach) => calls.get(reach),
    sitesIn: byHolder(sites),
    usesIn(holder) {
      // A use with no line outside any function could be in any variable or type of its file, or in any part of one.
      if (holder.kind !== 'other' && holder.kind !== 'type') return usesIn(holder)
      const files = new Set(holder.declarations.flatMap(({ file }) => entities.ofFile(file) ?? []))
      return [...usesIn(holder), ...[...files].flatMap(usesIn).filter(({ line }) => line === undefined)]
    },
    values: {
      ids: new Set(uses.map(({ to }) => to)),
      names: new Set(uses.filter(({ to }) => to === 'unresolved').map(({ name }) => name)),
    },
  }
}

function byHolder<Item extends Site | LocatedUse>(items: readonly Item[]): (holder: Entity) => readonly Item[] {
  const pairs = items.flatMap((item) => item.holders.map((holder) => ({ holder, item })))
  const held = new Map([...groupBy(pairs, ({ holder }) => holder)].map(([key, group]) => [key, group.map(({ item }) => item)]))
  return (holder) => held.get(holder) ?? []
}

import { groupBy } from '../../../model/order.js'
import { type CallSite, type FileGraph, type Id, SHAPES, type Use } from '../../../references/graph/contract.js'
import { collectEntities, type Entities, type Entity } from './entities.js'

/** From the easiest to find to the hardest. */
export const CALL_SHAPES = [...SHAPES, 'interface'] as const

export type CallShape = (typeof CALL_SHAPES)[number]

export interface Site extends CallSite {
  file: string
}

export interface TrueCall {
  from: Entity
  to: Entity
  /** Where one function calls another in several ways, the easiest. */
  site: Site
  shape: CallShape
}

/** What the compiler saw in one source, arranged for judging edges. */
export interface Truth {
  files: Map<string, FileGraph>
  entities: Entities
  calls: TrueCall[]
  callBetween(from: Entity, to: Entity | undefined): TrueCall | undefined
  sitesIn(caller: Entity): readonly Site[]
  usesIn(caller: Entity): readonly Use[]
  /** The functions that are used as values anywhere, and the names of those that could not be resolved. */
  values: { ids: Set<Id>; names: Set<string | undefined> }
  hasWord(file: string, word: string): boolean
  /** The line at which code that the compiler passed over has this word, within these lines of a file. */
  unreadMention(file: string, word: string, first?: number, last?: number): number | undefined
}

export function arrangeTruth(graphs: readonly FileGraph[], linesOf: (file: string) => string[]): Truth {
  const entities = collectEntities(graphs)
  const sites = graphs.flatMap(({ file, calls }) => calls.map((site) => ({ ...site, file })))
  const uses = graphs.flatMap((graph) => graph.uses)
  const sitesByCaller = groupBy(sites, ({ caller }) => entities.byId(caller))
  const usesByCaller = groupBy(uses, ({ caller }) => entities.byId(caller))
  const calls = trueCalls(sites, entities)
  const unread = new Map(graphs.map((graph) => [graph.file, unreadWords(graph, linesOf)]))
  return {
    files: new Map(graphs.map((graph) => [graph.file, graph])),
    entities,
    calls: [...calls.values()].flatMap((row) => [...row.values()]),
    callBetween: (from, to) => to && calls.get(from)?.get(to),
    sitesIn: (caller) => sitesByCaller.get(caller) ?? [],
    usesIn: (caller) => usesByCaller.get(caller) ?? [],
    values: {
      ids: new Set(uses.map(({ to }) => to)),
      names: new Set(uses.filter(({ to }) => to === 'unresolved').map(({ name }) => name)),
    },
    hasWord: (file, word) => linesOf(file).some((line) => line.includes(word) && wordsIn(line).includes(word)),
    unreadMention: (file, word, first = 1, last = Infinity) =>
      unread
        .get(file)
        ?.get(word)
        ?.find(({ line }) => first <= line && line <= last)?.line,
  }
}

/** Constructors and local functions count on neither side. */
export function isScored(entity: Entity | undefined): entity is Entity {
  return entity?.kind === 'function' && !entity.within
}

function trueCalls(sites: readonly Site[], entities: Entities): Map<Entity, Map<Entity, TrueCall>> {
  const calls = new Map<Entity, Map<Entity, TrueCall>>()
  for (const site of sites) {
    const [from, to] = [entities.byId(site.caller), entities.byId(site.to)]
    const isOtherOverload = from === to && site.caller !== site.to
    if (!isScored(from) || !isScored(to) || isOtherOverload) continue
    const shape = entities.isAbstract(site.to) ? 'interface' : site.shape
    const row = calls.get(from) ?? new Map<Entity, TrueCall>()
    const known = row.get(to)
    if (!known || CALL_SHAPES.indexOf(shape) < CALL_SHAPES.indexOf(known.shape)) row.set(to, { from, to, site, shape })
    calls.set(from, row)
  }
  return calls
}

function unreadWords({ file, unread = [] }: FileGraph, linesOf: (file: string) => string[]) {
  const lines = unread.length > 0 ? linesOf(file) : []
  const words = unread.flatMap(([first, last]) =>
    lines.slice(first - 1, last).flatMap((text, index) => wordsIn(text).map((word) => ({ word, line: first + index }))),
  )
  return groupBy(words, ({ word }) => word)
}

function wordsIn(text: string): string[] {
  return text.match(/[\p{ID_Continue}$]+/gu) ?? []
}

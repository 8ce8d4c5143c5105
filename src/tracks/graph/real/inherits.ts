import type { Edge } from './calls.js'
import { type Entity, edgeName, reachable } from './entities.js'
import { type Judged, type Judgement, NEUTRAL, pairJudge, settle } from './judged.js'
import type { Truth } from './truth.js'

export interface TrueBase {
  from: Entity
  to: Entity
  file: string
  line: number
}

/** The true bases of a source's types, and the judgement of a tool's edges. */
export function judgeInherits(edges: readonly Edge[], truth: Truth): Judged<TrueBase> & { all: TrueBase[] } {
  const basesOf = new Map(truth.entities.all.filter(isScoredType).map((type) => [type, trueBases(type, truth)]))
  const judgePairs = pairJudge((from: Entity, to: Entity): Judgement<TrueBase> => {
    const found = basesOf.get(from)?.find((base) => base.to === to)
    return found ? { is: 'matched', finds: [found] } : judgeOther(from, to, truth)
  })
  const listed = edges.map(({ from, to }) => {
    // In Java a class shares its name with its constructors.
    const [subtypes, supertypes] = [from, to].map(({ candidates }) => candidates.filter(({ kind }) => kind === 'type'))
    const [subtype, supertype] = [subtypes?.[0] ?? from, supertypes?.[0] ?? to]
    return {
      file: subtype.file,
      name: edgeName(subtype, supertype),
      line: subtype.line,
      doubtful: from.doubtful || to.doubtful,
      judgements: judgePairs(subtypes ?? [], supertypes ?? []),
    }
  })
  return { ...settle(listed), all: [...basesOf.values()].flat() }
}

function isScoredType(entity: Entity | undefined): entity is Entity {
  return entity?.kind === 'type' && !entity.within
}

function trueBases(from: Entity, { entities }: Truth): TrueBase[] {
  const distinct = new Map<Entity, TrueBase>()
  for (const { file, bases = [] } of from.declarations) {
    for (const base of bases) {
      const to = entities.byId(base.to)
      if (isScoredType(to) && to !== from && !distinct.has(to)) distinct.set(to, { from, to, file, line: base.line })
    }
  }
  return [...distinct.values()]
}

function judgeOther(from: Entity, to: Entity, truth: Truth): Judgement<TrueBase> {
  if (!isScoredType(from) || !isScoredType(to)) return NEUTRAL
  const written = ({ declarations }: Entity) => declarations.flatMap(({ bases = [] }) => bases)
  const above = (type: Entity) =>
    [...written(type).map((base) => base.to), ...type.declarations.flatMap(({ satisfies = [] }) => satisfies)].flatMap(
      (id) => truth.entities.byId(id) ?? [],
    )
  const ancestors = reachable(above(from), above)
  if (ancestors.has(to)) return NEUTRAL
  // A base with no name is computed, as by a mixin.
  const isOpen = [from, ...ancestors]
    .flatMap(written)
    .some((base) => base.to === 'unresolved' && [to.name, ''].includes(base.name))
  if (isOpen) return { is: 'unjudged', why: 'the compiler cannot resolve a base that could be this' }
  if (from.declarations.some(({ file, line, endLine }) => from !== to && truth.unreadMention(file, to.name, line, endLine)))
    return { is: 'unjudged', why: 'the compiler passes over code that names it' }
  const namesake = written(from).find((base) => base.name === to.name)
  if (!namesake) return { is: 'contradicted', why: 'it has no base of that name' }
  const bound = truth.entities.byId(namesake.to)
  const target = bound ? `${bound.label} in ${bound.file}` : 'something outside the corpus'
  return { is: 'contradicted', why: `the compiler binds this base to ${target}` }
}

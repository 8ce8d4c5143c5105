import type { EndRef } from '../../refs/ref.js'
import type { End } from '../truth/ends.js'
import { type Entity, edgeName } from '../truth/entities.js'
import type { Truth } from '../truth/truth.js'
import { placed } from './calls.js'
import { contradicted, type Judged, type Judgement, neutral, pairJudge, settle, type Unmatched, unjudged } from './settle.js'
import { judgeUndeclared } from './strangers.js'

export interface TrueBase {
  from: Entity
  to: Entity
  file: string
  line: number
}

/** The true bases of a source's types, and the judgement of a tool's edges. */
export function judgeInherits(
  edges: readonly { from: EndRef; to: EndRef }[],
  truth: Truth,
): Judged<TrueBase> & { all: TrueBase[] } {
  const basesOf = new Map(truth.entities.all.filter(isScoredType).map((type) => [type, trueBases(type, truth)]))
  const judgePairs = pairJudge((from: Entity, to: Entity): Judgement<TrueBase> => {
    const found = basesOf.get(from)?.find((base) => base.to === to)
    return found ? { is: 'matched', finds: [found] } : judgeOther(from, to, truth)
  })
  const judgementsOf = (from: End, to: End): Judgement<TrueBase>[] => {
    if (truth.files.get(from.file)?.omits?.includes('inherits')) return [neutral('omitted')]
    if (from.candidates.length === 0) return [from.unlisted === 'nameless' ? neutral('noType') : judgeUndeclared(from, truth)]
    if (to.candidates.length > 0) return judgePairs(from.candidates, to.candidates)
    const isOutside = ({ name, to: target }: { name: string; to: string }) => name === to.name && !truth.entities.byId(target)
    return [
      !truth.files.has(to.file) && from.candidates.flatMap(written).some(isOutside)
        ? neutral('outside')
        : judgeUndeclared(to, truth),
    ]
  }
  const listed = edges.map((edge) => {
    const [from, to] = [typesOnly(truth.identify(edge.from)), typesOnly(truth.identify(edge.to))]
    const { file, line } = placed(from)
    return { file, name: edgeName(placed(from), placed(to)), line, judgements: judgementsOf(from, to) }
  })
  return { ...settle(listed), all: [...basesOf.values()].flat() }
}

// In Java a class shares its name with its constructors.
function typesOnly(end: End): End {
  const types = end.candidates.filter(({ kind }) => kind === 'type')
  return types[0] ? { ...end, candidates: types, label: types[0].label } : end
}

function isScoredType(entity: Entity | undefined): entity is Entity {
  return entity?.kind === 'type' && !entity.within
}

function written({ declarations }: Entity) {
  return declarations.flatMap(({ bases = [] }) => bases)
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

function judgeOther(from: Entity, to: Entity, truth: Truth): Unmatched {
  if (from.kind !== 'type') return neutral('noType')
  const ancestors = truth.entities.ancestors(from)
  if (ancestors.has(to)) return neutral(isScoredType(from) && isScoredType(to) ? 'ancestor' : 'noType')
  // A base with no name is computed, as by a mixin.
  const isOpen = [from, ...ancestors]
    .flatMap(written)
    .some((base) => base.to === 'unresolved' && [to.name, ''].includes(base.name))
  if (isOpen) return unjudged('the compiler cannot resolve a base that could be this')
  if (from.declarations.some(({ file, line, endLine }) => from !== to && truth.unreadMention(file, to.name, line, endLine)))
    return unjudged('the compiler passes over code that names it')
  const namesake = written(from).find((base) => base.name === to.name)
  if (!namesake) return contradicted('it has no base of that name')
  const bound = truth.entities.byId(namesake.to)
  return contradicted(
    `the compiler binds this base to ${bound ? `${bound.label} in ${bound.file}` : 'something outside the corpus'}`,
  )
}

import { lastSegment } from '../../../model/definition.js'
import { groupBy } from '../../../model/order.js'
import { respell } from '../../../tools/spelling/respell.js'
import { LINE_TOLERANCE, narrowed, type Ref } from '../../refs/ref.js'
import type { Entities, Entity, Placed } from './entities.js'

/** A ref, with what it may mean. */
export interface End {
  file: string
  name: string
  /** The entity's own label where there is just one. */
  label: string
  line: number | undefined
  /** None if the file declares no function or type of that name, and several if the ref does not tell which. */
  candidates: Entity[]
  /** Its line is far from every candidate, so it may mean something else of that name, such as a field. */
  doubtful: boolean
}

export interface Identifier {
  /** The ref's file is in the corpus's spelling. */
  identify(ref: Ref): End
  /** The same, but what is local or has no name, such as a callback, stands for the outermost function around it. */
  identifyCaller(ref: Ref): End
}

interface Place extends Placed {
  entity: Entity
  start: number
}

export function identifier(entities: Entities, language: string): Identifier {
  const places: Place[] = entities.all.flatMap((entity) =>
    entity.declarations.map((each) => ({ ...each, entity, start: each.headerLine ?? each.line })),
  )
  const inFile = groupBy(places, ({ file }) => file)
  const byName = groupBy(places, ({ file, name }) => `${file}\t${name}`)

  const identify = (ref: Ref): End => {
    const { file } = ref
    const line = ref.line ?? undefined
    const given = ref.name.normalize('NFC')
    const { name, owner } = byName.has(`${file}\t${given}`) ? { name: given, owner: undefined } : respell(language, given)
    const named: Place[] = byName.get(`${file}\t${name}`) ?? []
    const isOwned = (place: Place) => owner !== undefined && lastSegment(place.owner) === lastSegment(owner)
    const owned = narrowed(named, isOwned)
    const near = line === undefined ? owned : nearest(owned, line, inFile.get(file) ?? [])
    const candidates = (near.length > 0 ? near : owned).map(({ entity }) => entity)
    return endOf({ file, name, line, doubtful: near.length === 0 && !owned.some(isOwned) }, candidates)
  }

  const identifyCaller = (ref: Ref): End => {
    const end = identify(ref)
    const { line } = end
    const outermost = (entity: Entity) => entity.within ?? entity
    if (end.candidates.length > 0 || line === undefined) return endOf(end, end.candidates.map(outermost))
    const around = inFile.get(end.file)?.filter((place) => place.kind !== 'type' && place.start <= line && line <= place.endLine)
    return endOf(end, around?.map(({ entity }) => outermost(entity)) ?? [])
  }

  return { identify, identifyCaller }
}

function endOf(end: Omit<End, 'candidates' | 'label'>, entities: Entity[]): End {
  const candidates = [...new Set(entities)]
  const [only, second] = candidates
  return { ...end, candidates, label: only && !second ? only.label : end.name }
}

// Tools give the line of the name, of the header, of a doc comment above it, or of a call in the body.
function nearest(candidates: Place[], line: number, neighbours: readonly Place[]): Place[] {
  const isNextBelow = ({ start }: Place) =>
    line < start && !neighbours.some((other) => line <= other.endLine && other.endLine < start)
  const tests: ((place: Place) => boolean)[] = [
    (place) => place.start <= line && line <= place.line,
    (place) => place.start - LINE_TOLERANCE <= line && line <= place.line + LINE_TOLERANCE,
    (place) => place.start <= line && line <= place.endLine,
    isNextBelow,
  ]
  for (const test of tests) {
    const passing = candidates.filter(test)
    if (passing.length > 0) return passing
  }
  return []
}

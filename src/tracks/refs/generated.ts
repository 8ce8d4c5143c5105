import { posix } from 'node:path'
import type { Codebase, TrueDefinition } from '../../corpus/generated/codebase.js'
import { groupBy } from '../../model/order.js'
import { corpusPath } from '../../tools/tool-path.js'
import { LINE_TOLERANCE, narrowed, type Ref, segments } from './ref.js'

/** A ref in the corpus's spelling, with what it may mean. */
export interface Identified {
  file: string
  name: string
  line: number | undefined
  /** None if there is no such definition, and several if the ref does not tell which. */
  candidates: TrueDefinition[]
  /** It points at a declaration in a header. */
  prototype: boolean
}

export type Identify = (ref: Ref) => Identified

/** Matches refs with the truth, for a tool that ran in `root`. */
export function identifier({ definitions }: Pick<Codebase, 'definitions'>, root: string): Identify {
  const places = definitions.flatMap((definition) =>
    [definition, definition.declared].flatMap((place) => (place ? [{ definition, file: place.file, line: place.line }] : [])),
  )
  const index = groupBy(places, ({ file, definition }) => `${file}\t${definition.name}`)
  return (ref) => {
    const file = corpusPath(ref.file, root)
    const [name = ref.name, owner] = segments(ref.name).reverse()
    const line = ref.line ?? undefined
    const named = index.get(`${file}\t${name}`) ?? []
    const owned = narrowed(named, ({ definition }) => owner !== undefined && definition.parent?.name === owner)
    const near = narrowed(owned, (place) => line !== undefined && Math.abs(place.line - line) <= LINE_TOLERANCE)
    const candidates = near.map(({ definition }) => definition)
    return { file, name, line, candidates, prototype: candidates.some((candidate) => candidate.file !== file) }
  }
}

type End = Identified | TrueDefinition

/** Within the caller's file, this tells an edge from every other. */
export function edgeName(from: End, to: End): string {
  return `${labelOf(from)} -> ${labelOf(to)}${to.file === from.file ? '' : ` in ${posix.basename(to.file)}`}`
}

export function labelOf(end: End): string {
  if ('label' in end) return end.label
  const [only, second] = end.candidates
  return only && !second ? only.label : end.name
}

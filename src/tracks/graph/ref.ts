import { z } from 'zod'
import type { Codebase, TrueDefinition } from '../../corpus/generated/codebase.js'
import { groupBy } from '../../model/order.js'
import { corpusPath } from '../../tools/tool-path.js'

/** How a tool names a definition. The line only tells apart those that share a file and a name. */
export interface Ref {
  file: string
  name: string
  line?: number | null | undefined
}

export const refSchema = z.object(
  { file: z.string(), name: z.string().min(1, 'expected a name'), line: z.int().nonnegative().nullish() },
  'expected { file, name, line? }',
) satisfies z.ZodType<Ref>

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

// Tools count from 0 or from 1.
const LINE_TOLERANCE = 1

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

/** Gives each item one of its options that no other has, the surest items first. Returns the options that were given. */
export function claim<Option>(items: readonly (readonly Option[])[]): Set<Option> {
  const claimed = new Set<Option>()
  for (const options of items.toSorted((a, b) => a.length - b.length)) {
    const free = options.find((option) => !claimed.has(option))
    if (free !== undefined) claimed.add(free)
  }
  return claimed
}

// `Cache::load(int)` and `Cache.load/1` are Cache and load.
function segments(name: string): string[] {
  return name
    .normalize('NFC')
    .replace(/(?<=[^.])\([^()]*\)$|\/\d+$/, '')
    .split(/->|[.:#\\]/)
    .filter(Boolean)
}

function narrowed<Item>(items: Item[], keep: (item: Item) => boolean): Item[] {
  const kept = items.filter(keep)
  return kept.length > 0 ? kept : items
}

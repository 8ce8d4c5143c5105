import { z } from 'zod'
import { RecallError } from '../../model/errors.js'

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

/** Tools count from 0 or from 1. */
export const LINE_TOLERANCE = 1

/** Gives each item one of its options that no other has, the surest items first. Returns the options that were given. */
export function claim<Option>(items: readonly (readonly Option[])[]): Set<Option> {
  const claimed = new Set<Option>()
  for (const options of items.toSorted((a, b) => a.length - b.length)) {
    const free = options.find((option) => !claimed.has(option))
    if (free !== undefined) claimed.add(free)
  }
  return claimed
}

/** `Cache::load(int)` and `Cache.load/1` are Cache and load. */
export function segments(name: string): string[] {
  return name
    .normalize('NFC')
    .replace(/(?<=[^.])\([^()]*\)$|\/\d+$/, '')
    .split(/->|[.:#\\]/)
    .filter(Boolean)
}

/** The items that pass, or all of them if none does. */
export function narrowed<Item>(items: Item[], keep: (item: Item) => boolean): Item[] {
  const kept = items.filter(keep)
  return kept.length > 0 ? kept : items
}

export interface CorpusPaths {
  has(path: string): boolean
  example: string | undefined
}

/** A tool none of whose paths is in the corpus would score zero for the fault of its adapter. */
export function refuseForeignPaths(paths: readonly string[], corpus: CorpusPaths, population: string): void {
  if (paths.length === 0 || paths.some((path) => corpus.has(path))) return
  throw new RecallError(
    `The population ${population}: none of its paths is in the corpus. It gave ${JSON.stringify(paths[0])}; a real one is ${JSON.stringify(corpus.example)}.`,
  )
}

import { z } from 'zod'
import { assign } from '../../identity/assign.js'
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

/** An end of an edge. With no name, it is the file itself. */
export interface EndRef extends Omit<Ref, 'name'> {
  name?: string | null | undefined
}

export const endRefSchema = refSchema.extend({ name: z.string().nullish() }) satisfies z.ZodType<EndRef>

/** Gives as many items as it can one of their options that no other has. Returns the options that were given. */
export function claim<Option>(items: readonly (readonly Option[])[]): Set<Option> {
  return new Set(assign(items.map((options) => [options])).filter((option) => option !== undefined))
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

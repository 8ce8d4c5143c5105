import { z } from 'zod'
import { validate } from '../../model/validate.js'
import { type AdapterOptions, adapter, adapterOptionsSchema } from '../adapter.js'
import type { FilePopulation } from '../population.js'

/** Each is a path from the Vitest root, or `npm:<name>@<exact version>` with an optional path in that package. */
export interface GrammarOptions {
  /** A `.wasm` file, or a folder or package that holds exactly one. */
  grammar: string
  /** By default, `queries/tags.scm` beside the grammar. */
  query?: string | string[]
}

export interface TreeSitterOptions extends GrammarOptions, AdapterOptions {}

const location = z.string().min(1)
const optionsSchema = adapterOptionsSchema.extend({
  grammar: location,
  query: z.union([location, z.array(location).min(1)], 'expected a path or an array of paths').optional(),
})

/** The `@definition.*` captures of a tree-sitter grammar's tags query. */
export function treeSitterTags(options: TreeSitterOptions): FilePopulation {
  const checked = validate(optionsSchema, options, 'treeSitterTags() options')
  return adapter(checked, async (job) => (await import('./extract.js')).extractByTags(checked, job))
}

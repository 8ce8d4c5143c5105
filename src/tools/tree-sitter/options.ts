import { z } from 'zod'
import { type AdapterOptions, adapterOptionsSchema } from '../adapter.js'

/** Each is a path from the Vitest root, or `npm:<name>@<exact version>` with an optional path in that package. */
export interface GrammarOptions {
  /** A `.wasm` file, or a folder or package that holds exactly one. */
  grammar: string
  /** By default, `queries/tags.scm` beside the grammar. */
  query?: string | string[]
}

export interface TreeSitterOptions extends GrammarOptions, AdapterOptions {}

const location = z.string().min(1)
export const optionsSchema = adapterOptionsSchema.extend({
  grammar: location,
  query: z.union([location, z.array(location).min(1)], 'expected a path or an array of paths').optional(),
})

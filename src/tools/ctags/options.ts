import { z } from 'zod'
import { type AdapterOptions, adapterOptionsSchema } from '../adapter.js'

export interface CtagsOptions extends AdapterOptions {
  /** Universal Ctags, where it is not the `ctags` on PATH. */
  command?: string
  /** More of its options, such as `--map-TypeScript=+.tsx`. */
  args?: string[]
}

export const optionsSchema = adapterOptionsSchema.extend({
  command: z.string().min(1).optional(),
  args: z.array(z.string()).optional(),
})

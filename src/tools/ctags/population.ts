import { z } from 'zod'
import { validate } from '../../model/validate.js'
import { type AdapterOptions, adapter, adapterOptionsSchema } from '../adapter.js'
import type { FilePopulation } from '../population.js'

export interface CtagsOptions extends AdapterOptions {
  /** Universal Ctags, where it is not the `ctags` on PATH. */
  command?: string
  /** More of its options, such as `--map-TypeScript=+.tsx`. */
  args?: string[]
}

const optionsSchema = adapterOptionsSchema.extend({ command: z.string().min(1).optional(), args: z.array(z.string()).optional() })

/** Universal Ctags. Unmeasured where it is missing. */
export function ctags(options: CtagsOptions = {}): FilePopulation {
  const checked = validate(optionsSchema, options, 'ctags() options')
  return adapter(checked, async (job) => (await import('./extract.js')).extractByCtags(checked, job))
}

import { validate } from '../../model/validate.js'
import { adapter } from '../adapter.js'
import type { FilePopulation } from '../population.js'
import { type CtagsOptions, optionsSchema } from './options.js'

/** Universal Ctags. Unmeasured where it is missing. */
export function ctags(options: CtagsOptions = {}): FilePopulation {
  const checked = validate(optionsSchema, options, 'ctags() options')
  return adapter(checked, async (job) => (await import('./extract.js')).extractByCtags(checked, job))
}

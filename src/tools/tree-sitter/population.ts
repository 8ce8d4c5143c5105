import { validate } from '../../model/validate.js'
import { adapter } from '../adapter.js'
import type { FilePopulation } from '../population.js'
import { optionsSchema, type TreeSitterOptions } from './options.js'

/** The `@definition.*` captures of a tree-sitter grammar's tags query. */
export function treeSitterTags(options: TreeSitterOptions): FilePopulation {
  const checked = validate(optionsSchema, options, 'treeSitterTags() options')
  return adapter(checked, async (job) => (await import('./extract.js')).extractByTags(checked, job))
}

import { z } from 'zod'
import { validate } from '../../model/validate.js'
import { type ScipReference, scipReferenceSchema } from '../../references/scip/scip.js'
import { type KindOverrides, kindOverridesSchema } from '../kinds.js'
import type { FilePopulation } from '../population.js'

const optionsSchema = z.strictObject({ kinds: kindOverridesSchema.optional() })

/** The definitions in a SCIP index, for the extraction track. Here the indexer is the tool under test. */
export function scipDefinitions(index: ScipReference, options: { kinds?: KindOverrides } = {}): FilePopulation {
  validate(scipReferenceSchema, index, 'scipDefinitions()')
  const { kinds } = validate(optionsSchema, options, 'scipDefinitions() options')
  return {
    type: 'perFile',
    options: { kinds },
    choosesFiles: true,
    extract: async (job) => (await import('./listing.js')).listDefinitions(index, job),
  }
}

import { corpusSchema, type Source } from '../../corpus/source.js'
import { RecallError } from '../../model/errors.js'
import { ERRORS } from '../../model/metric.js'
import { validate } from '../../model/validate.js'
import { populationsSchema, type RepoPopulation } from '../../tools/population.js'
import { type Facts, LISTS } from '../facts/answer.js'
import { type Track, type TrackOptions, trackOptionsSchema } from '../track.js'

export interface AgreementOptions extends TrackOptions {
  corpus: Source | Source[]
  /** Each after the first is compared with the first. */
  populations: Record<string, RepoPopulation<Facts>>
}

const optionsSchema = trackOptionsSchema.extend({
  corpus: corpusSchema,
  populations: populationsSchema<RepoPopulation>(['perRepo'], 'perRepo()'),
})

/** Do two engines of one tool list the same facts? */
export function agreementTrack(options: AgreementOptions): Track {
  const { corpus, populations, profiles, ledger } = validate(optionsSchema, options, 'agreement()')
  const [first = '', ...others] = Object.keys(populations)
  if (others.length === 0) {
    throw new RecallError(
      `agreement() compares each population with the first, and ${first} is the only one. Add the engine that should agree with it.`,
    )
  }
  const metrics = [...LISTS.map((list) => `agrees.${list}`), ERRORS]
  return {
    name: 'agreement',
    options: { profiles, ledger },
    // The first stands where a reference would, so it has no tests and no floors.
    populations: others.map((name) => ({ name, perRepo: true, metrics })),
    open: async (context) => (await import('./session.js')).openAgreement({ corpus, populations, first }, context),
  }
}

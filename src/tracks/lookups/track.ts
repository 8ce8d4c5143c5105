import { z } from 'zod'
import { type GeneratedSource, generatedSchema, seedSchema } from '../../corpus/generated/source.js'
import { corpusSchema, type Source } from '../../corpus/source.js'
import { ERRORS } from '../../model/metric.js'
import { validate } from '../../model/validate.js'
import type { Reference } from '../../references/contract.js'
import type { ScipReference } from '../../references/scip/scip.js'
import { populationsSchema, type RepoPopulation } from '../../tools/population.js'
import { graphReference } from '../graph/reference.js'
import { type Track, type TrackOptions, trackOptionsSchema } from '../track.js'
import { ACCURACY, type Lookups } from './contract.js'

interface CommonOptions extends TrackOptions {
  /** Chooses the requests. */
  seed?: number
  populations: Record<string, RepoPopulation<Lookups>>
}

export type LookupsOptions = CommonOptions &
  ({ reference?: undefined; corpus: GeneratedSource } | { reference: Reference | ScipReference; corpus: Source | Source[] })

const LATENCIES = ['connect', 'first', 'p50', 'p95', 'p99'].map((name) => `latency.${name}`)

const optionsSchema = trackOptionsSchema.extend({
  reference: z.unknown().optional(),
  corpus: z.unknown(),
  seed: seedSchema,
  populations: populationsSchema<RepoPopulation>(['perRepo'], 'perRepo()'),
})

/** Asked where a name is defined or what calls a function, how often is the tool right, and how soon? */
export function lookupsTrack(options: LookupsOptions): Track {
  const { profiles, ledger, reference, corpus, seed, populations } = validate(optionsSchema, options, 'lookups()')
  const code =
    reference === undefined
      ? validate(z.object({ corpus: generatedSchema }), { corpus }, 'lookups()').corpus
      : graphReference(reference, validate(z.object({ corpus: corpusSchema }), { corpus }, 'lookups()').corpus, 'lookups()')
  const metrics = [...ACCURACY, ERRORS, ...LATENCIES]
  return {
    name: 'lookups',
    options: { profiles, ledger },
    populations: Object.keys(populations).map((name) => ({ name, perRepo: true, probed: true, metrics })),
    open: async (context) => (await import('./session.js')).openLookups({ code, seed, populations }, context),
  }
}

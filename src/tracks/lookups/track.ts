import { type GeneratedSource, generatedSchema, seedSchema } from '../../corpus/generated/source.js'
import { ERRORS } from '../../model/metric.js'
import { validate } from '../../model/validate.js'
import { populationsSchema, type RepoPopulation } from '../../tools/population.js'
import { type Track, type TrackOptions, trackOptionsSchema } from '../track.js'
import type { Lookups } from './contract.js'

export interface LookupsOptions extends TrackOptions {
  corpus: GeneratedSource
  /** Chooses the requests. */
  seed?: number
  populations: Record<string, RepoPopulation<Lookups>>
}

const LATENCIES = ['connect', 'first', 'p50', 'p95', 'p99'].map((name) => `latency.${name}`)

const optionsSchema = trackOptionsSchema.extend({
  corpus: generatedSchema,
  seed: seedSchema,
  populations: populationsSchema<RepoPopulation>(['perRepo'], 'perRepo()'),
})

/** Asked where a name is defined, or whether one function leads to another, how often is the tool right, and how soon? */
export function lookupsTrack(options: LookupsOptions): Track {
  const { profiles, ledger, ...setup } = validate(optionsSchema, options, 'lookups()')
  const metrics = ['locate-top-1', 'resolve', 'path', ERRORS, ...LATENCIES]
  return {
    name: 'lookups',
    options: { profiles, ledger },
    populations: Object.keys(setup.populations).map((name) => ({ name, perRepo: true, probed: true, metrics })),
    open: async (context) => (await import('./session.js')).openLookups(setup, context),
  }
}

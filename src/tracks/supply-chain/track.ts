import { z } from 'zod'
import type { ManifestSource } from '../../corpus/manifests/source.js'
import { validate } from '../../model/validate.js'
import { populationsSchema, type RepoPopulation } from '../../tools/population.js'
import { type Track, type TrackOptions, trackOptionsSchema } from '../track.js'
import { metricIds } from './metrics.js'
import type { Dependency } from './row.js'

/** What a population returns here. What it leaves out is absent. */
export interface SupplyChainAnswer {
  dependencies?: readonly Dependency[] | undefined
  /** CycloneDX or SPDX 2 JSON, exactly as the tool wrote it. */
  sbom?: string | undefined
}

export interface SupplyChainOptions extends TrackOptions {
  corpus: ManifestSource
  populations: Record<string, RepoPopulation<SupplyChainAnswer>>
}

const optionsSchema = trackOptionsSchema.extend({
  corpus: z.custom<ManifestSource>(
    (value) => Array.isArray((value as Partial<ManifestSource> | undefined)?.ecosystems),
    'expected manifests(), the only corpus whose dependencies are known',
  ),
  populations: populationsSchema<RepoPopulation>(['perRepo'], 'perRepo()'),
})

/** Of the dependencies that the manifests declare, how many does the scanner list, and is its SBOM reproducible? */
export function supplyChainTrack(options: SupplyChainOptions): Track {
  const { corpus, populations, profiles, ledger } = validate(optionsSchema, options, 'supplyChain()')
  return {
    name: 'supply-chain',
    options: { profiles, ledger },
    populations: Object.keys(populations).map((name) => ({ name, perRepo: true, metrics: metricIds(corpus.ecosystems) })),
    open: async (context) => (await import('./session.js')).openSupplyChain(corpus, populations, context),
  }
}

import { z } from 'zod'
import { type GeneratedSource, generatedSchema } from '../../corpus/generated/source.js'
import { corpusSchema, type Source } from '../../corpus/source.js'
import { validate } from '../../model/validate.js'
import type { Reference } from '../../references/contract.js'
import type { ScipReference } from '../../references/scip/scip.js'
import { populationsSchema, type RepoPopulation } from '../../tools/population.js'
import { type Track, type TrackOptions, trackOptionsSchema } from '../track.js'
import type { GraphAnswer } from './answer.js'
import { generatedMetricIds, realMetricIds } from './metrics.js'
import { graphReference } from './reference.js'

interface CommonOptions extends TrackOptions {
  populations: Record<string, RepoPopulation<GraphAnswer>>
}

export type GraphOptions = CommonOptions &
  ({ reference?: undefined; corpus: GeneratedSource } | { reference: Reference | ScipReference; corpus: Source | Source[] })

const commonSchema = trackOptionsSchema.extend({ populations: populationsSchema<RepoPopulation>(['perRepo'], 'perRepo()') })

const generatedOptionsSchema = commonSchema.extend({
  reference: z.undefined().optional(),
  corpus: generatedSchema,
})

const realOptionsSchema = commonSchema.extend({ reference: z.unknown(), corpus: corpusSchema })

/** Of the edges that a compiler binds, or that the generator wrote, how many does the tool's graph hold? */
export function graphTrack(options: GraphOptions): Track {
  return options?.reference === undefined ? generatedTrack(options) : realTrack(options)
}

function generatedTrack(options: GraphOptions): Track {
  const { corpus, populations, profiles, ledger } = validate(generatedOptionsSchema, options, 'codeGraph()')
  return {
    name: 'graph',
    options: { profiles, ledger },
    populations: Object.keys(populations).map((name) => ({ name, perRepo: true, metrics: generatedMetricIds(corpus.languages) })),
    open: async (context) => (await import('./generated/session.js')).openGeneratedGraph(corpus, populations, context),
  }
}

function realTrack(options: GraphOptions): Track {
  const { corpus, populations, profiles, ledger } = validate(realOptionsSchema, options, 'codeGraph()')
  const reference = graphReference(options.reference, corpus, 'codeGraph()')
  return {
    name: 'graph',
    options: { profiles, ledger },
    populations: Object.keys(populations).map((name) => ({ name, perRepo: true, metrics: realMetricIds(reference.language) })),
    open: async (context) => (await import('./real/session.js')).openRealGraph(reference, populations, context),
  }
}

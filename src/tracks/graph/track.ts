import type { GeneratedLanguage } from '../../corpus/generated/languages.js'
import { type GeneratedSource, generatedSchema } from '../../corpus/generated/source.js'
import { validate } from '../../model/validate.js'
import { populationsSchema, type RepoPopulation } from '../../tools/population.js'
import { type Track, type TrackOptions, trackOptionsSchema } from '../track.js'
import { metricIds } from './metrics.js'
import type { Ref } from './ref.js'

type Languages = readonly GeneratedLanguage[]

/** What a population returns here. What it leaves out is absent. */
export interface GraphAnswer {
  /** Functions and methods. */
  definitions?: readonly Ref[] | undefined
  calls?: readonly { from: Ref; to: Ref }[] | undefined
  /** The languages that the tool claims, for both lists or for each. The others are absent. By default it claims all. */
  languages?: Languages | { definitions?: Languages; calls?: Languages } | undefined
}

export interface GraphOptions extends TrackOptions {
  corpus: GeneratedSource
  populations: Record<string, RepoPopulation<GraphAnswer>>
}

const optionsSchema = trackOptionsSchema.extend({
  corpus: generatedSchema,
  populations: populationsSchema<RepoPopulation>(['perRepo'], 'perRepo()'),
})

/** Of the definitions and calls that the generator wrote, how many does the tool's graph hold? */
export function graphTrack(options: GraphOptions): Track {
  const { corpus, populations, profiles, ledger } = validate(optionsSchema, options, 'codeGraph()')
  return {
    name: 'graph',
    options: { profiles, ledger },
    populations: Object.keys(populations).map((name) => ({ name, perRepo: true, metrics: metricIds(corpus.languages) })),
    open: async (context) => (await import('./session.js')).openGraph(corpus, populations, context),
  }
}

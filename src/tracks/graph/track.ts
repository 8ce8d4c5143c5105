import { z } from 'zod'
import { type GeneratedSource, generatedSchema } from '../../corpus/generated/source.js'
import { corpusSchema, type Source } from '../../corpus/source.js'
import { RecallError } from '../../model/errors.js'
import { validate } from '../../model/validate.js'
import { type Reference, referenceSchema } from '../../references/contract.js'
import { populationsSchema, type RepoPopulation } from '../../tools/population.js'
import { type Track, type TrackOptions, trackOptionsSchema } from '../track.js'
import type { GraphAnswer } from './answer.js'
import { metricIds } from './generated/metrics.js'
import { realMetricIds } from './real/metrics.js'

interface CommonOptions extends TrackOptions {
  populations: Record<string, RepoPopulation<GraphAnswer>>
}

export type GraphOptions = CommonOptions &
  ({ reference?: undefined; corpus: GeneratedSource } | { reference: Reference; corpus: Source | Source[] })

const GRAPH_REFERENCES = 'typescript(), typescriptReact(), javascript(), python(), go(), java(), csharp(), c() and cpp()'

const commonSchema = trackOptionsSchema.extend({ populations: populationsSchema<RepoPopulation>(['perRepo'], 'perRepo()') })

const generatedOptionsSchema = commonSchema.extend({
  reference: z.undefined().optional(),
  corpus: z.custom<GeneratedSource>(
    (value) => generatedSchema.safeParse(value).success,
    'expected generated(), the only corpus whose calls are known. For real code, add a `reference` such as typescript()',
  ),
})

const realOptionsSchema = commonSchema.extend({ reference: referenceSchema, corpus: corpusSchema })

/** Of the edges that a compiler binds, or that the generator wrote, how many does the tool's graph hold? */
export function graphTrack(options: GraphOptions): Track {
  return options?.reference === undefined ? generatedTrack(options) : realTrack(options, options.reference)
}

function generatedTrack(options: GraphOptions): Track {
  const { corpus, populations, profiles, ledger } = validate(generatedOptionsSchema, options, 'codeGraph()')
  return {
    name: 'graph',
    options: { profiles, ledger },
    populations: Object.keys(populations).map((name) => ({ name, perRepo: true, metrics: metricIds(corpus.languages) })),
    open: async (context) => (await import('./generated/session.js')).openGeneratedGraph(corpus, populations, context),
  }
}

function realTrack(options: GraphOptions, reference: Reference): Track {
  const { corpus, populations, profiles, ledger } = validate(realOptionsSchema, options, 'codeGraph()')
  const { language, graph } = reference
  if (!graph) {
    throw new RecallError(
      `codeGraph(): the ${language} reference cannot bind calls. These can: ${GRAPH_REFERENCES}. For other languages, leave \`reference\` out and use generated().`,
    )
  }
  const setup = { reference, findBinder: graph, corpus, populations }
  return {
    name: 'graph',
    options: { profiles, ledger },
    populations: Object.keys(populations).map((name) => ({ name, perRepo: true, metrics: realMetricIds(language) })),
    open: async (context) => (await import('./real/session.js')).openRealGraph(setup, context),
  }
}

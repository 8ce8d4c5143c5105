import { z } from 'zod'
import { corpusSchema, type Source } from '../../corpus/source.js'
import { ALSO } from '../../model/definition.js'
import { validate } from '../../model/validate.js'
import { type Reference, referenceSchema } from '../../references/contract.js'
import { isPerRepo, populationsSchema } from '../../tools/population.js'
import { type Track, type TrackOptions, trackOptionsSchema } from '../track.js'
import type { ExtractionPopulation } from './ask.js'
import { metricIds, VARIANTS } from './metric-ids.js'
import { DEFAULT_RULES, type ExtractionRules, type SkipRules, scoringOf } from './rules.js'

export interface ExtractionOptions extends TrackOptions {
  reference: Reference
  corpus: Source | Source[]
  rules?: Partial<ExtractionRules>
  /** Named rules for definitions that count on neither side. */
  skip?: SkipRules
  /** Also runs the corpus as other bytes (CRLF, a BOM, multi-byte text, a non-ASCII folder) and lists what the tool loses. */
  variants?: boolean
  populations: Record<string, ExtractionPopulation>
}

const optionsSchema = trackOptionsSchema.extend({
  reference: referenceSchema,
  corpus: corpusSchema,
  rules: z
    .strictObject({
      scope: z.enum(['non-local', 'top-level', 'all']).default(DEFAULT_RULES.scope),
      match: z.enum(['owner', 'name']).default(DEFAULT_RULES.match),
      count: z.enum(['once', 'each', 'paired']).default(DEFAULT_RULES.count),
      also: z.array(z.enum(ALSO), "expected a list, such as ['field', 'assigned']").optional(),
    })
    .prefault({}),
  skip: z
    .record(
      z.string().min(1),
      z.custom<SkipRules[string]>((value) => typeof value === 'function', 'expected a function'),
    )
    .default({}),
  variants: z.boolean().default(false),
  populations: populationsSchema<ExtractionPopulation>(['perFile', 'perRepo'], 'perFile(), perRepo() or a ready adapter'),
})

/** Of the definitions that the reference sees, how many does the tool list? */
export function extractionTrack(options: ExtractionOptions): Track {
  const { corpus, rules, skip, variants, populations, profiles, ledger } = validate(optionsSchema, options, 'extraction()')
  const { reference } = options
  const scoring = scoringOf(reference, rules, skip)
  const variantIds = variants ? VARIANTS.map((variant) => `same-code.${variant}`) : []
  return {
    name: 'extraction',
    language: reference.language,
    options: { profiles, ledger },
    populations: Object.entries(populations).map(([name, population]) => {
      const perRepo = isPerRepo(population)
      const { prepare, hasOwnThreads } = population.type === 'perFile' ? population : {}
      return { name, perRepo, prepare, hasOwnThreads, metrics: [...metricIds({ scoring, perRepo }), ...variantIds] }
    }),
    open: async (context) =>
      (await import('./session.js')).openExtraction({ reference, corpus, scoring, variants, populations }, context),
  }
}

import { z } from 'zod'
import { corpusSchema, type Source } from '../../corpus/source.js'
import { RecallError } from '../../model/errors.js'
import { validate } from '../../model/validate.js'
import { type ScipReference, scipReferenceSchema } from '../../references/scip/scip.js'
import { populationsSchema } from '../../tools/population.js'
import { type Track, type TrackOptions, trackOptionsSchema } from '../track.js'
import type { ResolutionPopulation } from './ask.js'
import { METRIC_IDS } from './metrics.js'
import { DEFAULT_THRESHOLD, TARGET_KINDS, type TargetKind } from './rules.js'

export interface ResolutionOptions extends TrackOptions {
  reference: ScipReference
  corpus: Source | Source[]
  /** Follows that project's harness to the count, in place of the default rules. */
  compat?: 'pi-codeindex'
  /** The least score that `high-score-precision` counts. By default 0.9. */
  threshold?: number
  /** Counts only references to these, for a tool that does not resolve variables, fields or modules. */
  targets?: readonly TargetKind[]
  populations: Record<string, ResolutionPopulation>
}

const optionsSchema = trackOptionsSchema.extend({
  reference: scipReferenceSchema,
  corpus: corpusSchema,
  compat: z.literal('pi-codeindex').optional(),
  threshold: z.number().default(DEFAULT_THRESHOLD),
  targets: z
    .array(z.enum(TARGET_KINDS), "expected a list such as ['callable', 'type']")
    .min(1, "expected 'callable', 'type' or both")
    .optional(),
  populations: populationsSchema<ResolutionPopulation>(
    ['answers', 'perRepo', 'perLocation'],
    'answers(), perRepo() or lspDefinitions()',
  ),
})

/** Does the tool bind each reference to the definition that the compiler does? */
export function resolutionTrack(options: ResolutionOptions): Track {
  const { reference, corpus, compat, threshold, targets, populations, profiles, ledger } = validate(
    optionsSchema,
    options,
    'resolution()',
  )
  if (corpus.length > 1 && ('file' in reference || Object.values(populations).some(({ type }) => type === 'answers'))) {
    throw new RecallError(
      `resolution(): a saved index or answers file describes one source, and the corpus has ${corpus.length}. ` +
        'Give each its own suite, or use scip({ run }) with perRepo().',
    )
  }
  const rules = { compat, threshold, targets, encoding: reference.encoding }
  return {
    name: 'resolution',
    options: { profiles, ledger },
    populations: Object.entries(populations).map(([name, { type }]) => ({
      name,
      perRepo: type === 'perRepo',
      metrics: [...METRIC_IDS],
    })),
    open: async (context) => (await import('./session.js')).openResolution({ reference, corpus, rules, populations }, context),
  }
}

import { z } from 'zod'
import { encodingSchema } from '../../references/scip/scip.js'
import { LIMITS } from '../../system/limits.js'

const base = z.literal([0, 1], 'expected 0 or 1')
const path = z.string().min(1, 'expected a path')
const coordinate = z.int().nonnegative().max(LIMITS.fileBytes)
const place = { path, line: coordinate, column: coordinate }

const metaSchema = z.object({
  type: z.literal('meta'),
  tool: z.string().optional(),
  lineBase: base.default(1),
  columnBase: base.default(0),
  encoding: encodingSchema.default('utf-16'),
  /** Between equal scores, the higher rank comes first. */
  provenanceRank: z.record(z.string(), z.number()).default({}),
})

const candidateSchema = z.object({
  ...place,
  name: z.string().nullish(),
  score: z.number().nullish(),
  provenance: z.string().nullish(),
})

export const answerRecordSchema = z.discriminatedUnion(
  'type',
  [
    metaSchema,
    z.object({ type: z.literal('file'), path }),
    z.object({
      type: z.literal('definition'),
      ...place,
      name: z.string(),
      kind: z.string().nullish(),
      owner: z.string().nullish(),
    }),
    z.object({ type: z.literal('reference'), ...place, role: z.string().nullish(), candidates: z.array(candidateSchema) }),
  ],
  'expected a record whose type is "meta", "file", "definition" or "reference"',
)

/** One line of the answers format. Positions are those of the name. docs/resolution.md has the rules. */
export type AnswerRecord = z.input<typeof answerRecordSchema>
export type CheckedRecord = z.output<typeof answerRecordSchema>
export type Meta = z.output<typeof metaSchema>

export type AnswerRecords = Iterable<AnswerRecord> | AsyncIterable<AnswerRecord>

export const DEFAULT_META: Meta = metaSchema.parse({ type: 'meta' })

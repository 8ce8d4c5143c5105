import { z } from 'zod'
import { findingGroupSchema, findingSchema } from './schemas/finding.js'
import { measurementSchema } from './schemas/measurement.js'
import { metricSchema } from './schemas/metric.js'

export const REPORT_FORMAT = 1

const count = z.int().nonnegative()
const against = z.enum(['floors', 'baseline', 'previous'])

/** Shares of a move, which add up to it: in points for a ratio, in items for a count. */
const blameSchema = z.partialRecord(z.enum(['tool', 'corpus', 'reference', 'rules', 'scoring']), z.number())

const moveSchema = z.object({ metric: z.string(), before: metricSchema, after: metricSchema, blame: blameSchema })

/** A difference in what was measured, as opposed to in the tool. */
const changeSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('corpus'), source: z.string(), before: z.string().optional(), after: z.string().optional() }),
  z.object({ type: z.literal('rules'), rule: z.string(), before: z.string().optional(), after: z.string().optional() }),
  z.object({ type: z.literal('skip'), rule: z.string(), before: count, after: count }),
  z.object({ type: z.literal('reference'), before: z.string(), after: z.string(), newlyParsed: count, newlyRejected: count }),
  z.object({ type: z.literal('scoring'), before: count, after: count }),
  z.object({ type: z.literal('rejected'), files: z.array(z.string()) }),
])

const regressionSchema = z.object({
  suite: z.string(),
  population: z.string(),
  metric: z.string(),
  against,
  before: metricSchema,
  after: metricSchema,
  /** Where the corpus changed: the sources that did not, over which both figures are taken. */
  sources: z.array(z.string()).optional(),
  blame: blameSchema.optional(),
  lost: z.array(findingSchema),
  lostOmitted: count.optional(),
  /** Why it was let through. */
  waived: z.string().optional(),
})

const boundSchema = z.object({
  floor: z.number().optional(),
  ceiling: count.optional(),
  holds: z.boolean(),
  /** It holds for the tool's own share. An upgrade of our scoring or of the reference takes the metric past it. */
  excused: z.boolean().optional(),
})

const reportedSchema = measurementSchema.omit({ roots: true }).extend({
  findingsOmitted: count.optional(),
  /** The omitted findings, with no more than it takes to compare two reports. */
  moreFindings: z.array(findingGroupSchema).optional(),
  floors: z
    .union([
      z.object({ versions: z.string(), recordedOn: z.string().optional(), bounds: z.record(z.string(), boundSchema) }),
      z.object({ notEnforced: z.string() }),
    ])
    .optional(),
  comparison: z.object({ against, compared: count, changes: z.array(changeSchema), moves: z.array(moveSchema) }).optional(),
})

const unmeasuredSchema = z.object({
  suite: z.string().optional(),
  language: z.string().optional(),
  population: z.string().optional(),
  rival: z.literal(true).optional(),
  reason: z.string().min(1),
})

export const reportSchema = z.object({
  format: z.literal(REPORT_FORMAT),
  profile: z.string(),
  environment: z.record(z.string(), z.union([z.string(), z.number()])),
  measurements: z.array(reportedSchema),
  unmeasured: z.array(unmeasuredSchema),
  regressions: z.object({ compared: count, items: z.array(regressionSchema) }),
})

export type Report = z.infer<typeof reportSchema>
export type Reported = z.infer<typeof reportedSchema>
export type Regression = z.infer<typeof regressionSchema>
export type Change = z.infer<typeof changeSchema>
export type Move = z.infer<typeof moveSchema>
export type Blame = z.infer<typeof blameSchema>
export type NotMeasured = z.infer<typeof unmeasuredSchema>

/** A change in the reference's version or in our scoring, which needs nobody's consent. */
export function isUpgrade({ type }: Change): boolean {
  return type === 'reference' || type === 'scoring'
}

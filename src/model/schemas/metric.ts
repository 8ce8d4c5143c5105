import { z } from 'zod'

const count = z.int().nonnegative()

/** It measures what the rules leave out of the main metrics, so no sum takes it in. */
const side = z.literal(true).optional()

/** Higher is better. */
export const ratioSchema = z
  .object({ count, of: z.int().positive(), side })
  .refine((metric) => metric.count <= metric.of, 'count must not exceed of')

/** With `better: 'lower'`, a count of defects. Without, a figure that is only shown. */
export const countSchema = z.strictObject({ count, better: z.literal('lower').optional() })

export const valueSchema = z.object({
  value: z.number(),
  unit: z.string(),
  better: z.literal('lower').optional(),
  /** The largest value that is no regression from the previous arm. */
  limit: z.number().optional(),
  verdict: z.enum(['slower', 'faster', 'no significant change', 'inconclusive']).optional(),
  /** Against the previous arm, in percent: the estimate, its interval, and the interval's width. */
  change: z.object({ estimate: z.number(), low: z.number(), high: z.number(), noise: z.number(), pairs: count }).optional(),
})

export const absentSchema = z.strictObject({ absent: z.string().min(1), side })

export const metricSchema = z.union([ratioSchema, countSchema, valueSchema, absentSchema])

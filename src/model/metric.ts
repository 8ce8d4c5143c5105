import { z } from 'zod'

const count = z.int().nonnegative()

/** Higher is better. */
const ratioSchema = z
  .object({ count, of: z.int().positive() })
  .refine((metric) => metric.count <= metric.of, 'count must not exceed of')

/** With `better: 'lower'`, a count of defects. Without, a figure that is only shown. */
const countSchema = z.strictObject({ count, better: z.literal('lower').optional() })

const valueSchema = z.object({
  value: z.number(),
  unit: z.string(),
  better: z.literal('lower').optional(),
  /** The largest value that is no regression from the previous arm. */
  limit: z.number().optional(),
  verdict: z.enum(['slower', 'faster', 'no significant change', 'inconclusive']).optional(),
  /** Against the previous arm, in percent: the estimate, its interval, and the interval's width. */
  change: z.object({ estimate: z.number(), low: z.number(), high: z.number(), noise: z.number(), pairs: count }).optional(),
})

const absentSchema = z.strictObject({
  absent: z.string().min(1),
  /** The first revision of our scoring in which the same answers leave it absent. Unset for the first of all. */
  since: z.int().positive().optional(),
})

export const metricSchema = z.union([ratioSchema, countSchema, valueSchema, absentSchema])

export type Ratio = z.infer<typeof ratioSchema>
export type Count = z.infer<typeof countSchema>
export type Value = z.infer<typeof valueSchema>
export type Absent = z.infer<typeof absentSchema>
export type Metric = Ratio | Count | Value | Absent
export type Metrics = Record<string, Metric>

/** The metric that fails above zero, floors or none. */
export const ERRORS = 'errors'

/** Beside a test for each metric, the one that holds a population to its ledger. */
export const NOTHING_LOST = 'nothing lost'

/** Nothing of nothing is absent, never 0% or 100%. */
export function ratio(count: number, of: number, whenEmpty: string): Ratio | Absent {
  return of === 0 ? { absent: whenEmpty } : { count, of }
}

export function defects(count: number): Count {
  return { count, better: 'lower' }
}

export function isRatio(metric: Metric | undefined): metric is Ratio {
  return metric !== undefined && 'of' in metric
}

export function isDefects(metric: Metric | undefined): metric is Count {
  return metric !== undefined && 'count' in metric && 'better' in metric && metric.better === 'lower'
}

export function isAbsent(metric: Metric | undefined): metric is Absent {
  return metric !== undefined && 'absent' in metric
}

export function hasErrors({ metrics }: { metrics: Metrics }): boolean {
  const errors = metrics[ERRORS]
  return errors !== undefined && 'count' in errors && errors.count > 0
}

/** Negative when `a` is the smaller share. Cross-multiplied, so no rounding decides it. */
export function compareRatios(a: Ratio, b: Ratio): number {
  return a.count * b.of - b.count * a.of
}

/** `recall.class` has the family `recall` and the key `class`. An id with no dot is a family of one, with no key. */
export function splitId(id: string): { family: string; key: string } {
  const dot = id.indexOf('.')
  return dot === -1 ? { family: id, key: '' } : { family: id.slice(0, dot), key: id.slice(dot + 1) }
}

/** The ratios of a family over all its keys, or else its counts. Undefined where it has neither. */
export function sumOfFamily(metrics: Metrics, family: string): Ratio | Count | undefined {
  const members = Object.entries(metrics)
    .filter(([id]) => splitId(id).family === family)
    .map(([, metric]) => metric)
  const [ratios, counts] = [members.filter(isRatio), members.filter(isDefects)]
  if (ratios.length > 0) return ratios.reduce((a, b) => ({ count: a.count + b.count, of: a.of + b.of }))
  return counts.length > 0 ? defects(counts.reduce((sum, each) => sum + each.count, 0)) : undefined
}

/** Ratios and counts of defects. Other figures have no better side that one run could show. */
export function isGraded(metric: Metric | undefined): boolean {
  return isRatio(metric) || isDefects(metric)
}

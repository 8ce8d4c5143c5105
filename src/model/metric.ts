import type { z } from 'zod'
import type { absentSchema, countSchema, ratioSchema, valueSchema } from './schemas/metric.js'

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

export function isSide(metric: Metric | undefined): boolean {
  return metric !== undefined && 'side' in metric && metric.side === true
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

/** The main ratios of a family over all its keys, or else its counts. Undefined where it has neither. */
export function sumOfFamily(metrics: Metrics, family: string): Ratio | Count | undefined {
  const members = Object.entries(metrics)
    .filter(([id, metric]) => splitId(id).family === family && !isSide(metric))
    .map(([, metric]) => metric)
  const [ratios, counts] = [members.filter(isRatio), members.filter(isDefects)]
  if (ratios.length > 0) return ratios.reduce((a, b) => ({ count: a.count + b.count, of: a.of + b.of }))
  return counts.length > 0 ? defects(counts.reduce((sum, each) => sum + each.count, 0)) : undefined
}

/** Ratios and counts of defects. Other figures have no better side that one run could show. */
export function isGraded(metric: Metric | undefined): boolean {
  return isRatio(metric) || isDefects(metric)
}

/** The findings of a precision are inventions: false things that the tool lists, as opposed to true ones that it misses. */
export function isPrecision(id: string): boolean {
  return /(^|-)precision$/.test(splitId(id).family)
}

/** All that the tool listed of this sort was invented, and it lists none any more. */
export function hasStoppedInventing(id: string, before: Metric | undefined, after: Metric | undefined): boolean {
  return isPrecision(id) && isRatio(before) && before.count === 0 && isAbsent(after)
}

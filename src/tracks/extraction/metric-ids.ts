import { ERRORS } from '../../model/metric.js'
import type { Scoring } from './rules.js'

export const VARIANTS = ['crlf', 'bom', 'multi-byte', 'non-ascii-path', 'half-typed'] as const

/** Stands in `precision` for every kind that the reference does not have. */
export const OTHER_KIND = 'other'

/** The ids of `MEASURES`, which a worker need not load in order to declare its tests. */
const MEASURE_IDS = ['lines', 'spans', 'kinds', 'parameters', 'visibility']

/** What decides which metrics a population has. */
export interface MetricPlan {
  scoring: Scoring
  perRepo: boolean
}

export function metricIds({ scoring: { language, sides, allKinds }, perRepo }: MetricPlan): string[] {
  const family = (name: string, keys: readonly string[]) => keys.map((key) => `${name}.${key}`)
  const recalled = [...language.kinds, ...sides]
  return [
    'files',
    ...family('recall', recalled),
    ...family('recall-all', perRepo ? recalled : []),
    ...family('owner', language.members),
    ...family('precision', [...allKinds, OTHER_KIND]),
    'duplicates',
    ...MEASURE_IDS,
    ERRORS,
  ]
}

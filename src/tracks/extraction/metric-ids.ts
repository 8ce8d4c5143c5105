import { ERRORS } from '../../model/metric.js'
import type { Scoring } from './rules.js'

/** The other bytes in which `variants` writes the same code. */
export const VARIANTS = ['crlf', 'bom', 'multi-byte', 'non-ascii-path'] as const

/** What decides which metrics a population has. */
export interface MetricPlan {
  scoring: Scoring
  perRepo: boolean
}

export function metricIds({ scoring: { language }, perRepo }: MetricPlan): string[] {
  const family = (name: string, kinds: readonly string[]) => kinds.map((kind) => `${name}.${kind}`)
  return [
    'files',
    ...family('recall', language.kinds),
    ...family('recall-all', perRepo ? language.kinds : []),
    ...family('owner', language.members),
    ...family('precision', language.kinds),
    'duplicates',
    'lines',
    'spans',
    ERRORS,
  ]
}

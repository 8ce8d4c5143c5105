import { defects, ERRORS, type Metrics, ratio } from '../../model/metric.js'
import { increment } from '../../model/order.js'
import type { Scoring } from './rules.js'
import { counts, type FileScore } from './score-file.js'

/** The other bytes in which `variants` writes the same code. */
export const VARIANTS = ['crlf', 'bom', 'multi-byte', 'non-ascii-path'] as const

/** What decides which metrics a population has. */
export interface MetricPlan {
  scoring: Scoring
  perRepo: boolean
}

export function metricIds({ scoring: { language, rules }, perRepo }: MetricPlan): string[] {
  const family = (name: string, kinds: readonly string[]) => kinds.map((kind) => `${name}.${kind}`)
  return [
    'files',
    ...family('recall', language.kinds),
    ...family('recall-all', perRepo ? language.kinds : []),
    ...family('owner', rules.match === 'name' ? language.members : []),
    ...family('precision', language.kinds),
    ERRORS,
  ]
}

export function givesOwners(files: readonly FileScore[], members: readonly string[]): boolean {
  return files.some(({ answer }) => Array.isArray(answer) && answer.some(({ kind, owner }) => owner && members.includes(kind)))
}

export function extractionMetrics(files: readonly FileScore[], plan: MetricPlan, hasOwners: boolean): Metrics {
  const tally = new Map<string, number>()
  for (const { answer, judged, listed } of files) {
    if (answer !== 'not held') increment(tally, 'held')
    if (typeof answer === 'object' && 'error' in answer) increment(tally, 'errors')
    for (const { definition, outcome, underOwner } of judged) {
      if (!counts(outcome)) continue
      increment(tally, `defined ${definition.kind}`)
      if (outcome !== 'file not held') increment(tally, `held ${definition.kind}`)
      if (outcome === 'found') increment(tally, `found ${definition.kind}`)
      if (underOwner) increment(tally, `owned ${definition.kind}`)
    }
    for (const { definition, real } of listed) {
      increment(tally, `listed ${definition.kind}`)
      if (real) increment(tally, `real ${definition.kind}`)
    }
  }
  const total = (key: string) => tally.get(key) ?? 0
  const metric = (id: string) => {
    const [family, kind] = [id.split('.', 1)[0], id.slice(id.indexOf('.') + 1)]
    const none = total(`defined ${kind}`) === 0 ? 'none in the corpus' : 'none in the files that it holds'
    if (id === 'files') return ratio(total('held'), files.length, 'no file parsed')
    if (id === ERRORS) return defects(total('errors'))
    if (family === 'recall') return ratio(total(`found ${kind}`), total(`held ${kind}`), none)
    if (family === 'recall-all') return ratio(total(`found ${kind}`), total(`defined ${kind}`), none)
    if (family === 'precision') return ratio(total(`real ${kind}`), total(`listed ${kind}`), 'none listed')
    return hasOwners ? ratio(total(`owned ${kind}`), total(`held ${kind}`), none) : { absent: 'the tool gives no owners' }
  }
  return Object.fromEntries(metricIds(plan).map((id) => [id, metric(id)]))
}

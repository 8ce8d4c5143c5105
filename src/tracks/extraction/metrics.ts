import { defects, ERRORS, type Metrics, ratio } from '../../model/metric.js'
import { type MetricPlan, metricIds } from './metric-ids.js'
import { anyListed, counts, type FileScore } from './score-file.js'

export function givesOwners(files: readonly FileScore[], members: readonly string[]): boolean {
  return anyListed(files, ({ kind, owner }) => owner && members.includes(kind))
}

export function extractionMetrics(files: readonly FileScore[], plan: MetricPlan, hasOwners: boolean): Metrics {
  const tallies = new Map<string, Record<'defined' | 'held' | 'found' | 'owned' | 'listed' | 'real', number>>()
  const tallyOf = (kind: string) => {
    const tally = tallies.get(kind) ?? { defined: 0, held: 0, found: 0, owned: 0, listed: 0, real: 0 }
    if (tally.defined + tally.listed === 0) tallies.set(kind, tally)
    return tally
  }
  for (const { judged, listed } of files) {
    for (const { definition, outcome, underOwner } of judged) {
      if (!counts(outcome)) continue
      const tally = tallyOf(definition.kind)
      tally.defined += 1
      if (outcome !== 'file not held') tally.held += 1
      if (outcome === 'found') tally.found += 1
      if (underOwner) tally.owned += 1
    }
    for (const { definition, real } of listed) {
      const tally = tallyOf(definition.kind)
      tally.listed += 1
      if (real) tally.real += 1
    }
  }
  const metric = (id: string) => {
    if (id === 'files') return ratio(files.filter(({ answer }) => answer !== 'not held').length, files.length, 'no file parsed')
    if (id === ERRORS) return defects(files.filter(({ answer }) => typeof answer === 'object' && 'error' in answer).length)
    const family = id.slice(0, id.indexOf('.'))
    const { defined, held, found, owned, listed, real } = tallyOf(id.slice(family.length + 1))
    const none = defined === 0 ? 'none in the corpus' : 'none in the files that it holds'
    if (family === 'recall') return ratio(found, held, none)
    if (family === 'recall-all') return ratio(found, defined, none)
    if (family === 'precision') return ratio(real, listed, 'none listed')
    return hasOwners ? ratio(owned, held, none) : { absent: 'the tool gives no owners' }
  }
  return Object.fromEntries(metricIds(plan).map((id) => [id, metric(id)]))
}

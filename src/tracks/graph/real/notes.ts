import type { Score } from '../../../model/measurement.js'
import { groupBy } from '../../../model/order.js'
import type { End } from '../truth/ends.js'
import type { Site } from '../truth/true-calls.js'
import type { Truth } from '../truth/truth.js'

type Note = NonNullable<Score['notes']>[number]

/** Past this share, the figures rest on too little of the code to stand without a warning. */
const MANY_UNRESOLVED = 0.25
const MANY_UNKNOWN = 0.5

/** Where each call site is accounted for. Only the first sort is in a recall. */
export function fateOf(site: Site, truth: Truth): 'counted' | 'outside' | 'value' | 'unresolved' {
  if (truth.callAt(site)) return 'counted'
  if (site.to === 'unresolved') return 'unresolved'
  return site.to === 'dynamic' || truth.entities.byId(site.to) ? 'value' : 'outside'
}

/** How much of the code the compiler could not bind, and so is in no recall. */
export function sitesNote(truths: readonly Truth[]): Note[] {
  const fates = truths.flatMap((truth) => truth.sites.map((site) => fateOf(site, truth)))
  if (fates.length === 0) return []
  const groups = groupBy(fates, (fate) => fate)
  const count = (fate: (typeof fates)[number]) => groups.get(fate)?.length ?? 0
  const unresolved = `${count('unresolved')} (${((100 * count('unresolved')) / fates.length).toFixed(1)}%)`
  const text = `Of ${fates.length} call sites, ${count('counted')} are bound inside the corpus and count in recall. ${count('outside')} lead outside it, ${count('value')} call a value, and the compiler could not resolve ${unresolved}.`
  return [{ text, ...(count('unresolved') > fates.length * MANY_UNRESOLVED && { warning: true }) }]
}

/** A tool whose names we cannot read would score low for the fault of its adapter. */
export function unknownCallersNote(callers: readonly End[]): Note[] {
  const unknown = callers.filter(({ candidates }) => candidates.length === 0)
  const [example] = unknown
  if (!example || unknown.length <= callers.length * MANY_UNKNOWN) return []
  const place = `${example.file}${example.line === undefined ? '' : `:${example.line}`}`
  const text = `${unknown.length} of ${callers.length} listed calls start at nothing that the compiler knows, such as ${JSON.stringify(example.name)} in ${place}. Check the names and lines that the population gives.`
  return [{ text, warning: true }]
}

import type { Score } from '../../../model/measurement.js'
import type { End } from './identify.js'
import type { Truth } from './truth.js'

type Note = NonNullable<Score['notes']>[number]

/** Past this share, the figures rest on too little of the code to stand without a warning. */
const MANY_UNRESOLVED = 0.25
const MANY_UNKNOWN = 0.5

/** How much of the code the compiler could not bind, and so is in no recall. */
export function unresolvedNote(truths: readonly Truth[]): Note[] {
  const sites = truths.flatMap(({ files }) => [...files.values()].flatMap(({ calls }) => calls))
  if (sites.length === 0) return []
  const count = (target: string) => sites.filter(({ to }) => to === target).length
  const share = (target: string) => `${count(target)} (${((100 * count(target)) / sites.length).toFixed(1)}%)`
  const text = `Of ${sites.length} call sites, the compiler could not resolve ${share('unresolved')}, and ${share('dynamic')} call a value. Recall leaves these out.`
  return [{ text, ...(count('unresolved') > sites.length * MANY_UNRESOLVED && { warning: true }) }]
}

/** A tool whose names we cannot read would score low for the fault of its adapter. */
export function unknownCallersNote(callers: readonly End[]): Note[] {
  const unknown = callers.filter(({ candidates, doubtful }) => candidates.length === 0 || doubtful)
  const [example] = unknown
  if (!example || unknown.length <= callers.length * MANY_UNKNOWN) return []
  const place = `${example.file}${example.line === undefined ? '' : `:${example.line}`}`
  const text = `${unknown.length} of ${callers.length} listed calls start at no function that the compiler knows, such as ${JSON.stringify(example.name)} in ${place}. Check the names and lines that the population gives.`
  return [{ text, warning: true }]
}

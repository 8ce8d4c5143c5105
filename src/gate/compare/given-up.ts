import type { Measurement, Unclaimed } from '../../model/measurement.js'
import { own } from '../../model/order.js'
import type { Baseline } from './baseline.js'
import type { Basis } from './basis.js'

/** Some metrics divide by the forms that the tool claims, so one that it gives up whole lowers no share and is no finding. */
export function givenUpForms({ claimed }: Baseline, { unclaimed = [] }: Measurement, basis: Basis): Unclaimed[] {
  if (basis.isToolUnchanged || basis.has('rules')) return []
  return unclaimed.filter(({ metric, form }) => own(claimed, metric)?.includes(form))
}

/** Floors keep a form while the corpus has none of it, so they lack one only if the tool gave it up. */
export function lacksForm(metric: string, base: Baseline, branch: Baseline): boolean {
  return own(base.claimed, metric)?.some((form) => !own(branch.claimed, metric)?.includes(form)) === true
}

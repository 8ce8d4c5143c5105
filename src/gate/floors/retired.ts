import type { Floors } from '../../model/floors.js'

/** The keys of `retired`, under which `accept` keeps a reason that has no entry to stand in. */
export const retiredKey = {
  suite: 'suite',
  profiles: 'profiles',
  ledger: 'ledger',
  population: (population: string) => `population ${population}`,
  metric: (population: string, metric: string) => `metric ${population} > ${metric}`,
  /** For a metric that the tool itself no longer gives. */
  lostMetric: (population: string, metric: string) => `lost metric ${population} > ${metric}`,
  /** For a form of definition that the tool no longer covers. */
  lostForm: (population: string, metric: string) => `lost form in ${population} > ${metric}`,
  losses: (population: string) => `losses of ${population}`,
}

export function retire(floors: Floors, key: string, reason: string): void {
  floors.retired = { ...floors.retired, [key]: reason }
}

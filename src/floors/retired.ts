import type { Floors } from '../model/floors.js'

/** The keys of `retired`, under which `accept` keeps a reason that has no entry to stand in. */
export const retiredKey = {
  suite: 'suite',
  profiles: 'profiles',
  ledger: 'ledger',
  population: (population: string) => `population ${population}`,
  metric: (population: string, metric: string) => `metric ${population} > ${metric}`,
  losses: (population: string) => `losses of ${population}`,
}

export function retire(floors: Floors, key: string, reason: string): void {
  floors.retired = { ...floors.retired, [key]: reason }
}

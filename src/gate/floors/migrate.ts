import { FLOORS_FORMAT, type FloorSet, type Floors } from '../../model/floors.js'
import { own } from '../../model/order.js'
import { hasLedger } from '../verdict/recorded-baseline.js'

/** Floors of any format, as the newest says the same. No other code knows that there are older ones. */
export function migrated(floors: Floors): Floors {
  const { format, ledger, sets } = floors
  if (format === FLOORS_FORMAT) return floors
  // Format 2 lists a population's revision only once its own scoring has recorded it.
  const scoringOf = (set: FloorSet, population: string) =>
    own(set.scoring, population) ?? (format === 1 || hasLedger(set, population) ? 1 : 2)
  return {
    ...floors,
    format: FLOORS_FORMAT,
    // Format 1 left it to the suite whether the ledger is enforced. So does "report", which only allows the suite's option.
    ledger: format === 1 ? 'report' : ledger,
    sets: sets.map((set) => ({
      ...set,
      scoring: Object.fromEntries(Object.keys(set.populations).map((population) => [population, scoringOf(set, population)])),
    })),
  }
}

/** A report's JSON. Revision 2 of our scoring marked with `since` what revision 1 lacked, and nothing reads that any more. */
export function migratedReport(json: string): unknown {
  const withoutMark = (key: string, value: unknown) => (key === 'since' && typeof value === 'number' ? undefined : value)
  // A reviver makes the parse several times slower.
  return JSON.parse(json, json.includes('"since"') ? withoutMark : undefined)
}

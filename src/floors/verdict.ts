import { isGraded } from '../compare/compare.js'
import { ERRORS, hasErrors, isAbsent, isRatio, NOTHING_LOST } from '../model/metric.js'
import { own } from '../model/order.js'
import type { Change } from '../model/report.js'
import { holds } from './bounds.js'
import type { Standing } from './standing.js'

export type Failure =
  'tool errors' | 'unknown metric' | 'changed basis' | 'became absent' | 'out of bounds' | 'lost' | 'ledger missing'
export type Excuse = 'not enforced' | 'absent' | 'no floor' | 'takes no floor' | 'no ledger' | 'only reported'

export type Verdict = { status: 'passed' } | { status: 'failed'; code: Failure } | { status: 'skipped'; code: Excuse }

const passed: Verdict = { status: 'passed' }
const failed = (code: Failure): Verdict => ({ status: 'failed', code })
const skipped = (code: Excuse): Verdict => ({ status: 'skipped', code })

/** The outcome of one test: a metric's id, or `nothing lost`. What checked nothing is skipped, never passed. */
export function verdictFor(standing: Standing, check: string, ledgerMode?: 'enforce' | 'report'): Verdict {
  const { measurement, entries, comparison } = standing
  const metric = own(measurement.metrics, check)
  if (check === ERRORS && !isAbsent(metric)) return hasErrors(measurement) ? failed('tool errors') : passed
  if (!entries) return blockingChanges(standing).length > 0 ? failed('changed basis') : skipped('not enforced')
  if (unknownMetrics(standing).length > 0 && blockingChanges(standing).length === 0) return failed('unknown metric')
  if (check === NOTHING_LOST) {
    const lost = !comparison?.basis.has('rules') && (comparison?.drift?.lost.length ?? 0) > 0
    if (standing.ledgerMissing) return failed('ledger missing')
    if (lost && ledgerMode !== 'report') return failed('lost')
    if (blockingChanges(standing).length > 0) return failed('changed basis')
    return lost ? skipped('only reported') : comparison?.drift ? passed : skipped('no ledger')
  }
  const entry = own(entries, check)
  if (!entry) return skipped(isAbsent(metric) ? 'absent' : isGraded(metric) ? 'no floor' : 'takes no floor')
  if (blockingChanges(standing).length > 0) return failed('changed basis')
  if (isAbsent(metric)) return failed('became absent')
  return holds(entry, metric) ? passed : failed('out of bounds')
}

export function checksOf({ measurement }: Standing): string[] {
  return [...Object.keys(measurement.metrics), NOTHING_LOST]
}

/** The changes that only `accept` may take. */
export function blockingChanges({ comparison }: Standing): Change[] {
  return comparison?.basis.changes.filter(({ type }) => type !== 'reference') ?? []
}

/** Floors that no test could check: on a metric that the population lacks, or of the wrong sort for it. */
export function unknownMetrics({ measurement, entries = {} }: Standing): string[] {
  return Object.entries(entries).flatMap(([id, { floor, ceiling }]) => {
    const metric = own(measurement.metrics, id)
    if (id === ERRORS) return (floor ?? ceiling) === 0 ? [] : id
    const fits = isAbsent(metric) || (isGraded(metric) && isRatio(metric) === (floor !== undefined))
    return fits ? [] : id
  })
}

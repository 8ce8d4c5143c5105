import { type Finding, toolError } from '../../../model/finding.js'
import type { Table } from '../../../model/measurement.js'
import { defects, ERRORS } from '../../../model/metric.js'
import { LOOKUPS, type Lookup, METRICS } from '../contract.js'
import { describeRequest } from '../judge/trials.js'
import type { CallersRequest, NameRequest, PathRequest } from '../plan/request.js'
import { scoreCallers } from './callers.js'
import { type Asked, askedIn, type Part, type Run } from './run.js'
import { scoreTrials } from './trials.js'

/** Everything but the latencies. */
export function scoreRuns(runs: readonly Run[]): Required<Part> {
  const parts = LOOKUPS.map((lookup) => scoreLookup(lookup, runs))
  const errors = runs.flatMap(errorsOf)
  const rows = parts.flatMap((part) => part.rows ?? [])
  const byRequest = rows.length > 0 ? [{ title: 'Right answers by request', columns: ['lookup', 'request', 'right'], rows }] : []
  return {
    metrics: Object.assign({}, ...parts.map(({ metrics }) => metrics), { [ERRORS]: defects(errors.length) }),
    findings: [...errors, ...parts.flatMap(({ findings }) => findings)],
    tables: [...byRequest, ...parts.flatMap(({ tables = [] }) => tables)],
    causes: parts.flatMap(({ causes = [] }) => causes),
    notes: parts.flatMap(({ notes = [] }) => notes),
  }
}

function scoreLookup(lookup: Lookup, runs: readonly Run[]): Part & { rows?: Table['rows'] } {
  const trials = askedIn(runs, lookup)
  if (!trials) {
    const absent = METRICS[lookup].map((id) => [id, { absent: `the tool has no ${lookup} lookup` }])
    return { metrics: Object.fromEntries(absent), findings: [] }
  }
  return lookup === 'callers' || lookup === 'impact'
    ? scoreCallers(lookup, trials.flat() as Asked<CallersRequest>[])
    : scoreTrials(lookup, trials as Asked<NameRequest | PathRequest>[][])
}

function errorsOf({ plan, ...run }: Run): Finding[] {
  const source = plan.source.name
  if ('error' in run) return [toolError(source, run.error)]
  return [...run.replies.values()].flatMap((replies) =>
    [...replies].flatMap(([request, reply]) => {
      if (!('error' in reply)) return []
      const { file, name } = 'depth' in request ? request.target : describeRequest(request, plan)
      return { ...toolError(source, reply.error, file), what: `${request.lookup} error`, name }
    }),
  )
}

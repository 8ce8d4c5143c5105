import { type Finding, toolError } from '../../model/finding.js'
import type { Score, Table } from '../../model/measurement.js'
import { defects, ERRORS, type Metric, type Metrics, ratio } from '../../model/metric.js'
import { groupBy } from '../../model/order.js'
import type { Identify } from '../refs/generated.js'
import type { Reply } from './ask.js'
import { describeRequest, fault } from './judge.js'
import { LOOKUPS, type Lookup, type Plan, type Request } from './requests.js'

/** The replies to each lookup that the tool offers, in the order asked. Or why the tool did not start. */
export type Run = { connectMs: number; replies: Map<Lookup, Map<Request, Reply>> } | { error: string }

const METRIC: Record<Lookup, string> = { locate: 'locate-top-1', resolve: 'resolve', path: 'path' }

export function scoreRun(
  run: Run,
  plan: Plan,
  identify: Identify,
  source: string,
): Pick<Score, 'metrics' | 'findings' | 'tables'> {
  const metrics: Metrics = {}
  const misses: Finding[] = []
  const errors: Finding[] = []
  const rows: Table['rows'] = []
  if ('error' in run) errors.push(toolError(source, run.error))
  for (const lookup of LOOKUPS) {
    const replies = 'error' in run ? new Map<Request, Reply>() : run.replies.get(lookup)
    const metric = METRIC[lookup]
    if (!replies) {
      metrics[metric] = { absent: `the tool has no ${lookup} lookup` }
      continue
    }
    const trials = plan[lookup]
    const wrong = new Set<Request>()
    for (const request of trials.flat()) {
      const reply = replies.get(request)
      const about = describeRequest(request)
      if (reply && 'error' in reply)
        errors.push({ ...toolError(source, reply.error, about.file), what: `${lookup} error`, name: about.name })
      const verdict = reply && 'answer' in reply ? { detail: fault(request, reply.answer, identify) } : { outcome: 'tool error' }
      if ('detail' in verdict && verdict.detail === undefined) continue
      wrong.add(request)
      misses.push({ metric, source, ...about, ...verdict })
    }
    metrics[metric] = share(trials, (trial) => !trial.some((request) => wrong.has(request)))
    for (const [sort, requests] of groupBy(trials.flat(), (request) => request.sort)) {
      rows.push([lookup, sort, share(requests, (request) => !wrong.has(request))])
    }
  }
  return {
    metrics: { ...metrics, [ERRORS]: defects(errors.length), ...latencies(run) },
    findings: [...errors, ...misses],
    tables: [{ title: 'Right answers by request', columns: ['lookup', 'request', 'right'], rows }],
  }
}

function share<Item>(items: readonly Item[], passes: (item: Item) => boolean): Metric {
  return ratio(items.filter(passes).length, items.length, 'none in the corpus')
}

// A tool may build an index on the first call of each lookup, so those stay out of the percentiles.
function latencies(run: Run): Metrics {
  const lists = 'error' in run ? [] : [...run.replies.values()].map((replies) => [...replies.values()])
  const times = (replies: Reply[]) => replies.flatMap((reply) => ('ms' in reply ? [reply.ms] : [])).sort((a, b) => a - b)
  const later = times(lists.flatMap((replies) => replies.slice(1)))
  return {
    'latency.connect': 'error' in run ? { absent: 'the tool did not start' } : timing(run.connectMs),
    'latency.first': timing(times(lists.flatMap((replies) => replies.slice(0, 1))).at(-1)),
    ...Object.fromEntries(
      [50, 95, 99].map((rank) => [`latency.p${rank}`, timing(later[Math.ceil((rank * later.length) / 100) - 1])]),
    ),
  }
}

function timing(ms: number | undefined): Metric {
  return ms === undefined
    ? { absent: 'no request was answered' }
    : { value: Number(ms.toPrecision(3)), unit: 'ms', better: 'lower' }
}

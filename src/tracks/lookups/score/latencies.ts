import type { Metric, Metrics } from '../../../model/metric.js'
import type { Reply } from '../ask.js'
import type { Run } from './run.js'

/** A tool may build an index on the first call of each lookup, so those stay out of the percentiles. */
export function latencies(runs: readonly Run[]): Metrics {
  const started = runs.filter((run) => 'replies' in run)
  const lists = started.flatMap((run) => [...run.replies.values()].map((replies) => [...replies.values()]))
  const times = (replies: Reply[]) => replies.flatMap((reply) => ('ms' in reply ? [reply.ms] : [])).sort((a, b) => a - b)
  const later = times(lists.flatMap((replies) => replies.slice(1)))
  return {
    'latency.connect':
      started.length === 0
        ? { absent: 'the tool did not start' }
        : timing(Math.max(...started.map(({ connectMs }) => connectMs))),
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

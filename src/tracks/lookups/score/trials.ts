import type { Finding } from '../../../model/finding.js'
import type { Table } from '../../../model/measurement.js'
import { type Metric, ratio } from '../../../model/metric.js'
import { groupBy } from '../../../model/order.js'
import { METRICS } from '../contract.js'
import { describeRequest, fault } from '../judge/trials.js'
import type { NameRequest, PathRequest } from '../plan/request.js'
import { capOf, capText } from './cap.js'
import { type Asked, answerOf, type Part } from './run.js'

type Trial = Asked<NameRequest | PathRequest>[]

const WHEN_EMPTY = {
  locate: 'no function has a name of its own',
  resolve: 'none in the corpus',
  path: 'the compiler settles no connected and disconnected pair',
}

/** `locate`, `resolve` or `path`, with a row for each sort of request. */
export function scoreTrials(lookup: keyof typeof WHEN_EMPTY, trials: readonly Trial[]): Part & { rows: Table['rows'] } {
  const [metric] = METRICS[lookup]
  const all = trials.flat()
  const lengthOf = (asked: Trial[number]) => {
    const [{ request }, answer] = [asked, answerOf(asked)]
    return request.lookup === 'resolve' && Array.isArray(answer)
      ? [{ listed: answer.length, wanted: request.targets.length }]
      : []
  }
  const cap = capOf(all.flatMap(lengthOf))
  const wrong = new Map<Asked, Finding>()
  for (const asked of all) {
    const { plan, request } = asked
    const answer = answerOf(asked)
    const detail = answer === undefined ? undefined : fault(request, answer, plan.truth)
    if (answer !== undefined && detail === undefined) continue
    const isCut = cap && lengthOf(asked).some(({ listed, wanted }) => listed === cap && wanted > cap)
    const verdict = detail ? { detail: isCut ? `${detail}: ${capText(cap)}` : detail } : { outcome: 'tool error' }
    wrong.set(asked, { metric, source: plan.source.name, ...describeRequest(request, plan), ...verdict })
  }
  const share = (some: readonly Trial[]): Metric =>
    ratio(some.filter((trial) => !trial.some((asked) => wrong.has(asked))).length, some.length, WHEN_EMPTY[lookup])
  const rows = [...groupBy(all, ({ request }) => request.sort)].map(([sort, same]) => [
    lookup,
    sort,
    share(same.map((each) => [each])),
  ])
  return { metrics: { [metric]: share(trials) }, findings: [...wrong.values()], rows }
}

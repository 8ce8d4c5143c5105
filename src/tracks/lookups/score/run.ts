import type { Finding } from '../../../model/finding.js'
import type { Score } from '../../../model/measurement.js'
import type { Reply } from '../ask.js'
import type { Lookup } from '../contract.js'
import type { Plan } from '../plan/plan.js'
import type { Request } from '../plan/request.js'

/** One population on one source: the replies to each lookup that it offers, in the order asked, or why it did not start. */
export type Run = { plan: Plan } & ({ connectMs: number; replies: Map<Lookup, Map<Request, Reply>> } | { error: string })

/** One request. It has no reply where the tool did not start. */
export interface Asked<Sort extends Request = Request> {
  plan: Plan
  request: Sort
  reply: Reply | undefined
}

/** One lookup's part of a Score. */
export interface Part extends Pick<Score, 'metrics' | 'tables' | 'causes' | 'notes'> {
  findings: Finding[]
}

/** By trial. Undefined if the tool offers this lookup for no source. */
export function askedIn(runs: readonly Run[], lookup: Lookup): Asked[][] | undefined {
  if (runs.every((run) => 'replies' in run && !run.replies.has(lookup))) return undefined
  return runs.flatMap(({ plan, ...run }) => {
    const replies = 'replies' in run ? run.replies.get(lookup) : undefined
    return plan.trialsOf(lookup).map((trial) => trial.map((request) => ({ plan, request, reply: replies?.get(request) })))
  })
}

export function answerOf({ reply }: Asked): Extract<Reply, { answer: unknown }>['answer'] | undefined {
  return reply && 'answer' in reply ? reply.answer : undefined
}

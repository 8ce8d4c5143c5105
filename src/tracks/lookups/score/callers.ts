import type { Finding } from '../../../model/finding.js'
import type { Cause, Table } from '../../../model/measurement.js'
import { isRatio, type Metric, ratio } from '../../../model/metric.js'
import { sortedBy } from '../../../model/order.js'
import { number } from '../../../model/wording.js'
import { edgeName } from '../../graph/truth/entities.js'
import { METRICS } from '../contract.js'
import { type JudgedCallers, judgeCallers, OF_A_NAMESAKE } from '../judge/callers.js'
import { FAN_INS, fanInOf } from '../plan/fan-in.js'
import type { CallersRequest } from '../plan/request.js'
import { capOf, capText } from './cap.js'
import { type Asked, answerOf, type Part } from './run.js'

interface Question extends Asked<CallersRequest> {
  judged: JudgedCallers
  /** Undefined where the tool gave no answer. */
  listed: number | undefined
}

/** What an answer shows of why it lacks callers. */
interface Reason {
  /** The same for every answer, to follow "12 of them". */
  tag: string
  detail: string
}

const NOUNS = { callers: 'caller', impact: 'dependant' }

/** `callers` or `impact`. */
export function scoreCallers(lookup: CallersRequest['lookup'], asked: readonly Asked<CallersRequest>[]): Part {
  const questions = asked.map((each): Question => {
    const answer = answerOf(each)
    const refs = Array.isArray(answer) ? answer : undefined
    return { ...each, listed: refs?.length, judged: judgeCallers(each.request, refs ?? [], each.plan) }
  })
  const [recall, precision, complete] = METRICS[lookup]
  const cap = capOf(questions.map(({ listed = 0, judged }) => ({ listed, wanted: judged.all.size })))
  const reasons = new Map(questions.map((each) => [each, reasonOf(each, cap)]))
  const withCallers = questions.filter(({ judged }) => judged.all.size > 0)
  const undecided = sum(questions, ({ unjudged }) => unjudged.length)
  return {
    metrics: {
      [recall]: recallOf(questions),
      [precision]: precisionOf(questions),
      ...(complete && {
        [complete]: ratio(withCallers.filter((each) => missedIn(each) === 0).length, withCallers.length, NO_CALLER),
      }),
    },
    findings: [
      ...questions.flatMap((each) => misses(each, reasons.get(each)).map((miss) => ({ metric: recall, ...miss }))),
      ...questions.flatMap((each) => inventions(each).map((invention) => ({ metric: precision, ...invention }))),
    ],
    causes: causesOf(recall, reasons),
    tables: lookup === 'callers' && questions.length > 0 ? [fanInTable(questions)] : [],
    notes:
      undecided > 0 ? [{ text: `Of what \`${lookup}\` lists, ${number(undecided)} can be neither matched nor ruled out.` }] : [],
  }
}

const NO_CALLER = 'no function asked about has a caller'

function sum(questions: readonly Question[], count: (judged: JudgedCallers) => number): number {
  return questions.reduce((total, { judged }) => total + count(judged), 0)
}

function missedIn({ judged }: Question): number {
  return [...judged.all.keys()].filter((caller) => !judged.found.has(caller)).length
}

function recallOf(questions: readonly Question[]): Metric {
  const all = sum(questions, (judged) => judged.all.size)
  return ratio(all - questions.reduce((total, each) => total + missedIn(each), 0), all, NO_CALLER)
}

function precisionOf(questions: readonly Question[]): Metric {
  const matched = sum(questions, (judged) => judged.matched)
  return ratio(matched, matched + sum(questions, ({ contradicted }) => contradicted.length), 'none listed that can be judged')
}

function reasonOf({ listed, judged, request }: Question, cap: number | undefined): Reason | undefined {
  const { all, matched, contradicted } = judged
  if (listed === cap && cap) return { tag: `cut off at ${cap}`, detail: capText(cap) }
  if (listed === 0)
    return { tag: 'in an empty answer', detail: `no ${NOUNS[request.lookup]}s, though it has ${number(all.size)}` }
  if (matched === 0 && contradicted.some(({ detail }) => detail?.startsWith(OF_A_NAMESAKE)))
    return { tag: 'in an answer about a namesake', detail: 'it lists the callers of a namesake instead' }
  return undefined
}

function misses({ plan, request, judged, listed }: Question, reason: Reason | undefined): Omit<Finding, 'metric'>[] {
  const { lookup, target } = request
  return [...judged.all].flatMap(([caller, [{ site, to }]]) => {
    if (judged.found.has(caller)) return []
    const detail = [to !== target && `through ${to.label}`, reason?.detail].filter(Boolean).join('; ')
    return {
      what: `missing ${NOUNS[lookup]}`,
      source: plan.source.name,
      ...site,
      name: edgeName({ ...caller, file: site.file }, target),
      ...(listed === undefined && { outcome: 'tool error' }),
      ...(detail && { detail }),
      ...(reason && { tags: [reason.tag] }),
    }
  })
}

// Sorted, since a tool's order may differ from run to run.
function inventions({ plan, request, judged }: Question): Omit<Finding, 'metric'>[] {
  return sortedBy(judged.contradicted, ({ file, name }) => `${file}\t${name}`).map((each) => ({
    what: `contradicted ${NOUNS[request.lookup]}`,
    source: plan.source.name,
    ...each,
    ...(each.detail?.startsWith(OF_A_NAMESAKE) && { tags: ['callers of a namesake'] }),
  }))
}

function causesOf(metric: string, reasons: ReadonlyMap<Question, Reason | undefined>): Cause[] {
  const causes = new Map<string, Cause>()
  for (const [question, reason] of reasons) {
    const more = missedIn(question)
    if (!reason || more === 0) continue
    const { missed = 0, of = 0 } = causes.get(reason.tag) ?? {}
    const all = question.judged.all.size
    causes.set(reason.tag, {
      metric,
      type: 'syntax',
      subject: reason.tag,
      missed: missed + more,
      of: of + all,
      gain: missed + more,
    })
  }
  return [...causes.values()].sort((a, b) => b.gain - a.gain)
}

function fanInTable(questions: readonly Question[]): Table {
  const cell = (metric: Metric) => (isRatio(metric) ? metric : '-')
  const rows = FAN_INS.flatMap((fanIn) =>
    ['unique', 'shared'].flatMap((name) => {
      const some = questions.filter(
        ({ plan, request, judged }) =>
          fanInOf(judged.all.size) === fanIn && plan.namesakesOf(request.target).length > 0 === (name === 'shared'),
      )
      return some.length > 0 ? [[fanIn, name, some.length, cell(recallOf(some)), cell(precisionOf(some))]] : []
    }),
  )
  return { title: 'Callers by fan-in and name', columns: ['true callers', 'name', 'asked', 'callers', 'caller-precision'], rows }
}

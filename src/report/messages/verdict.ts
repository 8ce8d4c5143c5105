import { type Judgement, verdictOf } from '../../gate/verdict/judge.js'
import type { Finding } from '../../model/finding.js'
import { NOTHING_LOST } from '../../model/metric.js'
import { own } from '../../model/order.js'
import { inertLines } from '../render/plain.js'
import { failureParts } from './failure.js'
import { figure } from './figures.js'
import { linesOf } from './findings.js'
import { releaseFailureParts, uncomparedNote } from './release-failure.js'
import { skipNote } from './skip-notes.js'

/** A verdict with what its test says. */
export type WordedVerdict =
  | { status: 'passed' | 'skipped'; message: string }
  | {
      status: 'failed'
      /** What is wrong, which items, and what to do. */
      message: string
      /** The same without its lists of items. */
      summary?: string
      findings?: Finding[]
    }

/** With `updating`, the run will record what has no floor yet. */
export function wordVerdict(judgement: Judgement, check: string, updating = false): WordedVerdict {
  const verdict = verdictOf(judgement, check)
  if (verdict.status === 'passed') return { status: 'passed', message: inertLines([passNote(judgement, check)]) }
  if (verdict.status === 'skipped') {
    const note =
      judgement.against === 'floors' ? skipNote(judgement, check, verdict.code, updating) : uncomparedNote(judgement, check)
    return { status: 'skipped', message: inertLines([note]) }
  }
  const parts =
    judgement.against === 'floors' ? failureParts(judgement, check, verdict) : releaseFailureParts(judgement, check, verdict)
  return {
    status: 'failed',
    message: inertLines(linesOf(parts)),
    summary: inertLines(parts.filter((part) => typeof part === 'string')),
    findings: verdict.findings,
  }
}

function passNote(judgement: Judgement, check: string): string {
  const metric = own(judgement.measurement.metrics, check)
  if (!metric) return NOTHING_LOST
  if (judgement.against === 'previous') {
    const before = own(judgement.previous.metrics, check)
    return before ? `${figure(metric)}, previously ${figure(before)}` : figure(metric)
  }
  const { floor, ceiling } = own(judgement.entries, check) ?? {}
  if (floor !== undefined) return `${figure(metric)}, floor ${floor}%`
  return ceiling === undefined ? figure(metric) : `${figure(metric)}, ceiling ${ceiling}`
}

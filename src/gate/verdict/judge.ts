import type { Measurement } from '../../model/measurement.js'
import { NOTHING_LOST } from '../../model/metric.js'
import { type FloorsJudgement, floorsVerdict } from './against-floors.js'
import { type ArmsJudgement, armsVerdict } from './against-previous.js'
import type { Verdict } from './verdict.js'

/** One population's measurement, compared with what it is held to. Every verdict on it comes from this. */
export type Judgement = FloorsJudgement | ArmsJudgement

/** A check is a metric's id, or `nothing lost`. Each is a test. */
export function verdictOf(judgement: Judgement, check: string): Verdict {
  return judgement.against === 'floors' ? floorsVerdict(judgement, check) : armsVerdict(judgement, check)
}

export function checksOf({ metrics }: Measurement): string[] {
  return [...Object.keys(metrics), NOTHING_LOST]
}

export function failingChecks(judgement: Judgement): string[] {
  return checksOf(judgement.measurement).filter((check) => verdictOf(judgement, check).status === 'failed')
}

/** The metrics that an upgrade, and not the tool, takes past their floors. */
export function excusedChecks(judgement: Judgement): string[] {
  return checksOf(judgement.measurement).filter((check) => isExcused(judgement, check))
}

export function isExcused(judgement: Judgement, check: string): boolean {
  const verdict = verdictOf(judgement, check)
  return verdict.status === 'skipped' && verdict.code === 'upgrade'
}

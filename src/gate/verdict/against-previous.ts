import { countsAgainst } from '../../model/finding.js'
import type { Measurement } from '../../model/measurement.js'
import { ERRORS, hasErrors, isAbsent, isGraded, NOTHING_LOST } from '../../model/metric.js'
import { own } from '../../model/order.js'
import { LATENCY, STARTUP } from '../../model/release.js'
import type { Regression } from '../../model/report.js'
import { baselineOf } from '../compare/baseline.js'
import { type Comparison, compare, isHeldToPrevious, isWorse } from '../compare/compare.js'
import { failed, passed, skipped, type Verdict } from './verdict.js'

/** The next arm of a release, compared with the previous one. */
export interface ArmsJudgement {
  against: 'previous'
  measurement: Measurement
  previous: Measurement
  comparison: Comparison
}

export function judgeAgainstPrevious(next: Measurement, previous: Measurement): ArmsJudgement {
  const comparison = compare(baselineOf(previous, 'previous'), next)
  // An arm that failed has missed what it might have found, so no gain over it is known.
  const moves = comparison.moves.filter(({ before, after }) => !hasErrors(previous) || isWorse(before, after))
  return { against: 'previous', measurement: next, previous, comparison: { ...comparison, moves } }
}

export function armsVerdict(judgement: ArmsJudgement, check: string): Verdict {
  if (check === NOTHING_LOST) return lossVerdict(judgement)
  const { measurement, previous, comparison } = judgement
  const [before, after] = [own(previous.metrics, check), own(measurement.metrics, check)]
  // An error is why a timing was not taken, so the timing must not be skipped quietly.
  const isUntimed = [STARTUP, LATENCY].includes(check) && isAbsent(after)
  const erring = check === ERRORS || isUntimed ? erringArms(judgement) : []
  if (erring.length > 0) {
    const errors = erring.flatMap(({ findings }) => findings.filter(({ metric }) => metric === ERRORS))
    return failed('tool errors', errors)
  }
  const regression = comparison.regressions.find(({ metric }) => metric === check)
  if (regression?.waived) return passed
  if (regression) {
    const lost = comparison.regressions.flatMap((each) => each.lost).filter((finding) => countsAgainst(finding, check))
    return failed('regressed', lost)
  }
  return isGraded(before) || isHeldToPrevious(after) ? passed : skipped('not compared')
}

/** Errors of the previous arm lower the baseline, so they fail too. Only those can be waived. */
export function erringArms({ measurement, previous }: ArmsJudgement): Measurement[] {
  const arms = own(measurement.waivers, ERRORS) ? [measurement] : [measurement, previous]
  return arms.filter(hasErrors)
}

export function unwaivedLosses({ comparison }: ArmsJudgement): Regression[] {
  return comparison.regressions.filter(({ lost, waived }) => lost.length > 0 && !waived)
}

function lossVerdict(judgement: ArmsJudgement): Verdict {
  const lost = unwaivedLosses(judgement).flatMap((regression) => regression.lost)
  if (lost.length > 0) return failed('lost', lost)
  const hasItems = Object.entries(judgement.previous.metrics).some(([id, metric]) => id !== ERRORS && isGraded(metric))
  return hasItems ? passed : skipped('not compared')
}

import { baselineOf } from '../compare/baseline.js'
import { type Comparison, compare, isGraded, isJudged } from '../compare/compare.js'
import type { Measurement } from '../model/measurement.js'
import { ERRORS, hasErrors, isAbsent, NOTHING_LOST } from '../model/metric.js'
import { own } from '../model/order.js'
import { LATENCY, STARTUP } from '../model/release.js'
import { armErrorLines, lossLines, regressionLines, uncomparedNote } from '../report/messages/release-failure.js'
import { inertLines } from '../report/render/plain.js'
import type { Ending, Judge } from './checks.js'
import type { Settings } from './settings.js'

interface Arms {
  previous: Measurement
  next: Measurement
  comparison: Comparison
}

const passed: Ending = { status: 'passed' }
const failed = (lines: string[]): Ending => ({ status: 'failed', message: inertLines(lines) })
const skipped = (note: string): Ending => ({ status: 'skipped', message: inertLines([note]) })

/** Decides a release's tests, with the previous arm as the baseline. */
export function armsJudge(suite: string, { requireReference }: Settings): Judge {
  const compared = new WeakMap<Measurement[], Arms>()
  return {
    measured(measurements, check) {
      const arms = compared.get(measurements) ?? armsOf(measurements)
      if (!arms) return failed(['Nothing was measured.'])
      compared.set(measurements, arms)
      return endingOf(arms, check)
    },
    unmeasured: (population, reason) =>
      requireReference
        ? failed([`${suite} > ${population} is unmeasured, and requireReference is on: ${reason}`])
        : skipped(`unmeasured: ${reason}`),
  }
}

/** The metrics of one population that fail. None if it is not of a release. */
export function armsFailures(measurements: Measurement[]): { check: string; ending: Ending }[] {
  const arms = armsOf(measurements)
  if (!arms) return []
  const endings = Object.keys(arms.next.metrics).map((check) => ({ check, ending: endingOf(arms, check) }))
  return endings.filter(({ ending }) => ending.status === 'failed')
}

function armsOf([previous, next]: Measurement[]): Arms | undefined {
  return previous?.arm && next && { previous, next, comparison: compare(baselineOf(previous, 'previous'), next) }
}

/** What was not compared is skipped, never passed. */
function endingOf(arms: Arms, check: string): Ending {
  const { previous, next, comparison } = arms
  if (check === NOTHING_LOST) {
    const losses = comparison.regressions.filter(({ lost, waived }) => lost.length > 0 && !waived)
    if (losses.length > 0) return failed(lossLines(next, losses))
    const hasItems = Object.entries(previous.metrics).some(([id, metric]) => id !== ERRORS && isGraded(metric))
    return hasItems ? passed : skipped('the previous arm has no items to lose')
  }
  const [before, after] = [own(previous.metrics, check), own(next.metrics, check)]
  const isUntimed = [STARTUP, LATENCY].includes(check) && isAbsent(after)
  const errors = check === ERRORS || isUntimed ? errorLines(arms) : []
  if (errors.length > 0) return failed(errors)
  const regression = comparison.regressions.find(({ metric }) => metric === check)
  if (regression) return regression.waived ? passed : failed(regressionLines(next, regression, comparison))
  return isGraded(before) || isJudged(after) ? passed : skipped(uncomparedNote(before, after))
}

// Errors of the previous arm lower the baseline, so they fail too. Only those can be waived.
function errorLines({ previous, next }: Arms): string[] {
  const failing = own(next.waivers, ERRORS) ? [next] : [next, previous]
  return failing.filter(hasErrors).flatMap((arm) => armErrorLines(arm))
}

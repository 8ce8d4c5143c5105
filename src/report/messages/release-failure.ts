import { type ArmsJudgement, erringArms, unwaivedLosses } from '../../gate/verdict/against-previous.js'
import type { Failure } from '../../gate/verdict/verdict.js'
import type { Measurement } from '../../model/measurement.js'
import { ERRORS, isAbsent, NOTHING_LOST } from '../../model/metric.js'
import { own } from '../../model/order.js'
import { regressionName, UNBUILT } from '../../model/release.js'
import { plural } from '../../model/wording.js'
import { figure } from './figures.js'
import { findingParts, givenUpParts, type Part, toolErrorLines } from './findings.js'
import { changeFromPrevious } from './phrases.js'

/** Why a check of a release fails: both figures, the items lost, and how to let it through. */
export function releaseFailureParts(judgement: ArmsJudgement, check: string, { code, findings }: Failure): Part[] {
  if (code === 'tool errors') return erringArms(judgement).flatMap(armErrorLines)
  const next = judgement.measurement
  const metrics = code === 'lost' ? unwaivedLosses(judgement).map(({ metric }) => metric) : [check]
  return [
    ...bothFigures(judgement, check),
    ...findingParts(next, findings),
    ...givenUpParts(judgement, check),
    `If that is intended, add to release(): ${waiver(next, metrics)}`,
  ]
}

/** A skipped test's note. */
export function uncomparedNote({ previous, measurement }: ArmsJudgement, check: string): string {
  if (check === NOTHING_LOST) return 'the previous arm has no items to lose'
  const before = own(previous.metrics, check)
  const after = own(measurement.metrics, check) ?? { absent: 'not measured' }
  if (isAbsent(after)) return figure(after)
  if (!before || isAbsent(before)) return `${figure(after)}; the previous arm has nothing to compare it with`
  if (!('value' in after)) return `${figure(after)}; only reported`
  if (!after.change) return `${figure(after)}: it comes from one pass, not from interleaved pairs`
  return `${figure(after)} after ${plural(after.change.pairs, 'pair')}: ${changeFromPrevious(before, after)}. Run it on a quieter machine.`
}

function bothFigures({ comparison }: ArmsJudgement, check: string): string[] {
  const regression = comparison.regressions.find(({ metric }) => metric === check)
  if (!regression) return []
  const { before, after } = regression
  const now = isAbsent(after) ? `lacks it: ${after.absent}` : `has ${figure(after)}`
  const change = changeFromPrevious(before, after)
  return [`The next arm ${now}; the previous had ${figure(before)}.`, ...(change ? [`The change is ${change}.`] : [])]
}

function armErrorLines(arm: Measurement): string[] {
  const [head = '', ...rest] = toolErrorLines(arm)
  const remedy = `The baseline is then too low. If the next arm mends this, add to release(): ${waiver(arm, [ERRORS])}`
  return [`On the ${arm.arm} arm: ${head}`, ...rest, ...unbuiltAdvice(arm), ...(arm.arm === 'previous' ? [remedy] : [])]
}

export function unbuiltAdvice({ provenance }: Pick<Measurement, 'provenance'>): string[] {
  const packages = provenance?.[UNBUILT]
  if (!packages) return []
  return [
    `The install scripts of ${packages} did not run. If a native module did not load, give release() \`installScripts: true\`.`,
  ]
}

function waiver({ population }: Measurement, metrics: readonly string[]): string {
  return `waive: { ${metrics.map((metric) => `${JSON.stringify(regressionName(population, metric))}: "the reason"`).join(', ')} }`
}

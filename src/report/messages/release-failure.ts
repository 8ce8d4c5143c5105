import type { Comparison } from '../../compare/compare.js'
import { countsAgainst } from '../../model/finding.js'
import type { Measurement } from '../../model/measurement.js'
import { ERRORS, isAbsent, type Metric } from '../../model/metric.js'
import { regressionName } from '../../model/release.js'
import type { Regression } from '../../model/report.js'
import { findingLines, toolErrorLines } from './failure.js'
import { figure, plural } from './figures.js'
import { changeFromPrevious } from './phrases.js'

/** Why one metric of a release fails: both figures, the items lost, and how to let it through. */
export function regressionLines(next: Measurement, { metric, before, after }: Regression, { regressions }: Comparison): string[] {
  const change = changeFromPrevious(before, after)
  const lost = regressions.flatMap((each) => each.lost).filter((finding) => countsAgainst(finding, metric))
  return [
    `The next arm has ${figure(after)}; the previous had ${figure(before)}.`.replace('has absent:', 'lacks it:'),
    ...(change ? [`The change is ${change}.`] : []),
    ...findingLines(next, lost),
    waiverHint(next, [metric]),
  ]
}

export function lossLines(next: Measurement, losses: readonly Regression[]): string[] {
  return [
    ...findingLines(
      next,
      losses.flatMap(({ lost }) => lost),
    ),
    waiverHint(
      next,
      losses.map(({ metric }) => metric),
    ),
  ]
}

export function armErrorLines(arm: Measurement): string[] {
  const [head = '', ...rest] = toolErrorLines(arm)
  const remedy = `The baseline is then too low. If the next arm mends this, add to release(): ${waiver(arm, [ERRORS])}`
  return [`On the ${arm.arm} arm: ${head}`, ...rest, ...(arm.arm === 'previous' ? [remedy] : [])]
}

/** A skipped test's note. */
export function uncomparedNote(before: Metric | undefined, after: Metric = { absent: 'not measured' }): string {
  if (isAbsent(after)) return figure(after)
  if (!before || isAbsent(before)) return `${figure(after)}; the previous arm has nothing to compare it with`
  if (!('value' in after)) return `${figure(after)}; only reported`
  if (!after.change) return `${figure(after)}: it comes from one pass, not from interleaved pairs`
  return `${figure(after)} after ${plural(after.change.pairs, 'pair')}: ${changeFromPrevious(before, after)}. Run it on a quieter machine.`
}

function waiverHint(next: Measurement, metrics: readonly string[]): string {
  return `If that is intended, add to release(): ${waiver(next, metrics)}`
}

function waiver({ population }: Measurement, metrics: readonly string[]): string {
  return `waive: { ${metrics.map((metric) => `${JSON.stringify(regressionName(population, metric))}: "the reason"`).join(', ')} }`
}

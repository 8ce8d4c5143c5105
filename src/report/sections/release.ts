import { isAbsent, type Metric } from '../../model/metric.js'
import { own } from '../../model/order.js'
import { LATENCY, PACKAGE, regressionName } from '../../model/release.js'
import type { Regression, Reported } from '../../model/report.js'
import { figure } from '../messages/figures.js'
import { changeFromPrevious } from '../messages/phrases.js'
import type { Block, Cell } from '../render/blocks.js'

export interface ArmPair {
  previous: Reported
  next: Reported
}

export function armPairs(measurements: readonly Reported[]): ArmPair[] {
  return measurements.flatMap((next) => {
    const previous = measurements.find(
      ({ suite, population, arm }) => arm === 'previous' && suite === next.suite && population === next.population,
    )
    return next.arm === 'next' && previous ? { previous, next } : []
  })
}

/** What the two archives are, in full, with their sizes and start-up. */
export function packageBlocks(pair: ArmPair, profile: string): Block[] {
  const { machine, 'order seed': seed } = pair.next.provenance ?? {}
  const archives = [pair.previous, pair.next].map(({ arm, provenance: about = {} }): Block => {
    const lines = [
      `${arm}: ${about.package}, from ${about.archive}; installed dependencies ${about.dependencies}`,
      `  sha256 ${about.sha256}`,
      `  ${about.integrity}`,
    ]
    return { type: 'message', text: lines.join('\n') }
  })
  return [
    { type: 'text', text: `No corpus. Profile ${profile}, order seed ${seed}, machine ${machine}.`, tone: 'quiet' },
    ...archives,
    ...sameArchiveWarning(pair),
    ...figuresTable([pair]),
  ]
}

export function sameArchiveWarning({ previous, next }: ArmPair): Block[] {
  const isSame = previous.provenance?.sha256 === next.provenance?.sha256
  return isSame ? [{ type: 'text', text: 'Both arms are the same archive.', tone: 'warning' }] : []
}

/** The package's figures and the interleaved timings, side by side. Each timing has its interval and noise floor. */
export function figuresTable(pairs: readonly ArmPair[]): Block[] {
  const rows = pairs.flatMap(({ previous, next }) =>
    Object.entries(next.metrics)
      .filter(([id]) => next.population === PACKAGE || id === LATENCY)
      .map(([id, after]) => figuresRow(regressionName(next.population, id), own(previous.metrics, id), after)),
  )
  return rows.length > 0 ? [{ type: 'table', columns: ['metric', 'previous', 'next', 'verdict', 'change'], rows }] : []
}

/** A waiver with no regression excuses the previous arm's errors, or is left over. Either way a reviewer should see it. */
export function spareWaivers(measurements: readonly Reported[], regressions: readonly Regression[]): Block[] {
  return measurements.flatMap(({ population, waivers = {} }) =>
    Object.entries(waivers)
      .filter(([metric]) => !regressions.some((each) => each.waived && each.population === population && each.metric === metric))
      .map(([metric, reason]): Block => {
        const text = `${regressionName(population, metric)} has a waiver, and no regression that it lets through: ${reason}`
        return { type: 'text', text, tone: 'warning' }
      }),
  )
}

function figuresRow(name: string, before: Metric = { absent: 'not measured' }, after: Metric): Cell[] {
  const value = (metric: Metric): Cell => ({
    text: isAbsent(metric) ? 'absent' : figure('value' in metric ? { ...metric, verdict: undefined } : metric),
    figure: true,
  })
  const note = isAbsent(after) ? after.absent : changeFromPrevious(before, after)
  return [{ text: name }, value(before), value(after), verdictCell(after), { text: note ?? '' }]
}

function verdictCell(metric: Metric): Cell {
  if (!('value' in metric)) return { text: '' }
  if (metric.limit !== undefined)
    return metric.value > metric.limit ? { text: 'larger', tone: 'bad' } : { text: 'within tolerance' }
  const tones = { slower: 'bad', faster: 'good', inconclusive: 'warning' } as const
  return { text: metric.verdict ?? '', tone: own(tones, metric.verdict ?? '') }
}

import type { Refusal } from '../../floors/accept.js'
import { countsAgainst } from '../../model/finding.js'
import type { FloorsJudgement } from '../../verdict/against-floors.js'
import { inertLines } from '../render/plain.js'
import { moveLine, unknownMetricLines } from './failure.js'
import { findingParts, linesOf, toolErrorLines } from './findings.js'
import { acceptCommand } from './floor-edits.js'

const NEEDS_REASON = 'needs --reason "…", which is stored for review.'

/** Why `accept` wrote nothing, and what would let it. */
export function refusalText(suite: string, refusal: Refusal, judgements: readonly FloorsJudgement[]): string {
  const { population, metric } = refusal
  const judgement = judgements.find(({ measurement }) => measurement.population === population)
  const name = [suite, population, metric].filter(Boolean).join(' > ')
  const tradeOff = `If it is a trade-off that you mean to make, run: ${acceptCommand(suite)} --lower --reason "…"`
  const errors = judgement ? toolErrorLines(judgement.measurement) : []
  const losses = () => (judgement ? lossLines(judgement, metric) : [])
  const texts: Record<Refusal['code'], () => string[]> = {
    'tool errors': () => ['errors are never accepted.', ...errors],
    'unknown metric': () => (judgement ? unknownMetricLines(judgement) : []),
    unmeasured: () => [
      'it has floors and is unmeasured here, so they cannot move to the new basis. Accept on a machine that measures it.',
    ],
    'same denominator': () => [
      'a floor is never lowered to land a change, and the corpus, the rules and what the tool covers are no wider. Mend the tool.',
      ...losses(),
      tradeOff,
    ],
    'tool alone': () => [
      "the tool's own losses, on what did not change, take it past its floor. Mend those first.",
      ...losses(),
      tradeOff,
    ],
    floor: () => [`lowering or removing a floor ${NEEDS_REASON}`],
    'losses with a new basis': () => [
      `these losses are in files that did not change, so they are the tool's. Taking them along ${NEEDS_REASON}`,
      ...losses(),
    ],
    profiles: () => [`leaving a profile ${NEEDS_REASON}`],
    'ledger mode': () => [`changing to \`ledger: 'report'\` ${NEEDS_REASON}`],
  }
  const [head, ...rest] = texts[refusal.code]()
  return inertLines([`${name}: ${head}`, ...rest])
}

function lossLines(judgement: FloorsJudgement, metric: string | undefined): string[] {
  const lost = judgement.comparison?.drift?.lost ?? []
  if (metric === undefined) return linesOf(findingParts(judgement.measurement, lost))
  const ofMetric = lost.filter((finding) => countsAgainst(finding, metric))
  return [moveLine(judgement, metric), ...linesOf(findingParts(judgement.measurement, ofMetric))]
}

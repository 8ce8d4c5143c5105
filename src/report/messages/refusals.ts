import type { Refusal } from '../../gate/floors/accept.js'
import type { FloorsJudgement } from '../../gate/verdict/against-floors.js'
import { countsAgainst } from '../../model/finding.js'
import { inertLines } from '../render/plain.js'
import { moveLine, unknownMetricLines } from './failure.js'
import { changedFileParts, findingParts, givenUpParts, linesOf, toolErrorLines } from './findings.js'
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
      'it is unmeasured here, so its floors cannot be updated with the others. Run accept on a machine that can measure it.',
    ],
    'same denominator': () => [
      'the tool does worse on the same code and rules, and is past its floor. Mend the tool.',
      ...losses(),
      tradeOff,
    ],
    'tool alone': () => [
      'in the files that did not change, the tool has lost enough to break this floor. Mend those losses first.',
      ...losses(),
      tradeOff,
    ],
    'lost metric': () => ['the tool no longer lists anything that this metric measures. Mend the tool.', tradeOff],
    'lost form': () => [
      'the metric would hold less than it did.',
      ...(judgement ? linesOf(givenUpParts(judgement, metric ?? '')) : []),
      judgement?.blocking.length
        ? `Either the tool or the new corpus is the cause. Accepting it ${NEEDS_REASON}`
        : `Mend the tool. ${tradeOff}`,
    ],
    floor: () => [`lowering or removing a floor ${NEEDS_REASON}`, ...(metric === undefined ? [] : losses())],
    'losses with a new basis': () => [
      `these losses are in files that did not change, so they are the tool's. Accepting them ${NEEDS_REASON}`,
      ...losses(),
    ],
    profiles: () => [`leaving a profile ${NEEDS_REASON}`],
    'ledger mode': () => [`changing to \`ledger: 'report'\` ${NEEDS_REASON}`],
  }
  const [head, ...rest] = texts[refusal.code]()
  return inertLines([`${name}: ${head}`, ...rest])
}

function lossLines(judgement: FloorsJudgement, metric: string | undefined): string[] {
  const lost = (judgement.comparison?.drift?.lost ?? []).filter((each) => metric === undefined || countsAgainst(each, metric))
  const items = linesOf([...findingParts(judgement.measurement, lost), ...changedFileParts(judgement, metric)])
  return metric === undefined ? items : [moveLine(judgement, metric), ...items]
}

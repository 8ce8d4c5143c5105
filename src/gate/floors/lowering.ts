import type { Entry } from '../../model/floors.js'
import { isAbsent, isRatio } from '../../model/metric.js'
import { own } from '../../model/order.js'
import { type FloorsJudgement, holdsForToolAlone, moveOf, readsOtherFiles } from '../verdict/against-floors.js'

/** Why a floor is broken by the tool's own doing. */
export type ToolsFault = 'same denominator' | 'tool alone' | 'lost metric'

/** For a broken floor. Undefined if something else explains it, so that a reason is enough to lower it. */
export function toolsFault(judgement: FloorsJudgement, id: string, entry: Entry): ToolsFault | undefined {
  if (judgement.needsUpgradeStep) return undefined
  const hasOtherBasis = judgement.blocking.length > 0
  const move = moveOf(judgement, id)
  // A floor that was typed has no counts to take a move from.
  if (!move) return hasOtherBasis ? undefined : 'same denominator'
  const isToolsMove = Object.keys(move.blame).every((cause) => cause === 'tool')
  const readsSameFiles = !hasOtherBasis && !readsOtherFiles(judgement)
  // Listing more that is wrong grows a denominator too, so more must be right. But another version of the reference may
  // see more in the very same files, and there it is enough that no fewer are.
  const moreFound = move.blame.reference === undefined ? 1 : 0
  if ((isToolsMove || readsSameFiles) && coversMore(judgement, id, entry, moreFound)) return undefined
  if (isToolsMove) return hasOtherBasis ? 'tool alone' : 'same denominator'
  return holdsForToolAlone(entry, move) ? undefined : 'tool alone'
}

/** For a metric with a floor that is now absent: the tool had something right there, and nothing else has changed. */
export function hasLostMetric(judgement: FloorsJudgement, id: string, { floor, count }: Entry): boolean {
  const { measurement, blocking, needsUpgradeStep, comparison } = judgement
  if (needsUpgradeStep || comparison?.basis.isToolUnchanged || blocking.length > 0 || readsOtherFiles(judgement)) return false
  return isAbsent(own(measurement.metrics, id)) && (floor === undefined || (count ?? floor) > 0)
}

/** A floor that holds only because an easier corpus makes up for what the tool lost. */
export function isProppedUp(judgement: FloorsJudgement, id: string, entry: Entry): boolean {
  const move = judgement.needsUpgradeStep ? undefined : moveOf(judgement, id)
  return move?.blame.corpus !== undefined && move.blame.tool !== undefined && !holdsForToolAlone(entry, move)
}

// A count of defects has no denominator of its own, so it asks whether the tool gets more right, of more, in any ratio.
function coversMore({ measurement, entries = {} }: FloorsJudgement, id: string, entry: Entry, moreFound: number): boolean {
  const grew = (each: string, { count = 0, of }: Entry, atLeast: number) => {
    const metric = own(measurement.metrics, each)
    return isRatio(metric) && of !== undefined && metric.of > of && metric.count >= count + atLeast
  }
  if (entry.floor !== undefined) return grew(id, entry, moreFound)
  return Object.entries(entries).some(([each, other]) => grew(each, other, 1))
}

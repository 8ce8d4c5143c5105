import { countOf, countsAgainst } from '../model/finding.js'
import type { Entry } from '../model/floors.js'
import { isRatio } from '../model/metric.js'
import { own } from '../model/order.js'
import { type FloorsJudgement, holdsForToolAlone, moveOf, readsOtherFiles } from '../verdict/against-floors.js'
import { holds } from '../verdict/bounds.js'
import { recordedScoring } from '../verdict/recorded-baseline.js'

/** Why a floor is broken by the tool's own doing. */
export type ToolsFault = 'same denominator' | 'tool alone'

/** For a broken floor. Undefined if something else explains it, so that a reason is enough to lower it. */
export function toolsFault(judgement: FloorsJudgement, id: string, entry: Entry): ToolsFault | undefined {
  const hasOtherBasis = judgement.blocking.length > 0
  const move = moveOf(judgement, id)
  // A floor that was typed has no counts to take a move from.
  if (!move) return hasOtherBasis || isBrokenByScoring(judgement, id, entry) ? undefined : 'same denominator'
  const isToolsMove = Object.keys(move.blame).every((cause) => cause === 'tool')
  const readsSameFiles = !hasOtherBasis && !readsOtherFiles(judgement)
  // Listing more that is wrong grows a denominator too, so more must be right. But another version of the reference may
  // see more in the very same files, and there it is enough that no fewer are.
  const moreFound = move.blame.reference === undefined ? 1 : 0
  if ((isToolsMove || readsSameFiles) && coversMore(judgement, id, entry, moreFound)) return undefined
  if (isToolsMove) return hasOtherBasis ? 'tool alone' : 'same denominator'
  return holdsForToolAlone(entry, move) ? undefined : 'tool alone'
}

/** A floor that holds only because an easier corpus makes up for what the tool lost. */
export function isProppedUp(judgement: FloorsJudgement, id: string, entry: Entry): boolean {
  const move = moveOf(judgement, id)
  return move?.blame.corpus !== undefined && move.blame.tool !== undefined && !holdsForToolAlone(entry, move)
}

/** The floor would hold but for findings that only newer scoring produces. */
export function isBrokenByScoring({ stored, set, measurement }: FloorsJudgement, id: string, entry: Entry): boolean {
  const metric = own(measurement.metrics, id)
  if (!set || !metric || !('count' in metric)) return false
  const scoring = recordedScoring(stored, set, measurement.population)
  const newer = countOf(measurement.findings.filter((finding) => countsAgainst(finding, id) && (finding.since ?? 1) > scoring))
  return holds(entry, { ...metric, count: isRatio(metric) ? metric.count + newer : metric.count - newer })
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

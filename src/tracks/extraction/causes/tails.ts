import { type Definition, lastSegment } from '../../../model/definition.js'
import { groupBy, increment } from '../../../model/order.js'
import { isMiss } from '../../rank-traits.js'
import { syntaxOf } from '../score/findings.js'
import type { Judged } from '../score/outcomes.js'
import type { AnsweredFile } from './answered.js'
import type { KindGroup } from './kinds.js'

/** A file, or one owner in it, whose last definitions are all missed. */
export interface Tail {
  file: AnsweredFile
  /** Set for the members of one owner. */
  owner?: string
  found: Judged[]
  misses: Judged[]
}

/** What a cap would explain. Only `full` is evidence: there the tool lists as many as it ever does, and then stops. */
export interface SuspectedCap {
  subject: 'file' | 'owner'
  limit: number
  full: Tail[]
  beyond: Judged[]
}

const SHORTEST_TAIL = 3
// Loose, since a suspicion is only a reason to ask the tool again.
const CHANCE_WORTH_A_QUESTION = 0.01

export function suspectCap(
  files: readonly AnsweredFile[],
  subject: SuspectedCap['subject'],
  members: readonly string[],
): SuspectedCap | undefined {
  const runsOf = (file: AnsweredFile) => (subject === 'file' ? [fileRun(file)] : ownerRuns(file, members))
  const runs = files.filter(({ judged }) => judged.some(isMiss)).flatMap(runsOf)
  const limit = runs.reduce((most, { listed }) => Math.max(most, listed), 0)
  const tails = runs.flatMap(({ judged, listed, ...place }) => {
    const afterLastFound = judged.findLastIndex((each) => !isMiss(each)) + 1
    const misses = judged.slice(listed === limit ? afterLastFound : Math.max(afterLastFound, limit))
    const found = judged.filter((each) => !isMiss(each))
    return found.length > 0 && misses.length > 0 ? { ...place, found, misses, isFull: listed === limit } : []
  })
  const full = tails.filter(({ isFull }) => isFull).sort((a, b) => b.misses.length - a.misses.length)
  if (limit < 2 || full.flatMap(({ misses }) => misses).length < SHORTEST_TAIL) return undefined
  // No cap, if a file with no miss has more.
  if (files.some((file) => file.answer.length > limit && runsOf(file).some(({ listed }) => listed > limit))) return undefined
  return { subject, limit, full, beyond: tails.flatMap(({ misses }) => misses) }
}

/** The listings that a cap on this tail would count. */
export function listedIn(answer: readonly Definition[], { owner }: Pick<Tail, 'owner'>): number {
  return owner === undefined ? answer.length : answer.filter((listing) => lastSegment(listing.owner) === owner).length
}

function fileRun(file: AnsweredFile) {
  return { file, judged: file.judged, listed: file.answer.length }
}

function ownerRuns(file: AnsweredFile, members: readonly string[]) {
  const owned = file.judged.filter(({ definition }) => members.includes(definition.kind) && definition.owner)
  const listed = new Map<string, number>()
  for (const { owner } of file.answer) increment(listed, lastSegment(owner))
  return Array.from(
    groupBy(owned, ({ definition }) => lastSegment(definition.owner)),
    ([owner, judged]) => ({ file, owner, judged, listed: listed.get(owner) ?? 0 }),
  )
}

/** The files that end in more misses than chance or the reference's tags account for, longest first. */
export function suspectCutOffs(
  files: readonly AnsweredFile[],
  kinds: readonly KindGroup[],
  explained: ReadonlySet<Judged>,
  members: readonly string[],
): Tail[] {
  const tails = files.flatMap((file): Tail[] => {
    if (!file.judged.some(isMiss)) return []
    const judged = file.judged.filter((each) => !explained.has(each))
    const start = judged.findLastIndex(({ outcome }) => outcome !== 'missed') + 1
    const misses = judged.slice(start)
    // Without lines, the order is not the file's.
    const isTail = start > 0 && misses.length >= SHORTEST_TAIL && misses.every(({ definition }) => definition.line)
    return isTail ? [{ file, found: judged.slice(0, start), misses }] : []
  })
  if (tails.length === 0) return []
  const inTails = new Set(tails.flatMap(({ misses }) => misses))
  const chanceOf = missChance(kinds, (each) => !isMiss(each) || (!inTails.has(each) && !explained.has(each)), members)
  return tails
    .filter(({ misses }) => misses.reduce((product, each) => product * chanceOf(each), 1) < CHANCE_WORTH_A_QUESTION)
    .sort((a, b) => b.misses.length - a.misses.length)
}

/** How likely a definition is to be missed, by the worst rate that its kind or one of its tags has among the others. */
function missChance(
  kinds: readonly KindGroup[],
  isOther: (judged: Judged) => boolean,
  members: readonly string[],
): (judged: Judged) => number {
  const rates = new Map<readonly Judged[], number>()
  const rateOf = (holders: readonly Judged[] = []) => {
    if (!rates.has(holders)) {
      const others = holders.filter(isOther)
      // A trait that is seen nowhere else has the rate 1: it may be the whole cause.
      rates.set(holders, (others.filter(isMiss).length + 1) / (others.length + 1))
    }
    return rates.get(holders) ?? 1
  }
  return ({ definition }) => {
    const group = kinds.find(({ kind }) => kind === definition.kind)
    return Math.max(rateOf(group?.all), ...syntaxOf(definition, members).map((tag) => rateOf(group?.byTag.get(tag))))
  }
}

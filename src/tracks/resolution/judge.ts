import { lastSegment } from '../../model/definition.js'
import { own } from '../../model/order.js'
import { CANDIDATE_SIZE, REFERENCE_HEAD, type Site, type ToolAnswers } from './tool-answers.js'

export interface Candidate {
  site: Site
  score: number
  rank: number
  provenance: string
  role: string
}

/** In the order in which they are tried. */
export const ERROR_CLASSES = ['class against constructor', 'tie', 'below top', 'same name', 'other name'] as const

export type ErrorClass = (typeof ERROR_CLASSES)[number]

export interface Judgement {
  isInTopRank: boolean
  isTopUnique: boolean
  /** Why the first candidate is wrong, if it is. */
  error: ErrorClass | undefined
  /** Why no candidate is right, if none is. */
  miss: ErrorClass | undefined
}

/** The candidates of the records that start at `starts`: best first, and each target once. */
export function rankCandidates(
  { sites, labels, meta }: ToolAnswers,
  references: readonly number[],
  starts: readonly number[],
): Candidate[] {
  const candidates: Candidate[] = []
  for (const start of starts) {
    const role = labels[references[start + 2] as number] as string
    for (let left = references[start + 3] as number, at = start + REFERENCE_HEAD; left > 0; left--, at += CANDIDATE_SIZE) {
      const provenance = labels[references[at + 2] as number] as string
      const rank = own(meta.provenanceRank, provenance) ?? 0
      candidates.push({
        site: sites[references[at] as number] as Site,
        score: references[at + 1] as number,
        rank,
        provenance,
        role,
      })
    }
  }
  if (candidates.length === 1) return candidates
  // The sort is stable, so the tool's own order breaks ties. Most tools have sorted already.
  if (candidates.some((each, at) => at > 0 && byRank(candidates[at - 1] as Candidate, each) > 0)) candidates.sort(byRank)
  const seen = new Set<Site>()
  return candidates.filter(({ site }) => !seen.has(site) && seen.add(site))
}

function byRank(a: Candidate, b: Candidate): number {
  return a.score === b.score ? b.rank - a.rank : b.score - a.score
}

/** Compares ranked candidates with the definitions that the compiler accepts. Neither list is empty. */
export function judge(candidates: readonly Candidate[], expected: readonly Site[], nameOf: (site: Site) => string): Judgement {
  const top = candidates[0] as Candidate
  const isTop = (other: Candidate | undefined) => other?.score === top.score && other.rank === top.rank
  const right = candidates.find(({ site }) => expected.includes(site))
  const isInTopRank = isTop(right)
  const isTopUnique = !isTop(candidates[1])
  if (right === top) return { isInTopRank, isTopUnique, error: undefined, miss: undefined }
  const classOf = (some: readonly Candidate[]): ErrorClass => {
    const any = (test: (a: Site, b: Site) => boolean) => some.some(({ site }) => expected.some((other) => test(site, other)))
    if (any((a, b) => constructs(a, b) || constructs(b, a))) return 'class against constructor'
    if (right) return isInTopRank ? 'tie' : 'below top'
    return any((a, b) => nameOf(a) === nameOf(b)) ? 'same name' : 'other name'
  }
  return { isInTopRank, isTopUnique, error: classOf([top]), miss: right ? undefined : classOf(candidates) }
}

function constructs(member: Site, type: Site): boolean {
  return (
    member.name === 'constructor' && type.kind === 'class' && member.path === type.path && lastSegment(member.owner) === type.name
  )
}

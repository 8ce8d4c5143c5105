import { claim } from '../../refs/ref.js'
import type { Item } from '../tally.js'

/** What the compiler says of one listed edge. A match names the true edges that it finds. */
export type Judgement<TrueEdge> =
  | { is: 'matched'; finds: TrueEdge[] }
  | { is: 'neutral' }
  | { is: 'unjudged' | 'contradicted'; why: string; line?: number | undefined }

export const NEUTRAL = { is: 'neutral' } as const

/** A listed edge, with a judgement for each pair of ends that it may mean. */
export interface Listed<TrueEdge> {
  file: string
  name: string
  line: number | undefined
  /** An end may be something that the compiler does not list, so it cannot be contradicted. */
  doubtful?: boolean
  /** A match is the same object wherever the same two ends are meant. */
  judgements: Judgement<TrueEdge>[]
}

export type Described = Omit<Item, 'what'>

export interface Judged<TrueEdge> {
  found: Set<TrueEdge>
  matched: number
  contradicted: Described[]
  unjudged: Described[]
}

/** An edge that may mean several gets the benefit of the doubt, but is matched as only one. A repeat counts once. */
export function settle<TrueEdge>(edges: readonly Listed<TrueEdge>[]): Judged<TrueEdge> {
  const matches: { finds: TrueEdge[] }[][] = []
  const wrong = { contradicted: new Map<string, Described>(), unjudged: new Map<string, Described>() }
  for (const { judgements, doubtful, file, name, line } of edges) {
    const matching = judgements.filter((judgement) => judgement.is === 'matched')
    if (matching.length > 0) matches.push(matching)
    if (matching.length > 0 || judgements.some(({ is }) => is === 'neutral')) continue
    const mildest = judgements.find(({ is }) => is === 'unjudged') ?? judgements[0]
    if (!mildest || !('why' in mildest)) continue
    const inDoubt = doubtful && mildest.is === 'contradicted'
    const detail = inDoubt ? 'no function or type of that name is at the line given' : mildest.why
    const at = mildest.line ?? line
    const items = wrong[inDoubt ? 'unjudged' : mildest.is]
    items.set(`${file}\t${name}`, { file, name, ...(at && { line: at }), detail })
  }
  const claimed = claim(matches)
  return {
    found: new Set([...claimed].flatMap(({ finds }) => finds)),
    matched: claimed.size,
    contradicted: [...wrong.contradicted.values()],
    unjudged: [...wrong.unjudged.values()],
  }
}

/** Returns a function that judges every pair of the ends that an edge may mean, and each pair only once. */
export function pairJudge<Node, TrueEdge>(judge: (from: Node, to: Node) => Judgement<TrueEdge>) {
  const known = new Map<Node, Map<Node, Judgement<TrueEdge>>>()
  const judgeOnce = (from: Node, to: Node) => {
    const row = known.get(from) ?? new Map<Node, Judgement<TrueEdge>>()
    const judgement = row.get(to) ?? judge(from, to)
    known.set(from, row.set(to, judgement))
    return judgement
  }
  return (froms: readonly Node[], tos: readonly Node[]) => froms.flatMap((from) => tos.map((to) => judgeOnce(from, to)))
}

import { claim } from '../../refs/ref.js'
import type { Item } from '../tally.js'

/** Why an edge counts on neither side, as the report's table words it. */
export const NEUTRAL = {
  outside: 'an end is outside the selected files',
  value: 'it calls a variable, a field or a macro',
  implicit: 'it is used with no written call',
  above: 'the bound method overrides or implements it',
  below: 'it leads from a method to its override',
  enclosed: 'the call is made by a function inside the caller',
  local: 'it is a callback or local function of the caller',
  baseConstructor: 'it is the constructor of a base',
  file: 'it ends at a file that the caller uses',
  visible: 'the file needs no import',
  dependency: 'the file uses it with no import',
  reexport: 'the import passes through a re-export',
  ancestor: 'it is an indirect or implicit base',
  noType: 'an end is no named type',
  omitted: 'the reference does not tell such edges',
} as const

/** What the compiler says of one listed edge. */
export type Judgement<TrueEdge> = Match<TrueEdge> | Unmatched

export interface Match<TrueEdge> {
  is: 'matched'
  finds: TrueEdge[]
  /** What the same edge finds if it is listed again. */
  again?: Match<TrueEdge>[]
}

export interface Unmatched {
  is: (typeof MILDEST_FIRST)[number]
  why: string
  line?: number | undefined
}

const MILDEST_FIRST = ['neutral', 'unjudged', 'contradicted'] as const

export const neutral = (why: keyof typeof NEUTRAL): Unmatched => ({ is: 'neutral', why: NEUTRAL[why] })
export const unjudged = (why: string, line?: number): Unmatched => ({ is: 'unjudged', why, line })
export const contradicted = (why: string, line?: number): Unmatched => ({ is: 'contradicted', why, line })

/** A listed edge, with a judgement for each pair of ends that it may mean. There is at least one. */
export interface Listed<TrueEdge> {
  file: string
  name: string
  line: number | undefined
  /** A match is the same object wherever the same two ends are meant. */
  judgements: Judgement<TrueEdge>[]
}

export type Described = Omit<Item, 'what'>

/** Each listed edge is matched, contradicted, unjudged, neutral or a repeat. */
export interface Judged<TrueEdge> {
  found: Set<TrueEdge>
  matched: number
  contradicted: Described[]
  unjudged: Described[]
  neutral: Described[]
  /** The edges that say no more than another does. */
  repeats: number
}

/** An edge that may mean several gets the benefit of the doubt, but is matched as only one. */
export function settle<TrueEdge>(edges: readonly Listed<TrueEdge>[]): Judged<TrueEdge> {
  const matches: Match<TrueEdge>[][] = []
  const unmatched = { neutral: new Map<string, Described>(), unjudged: new Map(), contradicted: new Map() }
  let repeats = 0
  for (const { judgements, file, name, line } of edges) {
    const matching = judgements.filter((judgement) => judgement.is === 'matched')
    if (matching.length > 0) {
      matches.push([...matching, ...matching.flatMap(({ again = [] }) => again)])
      continue
    }
    const [mildest] = MILDEST_FIRST.flatMap((verdict) => judgements.filter((each): each is Unmatched => each.is === verdict))
    if (!mildest) throw new Error(`${name} in ${file} was not judged`)
    const items: Map<string, Described> = unmatched[mildest.is]
    const key = `${file}\t${name}`
    const at = mildest.line ?? line
    if (items.has(key)) repeats += 1
    else items.set(key, { file, name, ...(at && { line: at }), detail: mildest.why })
  }
  const claimed = claim(matches)
  return {
    found: new Set([...claimed].flatMap(({ finds }) => finds)),
    matched: claimed.size,
    contradicted: [...unmatched.contradicted.values()],
    unjudged: [...unmatched.unjudged.values()],
    neutral: [...unmatched.neutral.values()],
    repeats: repeats + matches.length - claimed.size,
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

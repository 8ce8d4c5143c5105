import type { EndRef } from '../../refs/ref.js'
import type { End } from '../truth/ends.js'
import { type Entity, edgeName } from '../truth/entities.js'
import type { TrueCall } from '../truth/true-calls.js'
import type { Truth } from '../truth/truth.js'
import { judgePair } from './pair.js'
import { contradicted, type Judged, type Judgement, type Listed, pairJudge, settle, unjudged } from './settle.js'
import { judgeUndeclared, judgeUndeclaredCallee } from './strangers.js'

export interface Edge {
  from: End
  to: End
}

export interface JudgedCalls {
  edges: Edge[]
  /** A self-edge is judged apart from the other edges, so that a false one is one defect and not two. */
  loops: Judged<TrueCall>
  others: Judged<TrueCall>
}

/** Judges listed calls, whose paths are in the corpus's spelling. */
export function judgeCalls(listed: readonly { from: EndRef; to: EndRef }[], truth: Truth): JudgedCalls {
  const edges = listed.map(({ from, to }) => ({ from: truth.identifyCaller(from), to: truth.identify(to) }))
  const judgePairs = pairJudge((from: Entity, to: Entity) => judgePair(from, to, truth))
  const judgementsOf = ({ from, to }: Edge): Judgement<TrueCall>[] => {
    if (from.candidates.length === 0) return [judgeUndeclared(from, truth)]
    if (to.candidates.length === 0)
      return from.candidates.map((caller) =>
        refined(judgeUndeclaredCallee(caller, to, truth), { from, to: { ...to, unlisted: undefined } }),
      )
    return judgePairs(from.candidates, to.candidates).map((judgement) => refined(judgement, { from, to }))
  }
  const loops: Listed<TrueCall>[] = []
  const others: Listed<TrueCall>[] = []
  for (const edge of edges) {
    const judgements = judgementsOf(edge)
    const isLoop = meansLoop(edge, judgements)
    const [from, to] = [placed(edge.from), placed(edge.to)]
    const group = isLoop ? loops : others
    group.push({
      file: from.file,
      name: isLoop ? from.label : edgeName(from, to),
      line: from.line,
      judgements: judgements.filter((each) => each.is !== 'matched' || findsRecursion(each) === isLoop),
    })
  }
  return { edges, loops: settle(loops), others: settle(others) }
}

/** Where findings show an end: at its definition, if it has one. */
export function placed({ candidates: [first], label, file, line }: End): {
  label: string
  file: string
  line: number | undefined
} {
  return { label, file: first?.file ?? file, line: first?.kind === 'file' ? undefined : (first?.line ?? line) }
}

// What the lines of the two refs add to the verdict on their entities.
function refined(judgement: Judgement<TrueCall>, { from, to }: Edge): Judgement<TrueCall> {
  if (judgement.is === 'contradicted' && from.unlisted === 'unread')
    return unjudged('the compiler passes over this code', from.line)
  if (judgement.is === 'contradicted' && to.unlisted) return unjudged(`something else of that name is at line ${to.line}`)
  if (judgement.is !== 'matched') return judgement
  const [overloadCall] = judgement.finds.filter((call) => call.from === call.to && call.sort === 'local-calls')
  const pinned = new Set([...from.declarations, ...to.declarations].map(({ id }) => id))
  const isOneOverload = from.line !== undefined && to.line !== undefined && pinned.size === 1
  return overloadCall && isOneOverload ? contradicted('it calls another overload, not itself', overloadCall.site.line) : judgement
}

function findsRecursion(judgement: Judgement<TrueCall>): boolean {
  return judgement.is === 'matched' && judgement.finds.some(({ sort }) => sort === 'recursion')
}

// With no line, `load` to `load` may well mean a true call from one of that name to another.
function meansLoop({ from, to }: Edge, judgements: readonly Judgement<TrueCall>[]): boolean {
  const matches = judgements.filter(({ is }) => is === 'matched')
  if (matches.length > 0) return matches.every(findsRecursion)
  const { candidates } = from
  return (
    candidates.length > 0 &&
    candidates.length === to.candidates.length &&
    candidates.every((each) => to.candidates.includes(each))
  )
}

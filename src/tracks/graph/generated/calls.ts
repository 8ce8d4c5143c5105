import type { TrueCall, TrueDefinition } from '../../../corpus/generated/codebase.js'
import { groupBy } from '../../../model/order.js'
import { edgeName, type Identified } from '../../refs/generated.js'
import { claim } from '../../refs/ref.js'
import { isConstructor } from './definitions.js'

export interface Edge {
  from: Identified
  to: Identified
}

export interface JudgedCalls {
  found: Set<TrueCall>
  invented: Edge[]
  falseLoops: Edge[]
  ambiguous: number
}

/** A loop is judged apart from the other edges, so that a false one is one defect and not two. */
export function judgeCalls(edges: readonly Edge[], truth: readonly TrueCall[]): JudgedCalls {
  const callsTo = groupBy(truth, ({ to }) => to)
  const matched: TrueCall[][] = []
  const invented = new Map<string, Edge>()
  const falseLoops = new Map<string, Edge>()
  let ambiguous = 0
  for (const edge of edges) {
    const { from, to } = edge
    if (isConstructor(to)) continue
    const incoming = to.candidates.flatMap((candidate) => callsTo.get(candidate) ?? [])
    const between = incoming.filter((call) => from.candidates.includes(call.from))
    const loop = isLoop(edge)
    const meant = between.filter((call) => (call.from === call.to) === loop)
    const key = `${from.file}\t${edgeName(from, to)}`
    if (between.length > 0 && from.candidates.length * to.candidates.length > 1) ambiguous += 1
    if (meant.length > 0) matched.push(meant)
    // With no line, `load` to `load` may well mean the true call from one of that name to another.
    else if (loop && (between.length === 0 || from.line !== undefined)) falseLoops.set(key, edge)
    else if (!loop && !incoming.some((call) => isInside(call.from, from.candidates))) invented.set(key, edge)
  }
  return { found: claim(matched), invented: [...invented.values()], falseLoops: [...falseLoops.values()], ambiguous }
}

function isLoop({ from, to }: Edge): boolean {
  if (from.candidates.length === 1 && to.candidates.length === 1) return from.candidates[0] === to.candidates[0]
  return (
    from.file === to.file && from.name === to.name && from.line === to.line && from.candidates.length === to.candidates.length
  )
}

// Whether a call in a nested function, or in a method, is also a call of what encloses it is a matter of taste.
function isInside({ parent }: TrueDefinition, outer: readonly TrueDefinition[]): boolean {
  return parent !== undefined && (outer.includes(parent) || isInside(parent, outer))
}

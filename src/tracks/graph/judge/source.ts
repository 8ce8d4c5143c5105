import type { EndRef } from '../../refs/ref.js'
import type { TrueCall } from '../truth/true-calls.js'
import type { Truth } from '../truth/truth.js'
import { type Edge, judgeCalls } from './calls.js'
import { judgeImports } from './imports.js'
import { judgeInherits } from './inherits.js'

/** A tool's edges, with paths in the corpus's spelling. */
export interface Edges {
  calls?: readonly { from: EndRef; to: EndRef }[] | undefined
  imports?: readonly { from: string; to: string }[] | undefined
  inherits?: readonly { from: EndRef; to: EndRef }[] | undefined
}

export type JudgedSource = ReturnType<typeof judgeSource>

/** Judges all of a tool's edges in one source. Each part's `all` is what the tool should have found. */
export function judgeSource(edges: Edges, truth: Truth) {
  const { edges: identified, others, loops } = judgeCalls(edges.calls ?? [], truth)
  const inOtherBranch = callsToOtherBranches(identified, truth)
  const counted = truth.calls.filter((call) => others.found.has(call) || !inOtherBranch.has(call))
  return {
    calls: { ...others, all: counted.filter(({ sort }) => sort !== 'recursion') },
    loops: { ...loops, all: truth.calls.filter(({ sort }) => sort === 'recursion') },
    imports: judgeImports(edges.imports ?? [], truth),
    inherits: judgeInherits(edges.inherits ?? [], truth),
    /** The ends of each listed call. */
    edges: identified,
  }
}

// A function may be defined once in each branch of an `#if`. A tool that points to the inactive one has not missed the call.
function callsToOtherBranches(edges: readonly Edge[], truth: Truth): Set<TrueCall> {
  const toUnread = edges.filter(({ to }) => to.candidates.length === 0 && truth.unreadMention(to.file, to.name))
  const sites = toUnread.flatMap(({ from, to }) => from.candidates.flatMap(truth.sitesIn).filter(({ name }) => name === to.name))
  return new Set(sites.flatMap((site) => truth.callAt(site) ?? []))
}

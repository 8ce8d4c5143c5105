import type { Ref } from '../../refs/ref.js'
import { type Edge, judgeCalls } from './calls.js'
import type { Identifier } from './identify.js'
import { judgeImports } from './imports.js'
import { judgeInherits } from './inherits.js'
import type { TrueCall, Truth } from './truth.js'

/** A tool's edges, with paths in the corpus's spelling. */
export interface Edges {
  calls?: readonly { from: Ref; to: Ref }[] | undefined
  imports?: readonly { from: string; to: string }[] | undefined
  inherits?: readonly { from: Ref; to: Ref }[] | undefined
}

export type JudgedSource = ReturnType<typeof judgeSource>

/** Judges all of a tool's edges in one source. */
export function judgeSource(edges: Edges, truth: Truth, { identify, identifyCaller }: Identifier) {
  const inCorpus = ({ from }: { from: Ref }) => truth.files.has(from.file)
  const calls = (edges.calls ?? []).filter(inCorpus).map(({ from, to }) => ({ from: identifyCaller(from), to: identify(to) }))
  const inherits = (edges.inherits ?? []).filter(inCorpus).map(({ from, to }) => ({ from: identify(from), to: identify(to) }))
  const { others, loops } = judgeCalls(calls, truth)
  const inOtherBranch = callsToOtherBranches(calls, truth)
  const counted = truth.calls.filter((call) => others.found.has(call) || !inOtherBranch.has(call))
  return {
    calls: { ...others, all: counted.filter(({ from, to }) => from !== to) },
    loops: { ...loops, all: truth.calls.filter(({ from, to }) => from === to) },
    imports: judgeImports(edges.imports ?? [], truth),
    inherits: judgeInherits(inherits, truth),
    /** The caller of each listed call that starts in the corpus. */
    callers: calls.map(({ from }) => from),
  }
}

// A function may be defined once in each branch of an `#if`. A tool that points to the inactive one has not missed the call.
function callsToOtherBranches(edges: readonly Edge[], truth: Truth): Set<TrueCall> {
  const toUnread = edges.filter(({ to }) => to.candidates.length === 0 && truth.unreadMention(to.file, to.name))
  const calls = toUnread.flatMap(({ from, to }) =>
    from.candidates.flatMap((caller) => {
      const sites = truth.sitesIn(caller).filter(({ name }) => name === to.name)
      return sites.flatMap((site) => truth.callBetween(caller, truth.entities.byId(site.to)) ?? [])
    }),
  )
  return new Set(calls)
}

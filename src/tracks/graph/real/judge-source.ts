import type { Ref } from '../../refs/ref.js'
import { judgeCalls } from './calls.js'
import type { Identifier } from './identify.js'
import { judgeImports } from './imports.js'
import { judgeInherits } from './inherits.js'
import type { Truth } from './truth.js'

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
  return {
    calls: { ...others, all: truth.calls.filter(({ from, to }) => from !== to) },
    loops: { ...loops, all: truth.calls.filter(({ from, to }) => from === to) },
    imports: judgeImports(edges.imports ?? [], truth),
    inherits: judgeInherits(inherits, truth),
    /** The caller of each listed call that starts in the corpus. */
    callers: calls.map(({ from }) => from),
  }
}

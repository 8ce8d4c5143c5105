import type { Id } from '../../../references/graph/contract.js'
import { type Entity, edgeName } from './entities.js'
import type { End } from './identify.js'
import { type Judged, type Judgement, type Listed, NEUTRAL, pairJudge, settle } from './judged.js'
import { isScored, type Site, type TrueCall, type Truth } from './truth.js'

export interface Edge {
  from: End
  to: End
}

/** A loop is judged apart from the other edges, so that a false one is one defect and not two. */
export function judgeCalls(edges: readonly Edge[], truth: Truth): { others: Judged<TrueCall>; loops: Judged<TrueCall> } {
  const judgePairs = pairJudge((from: Entity, to: Entity) => judgeCall(from, to, truth))
  const loops: Listed<TrueCall>[] = []
  const others: Listed<TrueCall>[] = []
  for (const { from, to } of edges) {
    const [caller] = from.candidates
    if (!caller || !truth.files.has(to.file)) continue
    const judgements = to.candidates.length > 0 ? judgePairs(from.candidates, to.candidates) : judgeUnknownCallee(from, to, truth)
    const isLoop = meansLoop(from, to, judgements)
    const listed = {
      file: caller.file,
      name: isLoop ? from.label : edgeName({ ...from, file: caller.file }, { ...to, file: to.candidates[0]?.file ?? to.file }),
      line: caller.line,
      doubtful: from.doubtful || to.doubtful,
      judgements: judgements.filter((each) => each.is !== 'matched' || findsLoop(each) === isLoop),
    }
    if (isLoop) loops.push(listed)
    else others.push(listed)
  }
  return { others: settle(others), loops: settle(loops) }
}

function findsLoop(judgement: Judgement<TrueCall>): boolean {
  return judgement.is === 'matched' && judgement.finds.some(({ from, to }) => from === to)
}

// With no line, `load` to `load` may well mean a true call from one of that name to another.
function meansLoop(from: End, to: End, judgements: readonly Judgement<TrueCall>[]): boolean {
  const matches = judgements.filter(({ is }) => is === 'matched')
  if (matches.length > 0) return matches.every(findsLoop)
  return from.candidates.length === to.candidates.length && from.candidates.every((each) => to.candidates.includes(each))
}

// The callee is a variable, a field, a macro or nothing at all. The compiler lists none of these.
function judgeUnknownCallee(from: End, to: End, truth: Truth): Judgement<TrueCall>[] {
  return from.candidates.map((caller) => {
    const callsValue = truth.sitesIn(caller).some((site) => site.name === to.name && !truth.entities.byId(site.to))
    if (!isScored(caller) || callsValue) return NEUTRAL
    return { is: 'unjudged', why: `${to.file} declares no function of that name` }
  })
}

function judgeCall(from: Entity, to: Entity, truth: Truth): Judgement<TrueCall> {
  if (!isScored(from) || to.kind !== 'function') return NEUTRAL
  const { entities } = truth
  const sites = truth.sitesIn(from)
  const overridden = entities.overridden(to)
  // A method that calls the interface that it implements is most often a wrapper, and no recursion.
  const throughInterface = from === to ? [] : sites.filter((site) => overridden.has(site.to) && entities.isAbstract(site.to))
  const finds = [to, ...throughInterface.map((site) => entities.byId(site.to))].flatMap(
    (callee) => truth.callBetween(from, callee) ?? [],
  )
  if (finds.length > 0) return { is: 'matched', finds }
  const callsOverload = sites.some((site) => entities.byId(site.to) === to)
  const isOverride = from !== to && from.declarations.some(({ id }) => overridden.has(id))
  // A local function counts only as an implementation, such as the method of an anonymous class.
  if (to.within || callsOverload || isOverride) return NEUTRAL
  // Overloads are one callee, so to override one of them is to override them all.
  const overloads = [...overridden].flatMap((id) => entities.byId(id)?.declarations ?? [])
  const ids = new Set([...overridden, ...[...to.declarations, ...overloads].map(({ id }) => id)])
  return doubt(from, to, ids, truth) ?? contradiction(sites, to, truth)
}

// `ids` are those by which a call or a use can reach the callee.
function doubt(from: Entity, to: Entity, ids: Set<Id>, truth: Truth): Judgement<TrueCall> | undefined {
  const { name, declarations } = to
  const unjudged = (why: string, line?: number) => ({ is: 'unjudged', why, line }) as const
  const isValue = truth.values.names.has(name) || [...ids].some((id) => truth.values.ids.has(id))
  const callsValue = ({ to, orValue }: Site) => to === 'dynamic' || orValue
  const isOpen = (site: Site) => site.to === 'unresolved' || callsValue(site)
  // In an override, a call on `this` or on a type that binds to what it overrides is `super.m()`, which runs nothing else.
  const above = truth.entities.overridden(from)
  const isSuper = ({ to, shape }: Site) => above.has(to) && (shape === 'this' || shape === 'qualified')
  const sites = truth.sitesIn(from).filter((site) => !(from === to && isSuper(site)))
  const virtual = sites.find((site) => ids.has(site.to) && !isSuper(site))
  if (virtual) return unjudged('it calls a method that this one overrides', virtual.line)
  const named = sites.find((site) => (isOpen(site) && site.name === name) || site.candidates?.some((id) => ids.has(id)))
  if (named) return unjudged('the compiler cannot tell what this call runs', named.line)
  if (truth.usesIn(from).some((use) => ids.has(use.to) || (use.to === 'unresolved' && use.name === name)))
    return unjudged('it uses the function without a written call')
  if (declarations.some(({ implicit }) => implicit)) return unjudged('the language can run it without a written call')
  const indirect = sites.find((site) => (isOpen(site) && site.name === undefined) || (callsValue(site) && isValue))
  if (indirect) return unjudged('it calls a value, which could be this function', indirect.line)
  for (const { file, line, endLine } of from.declarations) {
    const mention = truth.unreadMention(file, name, line + 1, endLine)
    if (mention) return unjudged('the compiler passes over this code', file === from.file ? mention : undefined)
  }
  return undefined
}

function contradiction(sites: readonly Site[], { name }: Entity, { entities }: Truth): Judgement<TrueCall> {
  const namesake = sites.find((site) => site.name === name)
  if (!namesake) return { is: 'contradicted', why: 'it has no call of that name' }
  const bound = entities.byId(namesake.to)
  const target = bound ? `${bound.label} in ${bound.file}` : 'something outside the corpus'
  return { is: 'contradicted', why: `the compiler binds this call to ${target}`, line: namesake.line }
}

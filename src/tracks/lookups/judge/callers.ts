import { placed } from '../../graph/judge/calls.js'
import { judgePair } from '../../graph/judge/pair.js'
import { contradicted, type Judged, type Judgement, pairJudge, settle, unjudged } from '../../graph/judge/settle.js'
import { judgeUndeclared } from '../../graph/judge/strangers.js'
import { type Entity, edgeName } from '../../graph/truth/entities.js'
import type { TrueCall } from '../../graph/truth/true-calls.js'
import type { EndRef } from '../../refs/ref.js'
import type { Plan } from '../plan/plan.js'
import type { CallersRequest } from '../plan/request.js'
import { isCounted, isItself } from '../reach.js'

/** One answer to `callers` or `impact`. */
export interface JudgedCallers extends Judged<Entity> {
  /** Each true caller, with its calls towards the target. */
  all: Map<Entity, [TrueCall, ...TrueCall[]]>
}

const NEITHER: Judgement<Entity> = { is: 'neutral', why: 'it is the function itself, or only names it' }

/** Paths must be in the corpus's spelling. */
export function judgeCallers({ target, depth }: CallersRequest, listed: readonly EndRef[], plan: Plan): JudgedCallers {
  const { truth, reach } = plan
  const all = reach.into(target, depth)
  const links = new Set([...all.values()].flat())
  const judge = pairJudge((from: Entity): Judgement<Entity> => {
    const judgement = depth === 1 ? asCaller(from, target, plan) : asDependant(from, target, { depth, links }, plan)
    if (judgement.is !== 'contradicted') return judgement
    if (importsOneOf(from, [target, ...all.keys()], plan)) return NEITHER
    const namesake = plan.namesakesOf(target).find((other) => reachesNamesake(from, other, depth, plan))
    return namesake ? { ...judgement, why: `${OF_A_NAMESAKE}: it reaches ${namesake.label} in ${namesake.file}` } : judgement
  })
  const edges = listed.map(truth.identifyCaller).map((end) => {
    const from = placed(end)
    const judgements = end.candidates.length > 0 ? judge(end.candidates, [target]) : [judgeUndeclared(end, truth)]
    return { file: from.file, name: edgeName(from, target), line: from.line, judgements }
  })
  return { ...settle(edges), all }
}

export const OF_A_NAMESAKE = 'one of the callers of a namesake'

// A call through an interface that the target implements is a match, and finds no caller that is asked for.
function asCaller(from: Entity, target: Entity, { truth }: Plan): Judgement<Entity> {
  const judgement = judgePair(from, target, truth)
  if (judgement.is !== 'matched') return judgement
  const calls = judgement.finds.filter(isCounted)
  return calls.length > 0 ? { is: 'matched', finds: calls.filter(({ to }) => to === target).map((call) => call.from) } : NEITHER
}

function asDependant(
  from: Entity,
  target: Entity,
  { depth, links }: { depth: number; links: Set<TrueCall> },
  plan: Plan,
): Judgement<Entity> {
  const { truth, possible } = plan
  if (isItself(from, target)) return NEITHER
  const finds = callsOf(from, plan).filter((call) => links.has(call))
  // A file or a class stands for the variables in it, unless it makes such a call itself.
  const own = finds.filter((call) => isItself(call.from, from))
  if (finds.length > 0) return { is: 'matched', finds: (own.length > 0 ? own : finds).map((call) => call.from) }
  if (possible.mayReach(from, target, depth)) return unjudged('a call that the compiler cannot bind may lead there')
  const direct = judgePair(from, target, truth)
  const line = direct.is === 'matched' ? undefined : direct.line
  const isFurther = plan.reach.from(from).has(target)
  return contradicted(
    isFurther ? `it is more than ${depth} calls away` : `no ${depth} calls lead from it to ${target.label}`,
    line,
  )
}

/** To import a function is to name it. */
function importsOneOf({ kind, file }: Entity, named: readonly Entity[], { truth }: Plan): boolean {
  const imports = kind === 'file' ? (truth.files.get(file)?.imports ?? []) : []
  const files = new Set(
    imports.flatMap(({ to, also = [] }) => (typeof to === 'object' && 'file' in to ? [to.file, ...also] : also)),
  )
  return named.some((each) => files.has(each.file) && truth.hasWord(file, each.name))
}

function reachesNamesake(from: Entity, namesake: Entity, depth: number, plan: Plan): boolean {
  const calls = callsOf(from, plan)
  if (calls.some(({ to }) => to === namesake)) return true
  const reaching = depth > 1 && calls.length > 0 ? plan.reach.into(namesake, depth) : undefined
  return calls.some((call) => reaching?.has(call.from))
}

function callsOf(from: Entity, { truth }: Plan): TrueCall[] {
  const holders = [from, ...truth.entities.constructorsOf(from), ...(from.of ? [from.of] : [])]
  return holders.flatMap(truth.sitesIn).flatMap((site) => truth.callAt(site) ?? [])
}

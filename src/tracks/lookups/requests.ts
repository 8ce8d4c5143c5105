import type { Codebase, TrueDefinition } from '../../corpus/generated/codebase.js'
import { seeded } from '../../corpus/generated/random.js'
import { groupBy } from '../../model/order.js'

export const LOOKUPS = ['locate', 'resolve', 'path'] as const

export type Lookup = (typeof LOOKUPS)[number]

export type Request =
  | { lookup: 'locate'; sort: 'query'; target: TrueDefinition }
  | { lookup: 'resolve'; sort: 'defined name' | 'undefined name'; name: string; file: string; targets: TrueDefinition[] }
  | { lookup: 'path'; sort: 'connected pair' | 'reversed pair' | 'disconnected pair'; from: TrueDefinition; to: TrueDefinition }

/** A request and its controls. It is passed only if all are answered rightly, so neither "always yes" nor "always no" scores. */
export type Trial = Request[]

export type Plan = Record<Lookup, Trial[]>

/** Every trial, or `sample` of each lookup, spread evenly over the languages. A trial is the same in both. */
export function planRequests(codebase: Codebase, seed: number, sample = Number.POSITIVE_INFINITY): Plan {
  const callees = groupBy(codebase.calls, ({ from }) => from)
  const reach = (start: TrueDefinition) => {
    const reached = new Set([start])
    for (const each of reached) for (const { to } of callees.get(each) ?? []) reached.add(to)
    return reached
  }
  const callables = codebase.definitions.filter(({ role }) => role === 'callable')
  const plans = [...groupBy(callables, ({ language }) => language)].map(([language, definitions]): Plan => {
    const names = [...groupBy(definitions, ({ name }) => name)]
    // Only a name that means one thing can be asked of a tool that takes names.
    const unique = names.flatMap(([, targets]) => (targets.length === 1 ? targets : []))
    const { shuffled } = seeded(seed, language)
    const ghosts = codebase.ghosts.filter(({ file }) => file.startsWith(`${language}/`))
    return {
      locate: shuffled(unique).map((target) => [{ lookup: 'locate', sort: 'query', target }]),
      resolve: shuffled(names).map(([name, targets], index) => resolveTrial(name, targets, ghosts[index])),
      path: pathTrials(shuffled(unique), reach, seed),
    }
  })
  const spread = (lookup: Lookup) =>
    plans
      .flatMap((plan) => plan[lookup].map((trial, rank) => ({ trial, rank })))
      .sort((a, b) => a.rank - b.rank)
      .slice(0, sample)
      .map(({ trial }) => trial)
  return { locate: spread('locate'), resolve: spread('resolve'), path: spread('path') }
}

// The control is a name that only comments and strings hold or, once those are used, the real name without its first letter.
function resolveTrial(name: string, targets: TrueDefinition[], ghost: Codebase['ghosts'][number] | undefined): Trial {
  const file = targets[0]?.file ?? ''
  return [
    { lookup: 'resolve', sort: 'defined name', name, file, targets },
    { lookup: 'resolve', sort: 'undefined name', ...(ghost ?? { name: name.slice(1), file }), targets: [] },
  ]
}

// One trial for each callable that leads anywhere.
function pathTrials(callables: TrueDefinition[], reach: (start: TrueDefinition) => Set<TrueDefinition>, seed: number): Trial[] {
  const reached = new Map(callables.map((each) => [each, reach(each)]))
  const leads = (from: TrueDefinition, to: TrueDefinition) => reached.get(from)?.has(to)
  const project = ({ file }: TrueDefinition) => file.split('/', 2).join('/')
  const projects = groupBy(callables, project)
  return callables.flatMap((from): Trial[] => {
    const others = projects.get(project(from))?.filter((other) => !leads(other, from)) ?? []
    const { below } = seeded(seed, from.name)
    const pick = (some: TrueDefinition[]) => (some.length > 0 ? some[below(some.length)] : undefined)
    const to = pick(others.filter((other) => leads(from, other)))
    // Whether making an instance leads to all of its methods is debatable.
    const instantiates = [...(reached.get(from) ?? [])].some(({ method }) => method)
    const stranger = pick(others.filter((other) => !leads(from, other) && !(instantiates && other.method)))
    if (!to || !stranger) return []
    return [
      [
        { lookup: 'path', sort: 'connected pair', from, to },
        { lookup: 'path', sort: 'reversed pair', from: to, to: from },
        { lookup: 'path', sort: 'disconnected pair', from, to: stranger },
      ],
    ]
  })
}

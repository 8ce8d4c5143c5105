import { groupBy, sortedBy } from '../../../model/order.js'
import { digest } from '../../../system/files/hash.js'
import type { Entity } from '../../graph/truth/entities.js'
import type { Lookup } from '../contract.js'
import { type PossibleCalls, possibleCalls } from '../possible-calls.js'
import { type Reach, reachIn } from '../reach.js'
import { isNamed, type Subjects } from '../subjects.js'
import { fanInOf } from './fan-in.js'
import { inTurns } from './in-turns.js'
import { pathTrials } from './paths.js'
import type { Trial } from './request.js'
import { resolveTrials } from './resolves.js'

/** One source, ready to be asked about. */
export interface Plan extends Subjects {
  reach: Reach
  possible: PossibleCalls
  /** Everything else that has its name. */
  namesakesOf(entity: Entity): Entity[]
  /** Each lookup is planned when a tool first offers it. */
  trialsOf(lookup: Lookup): Trial[]
}

/** Trials of each lookup for one source, outside the `full` profile. */
const SAMPLE: Record<Lookup, number> = { locate: 60, resolve: 60, path: 60, callers: 200, impact: 200 }

const IMPACT_DEPTH = 3

/** With `sampled`, the start of the whole plan, so that a trial is the same in both. */
export function planFor(subjects: Subjects, seed: number, sampled: boolean): Plan {
  const { truth, functions, projectOf } = subjects
  const reach = reachIn(truth)
  const possible = possibleCalls(truth, reach)
  const named = groupBy(truth.entities.all, ({ name }) => name)
  const namesakesOf = (entity: Entity) => named.get(entity.name)?.filter((other) => other !== entity && other.of !== entity) ?? []
  // By a hash of each, so that one function more or less does not draw other ones.
  const shuffled = (some: readonly Entity[], salt = '') => sortedBy(some, ({ file, label }) => digest([seed, salt, file, label]))
  // Only a name that means one thing can be asked of a tool that takes names.
  const unique = functions.filter((each) => namesakesOf(each).length === 0)

  function* callers(lookup: 'callers' | 'impact', depth: number): Iterable<Trial> {
    // The impact of a type is also its members and what refers to it, which is no question about calls.
    const types =
      lookup === 'impact'
        ? []
        : truth.entities.all.filter((each) => each.kind === 'type' && isNamed(each) && reach.into(each, 1).size > 0)
    const stratum = (each: Entity) => `${projectOf(each)} ${fanInOf(reach.into(each, 1).size)} ${namesakesOf(each).length > 0}`
    for (const target of inTurns(shuffled([...functions, ...types]), stratum)) yield [{ lookup, target, depth }]
  }

  const planners: Record<Lookup, () => Iterable<Trial>> = {
    locate: () => inTurns(shuffled(unique), projectOf).map((target) => [{ lookup: 'locate', sort: 'query', target }]),
    resolve: () => resolveTrials(shuffled(functions), subjects),
    path: () => pathTrials(inTurns(shuffled(unique), projectOf), { reach, possible, projectOf }, seed),
    callers: () => callers('callers', 1),
    impact: () => callers('impact', IMPACT_DEPTH),
  }
  const planned = new Map<Lookup, Trial[]>()
  const trialsOf = (lookup: Lookup) => {
    const trials = planned.get(lookup) ?? take(planners[lookup](), sampled ? SAMPLE[lookup] : Number.POSITIVE_INFINITY)
    planned.set(lookup, trials)
    return trials
  }
  return { ...subjects, reach, possible, namesakesOf, trialsOf }
}

function take<Item>(items: Iterable<Item>, most: number): Item[] {
  const taken: Item[] = []
  for (const item of items) if (taken.push(item) >= most) break
  return taken
}

import type { FloorSet, Floors } from '../../model/floors.js'
import { own } from '../../model/order.js'
import { ledgerSection, type Recorded } from '../../model/stored.js'
import { populationsIn } from './gaps.js'

/** From a population that is gone to the new one that takes over its floors and ledger. */
export type Successors = Map<string, string>

export interface Turnover {
  /** They have floors, and the suite no longer has them. */
  gone: string[]
  /** The suite has them, and they have no floors. */
  added: string[]
}

export function turnoverOf(floors: Floors, declared: readonly string[]): Turnover {
  const floored = populationsIn(floors.sets)
  return { gone: floored.filter((name) => !declared.includes(name)), added: declared.filter((name) => !floored.includes(name)) }
}

/** Where one population went and one came, the names alone say which replaces which. */
export function evidentSuccessors({ gone: [old, ...otherGone], added: [name, ...otherAdded] }: Turnover): Successors {
  const isEvident = old !== undefined && name !== undefined && otherGone.length + otherAdded.length === 0
  return new Map(isEvident ? [[old, name]] : [])
}

/** Pairs what is gone with what was added, one to one, the nearest first. Two with no distance are never paired. */
export function nearestSuccessors(
  { gone, added }: Turnover,
  distance: (old: string, name: string) => number | undefined,
): Successors {
  const pairs = gone.flatMap((old) =>
    added.flatMap((name) => {
      const apart = distance(old, name)
      return apart === undefined ? [] : { old, name, apart }
    }),
  )
  const successors: Successors = new Map()
  for (const { old, name } of pairs.sort((a, b) => a.apart - b.apart)) {
    if (!successors.has(old) && ![...successors.values()].includes(name)) successors.set(old, name)
  }
  return successors
}

/** The floors and ledger as if each successor had recorded them. */
export function carriedOver<Each extends Recorded>(recorded: Each, successors: Successors): Each {
  if (successors.size === 0) return recorded
  const renamed = <Value>(byPopulation: Record<string, Value>) =>
    Object.fromEntries(Object.entries(byPopulation).map(([name, value]) => [successors.get(name) ?? name, value]))
  const ledger = new Map(recorded.ledger)
  const sets = recorded.floors.sets.map((set): FloorSet => {
    for (const [old, name] of successors) {
      const known = own(set.populations, old) && recorded.ledger.get(ledgerSection(set, old))
      if (!known) continue
      ledger.delete(ledgerSection(set, old))
      ledger.set(ledgerSection(set, name), known)
    }
    const { scoring, answers, populations } = set
    return {
      ...set,
      scoring: scoring && renamed(scoring),
      answers: answers && renamed(answers),
      populations: renamed(populations),
    }
  })
  return { ...recorded, floors: { ...recorded.floors, sets }, ledger }
}

/** What a run holds the declared populations to. */
export function withEvidentSuccessor<Each extends Recorded>(recorded: Each, declared: readonly string[]): Each {
  return carriedOver(recorded, evidentSuccessors(turnoverOf(recorded.floors, declared)))
}

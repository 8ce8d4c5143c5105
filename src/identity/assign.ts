import { groupBy } from '../model/order.js'

export interface Option<Target> {
  target: Target
  cost: number
}

/** The targets that cost an item the same. Items that were given one list of options share these. */
interface Tier<Target> {
  cost: number
  targets: Target[]
  /** Those before it are taken. A target that is taken stays so, though it may change hands. */
  firstFree: number
  /** No chain of swaps from here ends at a free target. */
  isFull: boolean
}

interface Bid<Target> {
  item: number
  tier: Tier<Target>
}

/** A bid that would move, to leave `vacates` to the step before. */
interface Step<Target> {
  bid: Bid<Target>
  vacates?: { target: Target; to: Step<Target> }
}

/**
 * Gives each item at most one of its options, and each target to at most one item. It makes as many of the cheapest
 * pairs as it can, then as many of the next cheapest, and so on. To make room, an item moves only to a target that costs
 * it the same. Ties go to the earlier item and option. Give equal items the same array, and their work is done once.
 */
export function assign<Target>(options: readonly (readonly Option<Target>[])[]): (Target | undefined)[] {
  // Most often, no two items want one target and none has a choice.
  const firsts = options.map((list) => list[0]?.target)
  const wanted = firsts.filter((target) => target !== undefined)
  if (options.every(({ length }) => length <= 1) && new Set(wanted).size === wanted.length) return firsts

  const tiersByList = new Map([...new Set(options)].map((list) => [list, tiersOf(list)]))
  const bids = options.flatMap((list, item) => tiersByList.get(list)?.map((tier) => ({ item, tier })) ?? [])
  const given: (Target | undefined)[] = options.map(() => undefined)
  const holders = new Map<Target, Bid<Target>>()
  for (const bid of bids.sort((a, b) => a.tier.cost - b.tier.cost)) {
    if (given[bid.item] !== undefined) continue
    for (let move = wayIn(bid, holders); move; move = move.to.vacates) {
      holders.set(move.target, move.to.bid)
      given[move.to.bid.item] = move.target
    }
  }
  return given
}

function tiersOf<Target>(list: readonly Option<Target>[]): Tier<Target>[] {
  return Array.from(
    groupBy(list, ({ cost }) => cost),
    ([cost, group]) => ({ cost, targets: group.map(({ target }) => target), firstFree: 0, isFull: false }),
  )
}

/** The last move of the shortest chain of swaps that gives the bid a target. */
function wayIn<Target>(bid: Bid<Target>, holders: Map<Target, Bid<Target>>): Step<Target>['vacates'] {
  const steps: Step<Target>[] = bid.tier.isFull ? [] : [{ bid }]
  const seen = new Set([bid.tier])
  for (const step of steps) {
    const { tier } = step.bid
    while (holders.has(tier.targets[tier.firstFree] as Target)) tier.firstFree += 1
    const free = tier.targets[tier.firstFree]
    if (free !== undefined) return { target: free, to: step }
    for (const target of tier.targets) {
      const holder = holders.get(target)
      if (!holder || holder.tier.isFull || seen.has(holder.tier)) continue
      seen.add(holder.tier)
      steps.push({ bid: holder, vacates: { target, to: step } })
    }
  }
  for (const tier of seen) tier.isFull = true
  return undefined
}

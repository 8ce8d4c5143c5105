import { groupBy, remembering } from '../model/order.js'

/** The options that cost an item the same. Items that were given one list of options share these. */
interface Tier<Option> {
  cost: number
  options: Option[]
  /** The targets of those before it are taken. A target that is taken stays so, though it may change hands. */
  firstFree: number
  /** No chain of swaps from here ends at a free target. */
  isFull: boolean
}

/** An item's bid for one of a tier. If it would move, `makesRoom` is the move that takes what it has now. */
type Bid<Option> = { item: number; tier: Tier<Option>; makesRoom?: Move<Option> }
type Move<Option> = { bid: Bid<Option>; option: Option }

/**
 * Gives each item at most one of its options, and each target to at most one item. It makes as many of the cheapest
 * pairs as it can, then as many of the next cheapest, and so on. To make room, an item moves only to an option that costs
 * it the same. Ties go to the earlier item and option.
 * An item's options come in lists, and it moves only within one. Give equal items the same list, and their work is done once.
 */
export function assign<Option>(
  items: readonly (readonly (readonly Option[])[])[],
  targetOf: (option: Option) => unknown = (option) => option,
  costOf: (option: Option) => number = () => 0,
): (Option | undefined)[] {
  const tiersOf = remembering((list: readonly Option[]) =>
    Array.from(groupBy(list, costOf), ([cost, options]) => ({ cost, options, firstFree: 0, isFull: false })),
  )
  const bids = items.flatMap((lists, item) => lists.flatMap(tiersOf).map((tier) => ({ item, tier })))
  const given: (Option | undefined)[] = items.map(() => undefined)
  const holders = new Map<unknown, Bid<Option>>()
  for (const bid of bids.sort((a, b) => a.tier.cost - b.tier.cost)) {
    if (given[bid.item] !== undefined) continue
    for (let move = wayIn(bid, (option) => holders.get(targetOf(option))); move; move = move.bid.makesRoom) {
      holders.set(targetOf(move.option), move.bid)
      given[move.bid.item] = move.option
    }
  }
  return given
}

/** The last move of the shortest chain of swaps that gives the bid a target. */
function wayIn<Option>(first: Bid<Option>, holderOf: (option: Option) => Bid<Option> | undefined): Move<Option> | undefined {
  const bids = first.tier.isFull ? [] : [first]
  const seen = new Set([first.tier])
  for (const bid of bids) {
    const { tier } = bid
    for (; tier.firstFree < tier.options.length; tier.firstFree++) {
      const option = tier.options[tier.firstFree] as Option
      if (!holderOf(option)) return { bid, option }
    }
    for (const option of tier.options) {
      const holder = holderOf(option)
      if (!holder || holder.tier.isFull || seen.has(holder.tier)) continue
      seen.add(holder.tier)
      bids.push({ ...holder, makesRoom: { bid, option } })
    }
  }
  for (const tier of seen) tier.isFull = true
  return undefined
}

import { groupBy } from '../../../model/order.js'

/** The first of each group, then the second of each, and so on. */
export function inTurns<Item>(items: readonly Item[], groupOf: (item: Item) => string): Item[] {
  return [...groupBy(items, groupOf).values()]
    .flatMap((group) => group.map((item, turn) => ({ item, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ item }) => item)
}

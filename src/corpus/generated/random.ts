import { digest } from '../../system/files/hash.js'

export interface Random {
  /** A whole number from 0 to `limit - 1`. */
  below(limit: number): number
  shuffled<Item>(items: readonly Item[]): Item[]
}

/** Mulberry32, started from a hash of `key`. It uses only integer arithmetic, so every machine draws the same numbers. */
export function seeded(...key: (string | number)[]): Random {
  let state = Number.parseInt(digest(key, 8), 16)
  const below = (limit: number) => {
    state = (state + 0x6d2b79f5) | 0
    let mixed = Math.imul(state ^ (state >>> 15), state | 1)
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61)
    return ((mixed ^ (mixed >>> 14)) >>> 0) % limit
  }
  return {
    below,
    shuffled(items) {
      const rest = [...items]
      return items.flatMap(() => rest.splice(below(rest.length), 1))
    },
  }
}

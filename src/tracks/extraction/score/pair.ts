import { assign } from '../../../identity/assign.js'
import type { Claim } from './claims.js'
import type { Entry, File, Pair } from './entries.js'
import { costOf, pairOf } from './fit.js'
import { searchIn } from './options.js'

/** A listing, and the definitions that it may be about. */
export interface Suit {
  claim: Claim
  options: Pair[][]
  /** The definition that it would find, had another listing not found it. */
  repeats?: Entry | undefined
}

/** Pairs listings and definitions one to one, at the least cost, and sets each entry's `pair`. Returns the listings left. */
export function pairUp(claims: readonly Claim[], file: File): Suit[] {
  const { namesakes, nearMisses } = searchIn(file)
  const suits = claims.map((claim) => ({ claim, options: namesakes(claim) }))
  const left = settle(suits, file).map(({ claim, options }) => {
    const repeats = options.find((pairs) => pairs.some(isRepeat))?.find(isRepeat)?.entry
    return { claim, options: repeats && claim.line ? [] : nearMisses(claim), repeats }
  })
  return settle(left, file)
}

function isRepeat({ outcome, owner, place }: Pair): boolean {
  return outcome === 'found' && owner !== 'wrong' && place !== 'elsewhere'
}

function settle(suits: readonly Suit[], file: File): Suit[] {
  // Most often, a listing has one option and no other wants it.
  const isContested = ({ options }: Suit) =>
    options.length > 1 || options[0]?.some(({ entry }, index) => index > 0 || entry.suitors > 1)
  const contested = suits.filter(isContested).map(({ options }) => options)
  const given = assign(contested, ({ entry }) => entry, costOf).values()
  return suits.filter((suit) => {
    const pair = isContested(suit) ? given.next().value : suit.options[0]?.[0]
    // An option may have been worked out for another listing that says the same.
    if (pair) pair.entry.pair ??= pair.claim === suit.claim ? pair : pairOf(suit.claim, pair.entry, file)
    return pair?.entry.pair?.claim !== suit.claim
  })
}

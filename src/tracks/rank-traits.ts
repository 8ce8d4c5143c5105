import type { Cause } from '../model/measurement.js'

/** A definition or an edge. Any outcome but `found` is a miss. */
interface Scored {
  outcome: string
}

/** What some items have in common. */
export interface Trait<Item> extends Pick<Cause, 'type' | 'subject' | 'limit'> {
  holders: Item[]
  /** It is one of very many that were tried, so chance makes some of them look guilty. */
  isGuess?: boolean
}

export interface Ranked<Item> {
  trait: Trait<Item>
  cause: Cause
  /** The misses that it accounts for. */
  misses: Item[]
}

interface Share {
  missed: number
  of: number
}

const CAUSES_FOR_EACH_KIND = 6
const CHANCE_OF_A_FALSE_TRAIT = 0.01
const CHANCE_OF_A_FALSE_GUESS = 0.001
const STRIKING_MISS_RATE = 0.1

export function isMiss({ outcome }: Scored): boolean {
  return outcome !== 'found'
}

/**
 * Ranks the traits of one metric's items by how well they part the misses from the rest. Each is judged on what
 * those above it leave unexplained, so the gains do not overlap. Of two that do equally well, the earlier wins.
 */
export function rankTraits<Item extends Scored>(
  metric: string,
  items: readonly Item[],
  traits: readonly Trait<Item>[],
): Ranked<Item>[] {
  const left = new Set(items)
  const all = { missed: items.filter(isMiss).length, of: items.length }
  let candidates = traits.flatMap((trait) => {
    const misses = trait.holders.filter((each) => isMiss(each) && left.has(each))
    return misses.length > 0 ? { trait, misses } : []
  })
  const ranked: Ranked<Item>[] = []
  while (ranked.length < CAUSES_FOR_EACH_KIND) {
    const [best] = candidates
      .map(({ trait, misses }) => {
        const group = { missed: misses.length, of: trait.holders.reduce((sum, each) => sum + Number(left.has(each)), 0) }
        return { trait, misses, group, gain: gainOf(trait, group, all, candidates.length), fit: fitOf(trait, group, all) }
      })
      .filter(({ gain }) => gain >= 0.5)
      .sort((a, b) => b.fit - a.fit)
    if (!best) break
    const { type, subject, limit } = best.trait
    const cause = { metric, type, subject, ...(limit !== undefined && { limit }), ...best.group, gain: Math.round(best.gain) }
    ranked.push({ trait: best.trait, cause, misses: best.misses })
    for (const each of best.trait.holders) left.delete(each)
    all.missed -= best.group.missed
    all.of -= best.group.of
    candidates = candidates
      .map(({ trait, misses }) => ({ trait, misses: misses.filter((each) => left.has(each)) }))
      .filter(({ misses }) => misses.length > 0)
  }
  return ranked
}

/** The misses that a group has beyond the rate of the rest, or none unless it stands out from them. */
function gainOf({ type, isGuess }: Trait<Scored>, group: Share, all: Share, tried: number): number {
  // A near miss or a short list is seen outright, and all of them are its doing.
  if (type === 'near miss' || type === 'short list') return group.missed
  if (group.missed < 2 || group.of === all.of) return 0
  const rate = group.missed / group.of
  const otherRate = (all.missed - group.missed) / (all.of - group.of)
  if (rate < 2 * otherRate) return 0
  // Chernoff's bound on the chance of so good a fit.
  const chance = Math.exp(-likelihoodGain(group, all))
  if (isGuess && chance * tried > CHANCE_OF_A_FALSE_GUESS) return 0
  // A common trait holds a few stray misses by its size alone.
  if (rate < STRIKING_MISS_RATE && chance > CHANCE_OF_A_FALSE_TRAIT) return 0
  return group.missed - group.of * otherRate
}

// What was seen or tried on the tool comes before what only goes with the misses, however closely.
function fitOf({ type }: Trait<Scored>, group: Share, all: Share): number {
  return likelihoodGain(group, all) + (type === 'syntax' ? 0 : all.of)
}

/** How much likelier the outcomes are with one miss rate for the group and another for the rest, as a logarithm. */
function likelihoodGain(group: Share, all: Share): number {
  const rest = { missed: all.missed - group.missed, of: all.of - group.of }
  return logLikelihood(group) + logLikelihood(rest) - logLikelihood(all)
}

function logLikelihood({ missed, of }: Share): number {
  const term = (count: number) => (count === 0 ? 0 : count * Math.log(count / of))
  return term(missed) + term(of - missed)
}

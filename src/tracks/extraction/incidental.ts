import type { ReferenceDefinition } from '../../model/definition.js'
import { groupBy } from '../../model/order.js'
import { candidates } from './candidates.js'
import type { Claim } from './claims.js'
import { type Entry, findingPair, type Pair } from './entries.js'
import { inHeader } from './positions.js'
import { hasKind, isExact } from './rounds.js'
import type { Scoring } from './rules.js'

interface Paired {
  pairs: Pair[]
  byName: Map<string, Entry[]>
}

/**
 * Lets a listing that is paired with one definition find another, which nothing else has found. That earns it no more precision.
 * `asGiven` are the claims that the exact rounds left, before they were respelled.
 */
export function findIncidentally(entries: Entry[], { pairs, byName }: Paired, asGiven: Claim[], { rules }: Scoring): void {
  const missed = entries.filter((entry) => entry.status === 'counted' && !entry.pair?.finds)
  if (missed.length === 0) return
  const typedefs = pairs.filter(({ finds, entry }) => finds && entry.definition.kind === 'type')
  const byEnd = groupBy(typedefs, ({ entry }) => entry.definition.endLine)
  for (const entry of missed) {
    const other = byEnd.get(entry.definition.endLine)?.find((pair) => isItsTypedef(pair, entry)) ?? heldFunction(entry, byName)
    if (other) entry.pair = { claim: other.claim, entry, finds: true }
  }

  // A definition's own kind, name and owner always find it, even in a listing that stands at a namesake.
  for (const claim of asGiven.filter(({ line, repeats }) => line !== undefined && !repeats)) {
    const namesakes = byName.get(claim.name) ?? []
    const exact =
      rules.match === 'name'
        ? namesakes.filter((entry) => hasKind(claim, entry))
        : candidates(namesakes, claim, 'owner').filter((entry) => isExact(claim, entry))
    const entry = exact.find(({ status }) => status === 'counted')
    if (entry && !exact.some(findingPair)) entry.pair = { claim, entry, finds: true, standsElsewhere: true }
  }
}

/** `typedef struct point { … } Point`, listed as the struct `Point`. */
function isItsTypedef({ claim, entry: { definition: typedef } }: Pair, { definition: { kind, line } }: Entry): boolean {
  return claim.kinds[0] === kind && typedef.tags?.includes(kind) === true && inHeader(line, typedef)
}

/** `A.prototype.run = function start() { … }` has two names, and a tool may list either or both. */
function heldFunction({ name, definition }: Entry, byName: Map<string, Entry[]>): Pair | undefined {
  if (definition.also !== 'assigned' && !definition.aliases) return undefined
  const namesakes = [name, ...(definition.aliases ?? [])].flatMap((each) => byName.get(each) ?? [])
  const isHeld = ({ debatable, line }: ReferenceDefinition) =>
    debatable && (line === definition.line || line === definition.valueLine)
  return namesakes.find((each) => each.pair?.finds && each.status !== 'other' && isHeld(each.definition))?.pair
}

import { type Fit, NAMES, nameFit, OWNERS, ownerFit, PLACES, placeFit } from '../../../identity/fit.js'
import { nearMiss } from '../../../identity/near-miss.js'
import type { Scoring } from '../rules.js'
import type { Claim } from './claims.js'
import { type Entry, type File, KINDS, type Pair } from './entries.js'
import { isCallable, otherKindsOf, plainWord, TYPES, VALUE_KINDS } from './kind-words.js'
import { hasRightParameters } from './parameters.js'
import { hasRightVisibility } from './visibility.js'

/** Undefined where the listing is about something else. */
export function pairOf(claim: Claim, entry: Entry, file: File): Pair | undefined {
  const place = placeFit(claim.line, entry.definition, file.text.codeFrom)
  const name = nameFit(claim.mention, entry)
  const stated = ownerFit(claim.mention, entry)
  const owner = stated === 'wrong' && mayOwn(claim, entry, isNear(place), file) ? 'unsaid' : stated
  const kind = kindFit(claim, entry, place, stated, file.scoring)
  const pair: Pair = { claim, entry, place, name, owner, kind, outcome: 'found' }
  pair.outcome = outcomeOf(pair, file.scoring)
  return isAbout(pair, file) ? pair : undefined
}

/** Lower is better. What can be missed comes before what cannot, and the main metrics before the others. */
export function costOf({ claim, place, name, owner, kind, entry, outcome }: Pair): number {
  const ranks = [
    Number(outcome !== 'found'),
    isNear(place) ? PLACES.indexOf(place) : 2 + Number(owner !== 'right'),
    PLACES.indexOf(place),
    Number(entry.standing !== 'held'),
    NAMES.indexOf(name),
    KINDS.indexOf(kind),
    OWNERS.indexOf(owner),
    Number(owner === 'right' && entry.owners[0].join() !== claim.mention.owners[0]?.join()),
    entry.sides.length,
    // Where no line tells one overload from another, its signature does.
    Number(place !== 'header' && hasRightParameters(claim.listing, entry.definition) === false),
    Number(place !== 'header' && hasRightVisibility(claim.listing, entry.definition) === false),
  ]
  return ranks.reduce((cost, rank) => 4 * cost + rank)
}

export function isNear(place: Fit['place']): boolean {
  return place === 'header' || place === 'lead'
}

function outcomeOf({ entry, place, name, owner, kind }: Pair, { rules }: Scoring): Pair['outcome'] {
  if (kind === 'wrong') return 'wrong kind'
  const isPlaced = owner === 'right' || (owner === 'unsaid' && (!entry.needsOwner || isNear(place)))
  if (!isPlaced && rules.match === 'owner') return 'wrong owner'
  return name === 'near' ? 'near-miss name' : 'found'
}

// The less alike two things are, the more else must agree.
function isAbout({ claim, entry, place, name, outcome }: Pair, { text }: File): boolean {
  if (entry.standing === 'debatable') return outcome === 'found' && place !== 'elsewhere'
  // Code that the reference passed over may find its twin, but is no mistake about it.
  if (outcome !== 'found' && place === 'elsewhere' && text.unreadAt(claim.line)) return false
  if (name === 'near') return outcome === 'near-miss name' && nearMiss(entry.keys[0], claim.mention.key) !== undefined
  if (name === 'token') return outcome !== 'wrong kind' && place !== 'elsewhere'
  if (outcome !== 'wrong kind' || isNear(place)) return true
  // What has another kind and stands elsewhere only shares the name.
  return entry.sides.length === 0 && place === 'unsaid'
}

/** An owner that is not the reference's can still be true: a package, a variable, or a module further out. */
function mayOwn({ mention }: Claim, entry: Entry, isAtIt: boolean, { byKey, text, scoring }: File): boolean {
  const { kinds, members } = scoring.language
  const { kind, line = 0, tags } = entry.definition
  const [chain] = entry.owners
  const isMember = members.includes(kind)
  if (entry.standing === 'debatable' || (!isMember && chain.length === 0)) return true
  if (!isAtIt) return false
  const said = mention.owners[0]?.at(-1) ?? ''
  if (entry.hasLooseOwner) {
    const above = byKey.get(said)?.filter(({ definition }) => (definition.line ?? 0) <= line) ?? []
    const ended = above.reduce((last, { definition }) => Math.max(last, definition.endLine ?? line), 0)
    // A definition that has ended owns nothing more, unless it is named again. An extension names its receiver in its header.
    if (ended >= line || text.has(said, tags?.includes('extension') ? entry.first : ended + 1, line)) return true
  }
  if (!chain.slice(0, -1).includes(said)) return !isMember && said === entry.keys[0]
  // Where modules own methods themselves, the one around is as wrong as any type.
  const hasFreeFunctions = kinds.includes('function') && !members.includes('function')
  return !isMember || (hasFreeFunctions && !byKey.get(said)?.some(({ definition }) => TYPES.includes(definition.kind)))
}

function kindFit(claim: Claim, entry: Entry, place: Fit['place'], owner: Fit['owner'], scoring: Scoring): Pair['kind'] {
  const { kinds, listing, mention } = claim
  const { kind } = entry.definition
  if (!listing.kind) return 'covers'
  if (kinds.includes(kind)) return kinds[0] === kind ? 'exact' : 'covers'
  if (isCallable(kind) && kinds.some(isCallable)) {
    // A method is a function that has an owner, or stands in one. A method of a namespace is a function.
    const isOwned = mention.owners.length > 0
    if (entry.hasLooseOwner || (kind === 'method' ? isOwned || isNear(place) : isOwned && owner === 'right')) return 'covers'
  }
  if (entry.standing === 'debatable' && !VALUE_KINDS.includes(kind)) return 'other'
  // A variable of that name in another place is another thing.
  const isApart = place === 'elsewhere' || (place === 'unsaid' && owner === 'wrong')
  if (isApart && (VALUE_KINDS.includes(kind) || kinds.some((each) => VALUE_KINDS.includes(each)))) return 'wrong'
  const words = [...kinds, plainWord(listing.kind)]
  return otherKindsOf(entry.definition, scoring.language).some((each) => words.includes(each)) ? 'other' : 'wrong'
}

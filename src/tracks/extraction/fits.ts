import { lastSegment } from '../../model/definition.js'
import { respell, respellOwner } from '../../tools/spelling/respell.js'
import type { Claim } from './claims.js'
import type { Entry } from './entries.js'
import { isCallable, plainWord } from './kind-words.js'
import { foldName, type Scoring } from './rules.js'

const ACCESSORS = ['getter', 'setter', 'accessor', 'property']

/** Puts a claim in the reference's spelling. A name or an owner that the file has as it is given stays. */
export function respellClaim(claim: Claim, byName: Map<string, Entry[]>, { language }: Scoring): void {
  const { name, owner } = claim.listing
  const namesakes = byName.get(claim.name)
  if (namesakes?.some((entry) => entry.owner === claim.owner)) return
  const spelled = namesakes
    ? { name, owner: owner && respellOwner(language.language, owner) }
    : respell(language.language, name, owner)
  claim.name = foldName(spelled.name, language.fold)
  claim.owner = foldName(lastSegment(spelled.owner), language.fold)
}

/** The claim's word is the definition's kind, a synonym of it, or coarser. */
export function coversKind(claim: Claim, { definition }: Entry, { language }: Scoring): boolean {
  if (claim.kinds.includes(definition.kind)) return true
  if (!isCallable(definition.kind)) return false
  if (plainWord(claim.listing.kind ?? '') === 'property') return ACCESSORS.some((tag) => definition.tags?.includes(tag))
  if (!claim.kinds.some(isCallable)) return false
  // A function of `Shape` is a method, and a method of a namespace is a function.
  const isHeldByOwner = claim.owner !== '' && claim.owner === foldName(lastSegment(definition.owner), language.fold)
  return isHeldByOwner || definition.also === 'assigned'
}

export function hasOwner(claim: Claim, { owner, definition, status }: Entry): boolean {
  return owner === undefined || owner === claim.owner || definition.also === 'assigned' || status === 'other'
}

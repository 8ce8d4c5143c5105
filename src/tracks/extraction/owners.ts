import { lastSegment, ownerSegments } from '../../model/definition.js'
import type { Claim } from './claims.js'
import type { Entry } from './entries.js'
import { TYPES } from './kind-words.js'
import { inHeader } from './positions.js'
import { foldName, type Scoring } from './rules.js'

/** How an owner ends where the tool has no name for it: `<anonymous>`, `(unnamed struct)`, `__anon1f`, `AnonymousClass5e1f03a2`. */
const NAMELESS = /(^|[.:$])(<[^<>]*\w[^<>]*>|\((anonymous|unnamed)\b[^()]*\)|__anon\w+|[Aa]nonymous([A-Z][a-z]+)?[\da-f]{6,})$/

/** Rereads an owner that is true of a member, though it is not the one that the reference gives, or that claims nothing. */
export function resolveOwner(claim: Claim, byName: Map<string, Entry[]>, scoring: Scoring): void {
  const namesakes = byName.get(claim.name) ?? []
  if (claim.owner === '' || namesakes.some(({ owner, pair }) => owner === claim.owner && !pair)) return
  const there = namesakes.find(({ definition }) => inHeader(claim.line, definition))
  const aliased = (there ? [there] : namesakes).find(({ definition }) => definition.ownerAliases?.includes(claim.owner))
  const isUnderIt = ({ definition }: Entry) => foldName(lastSegment(definition.owner), scoring.language.fold) === claim.owner
  if (aliased?.owner) claim.owner = aliased.owner
  else if (there && isFunctionOfModule(claim, there, byName, scoring)) claim.owner = ''
  else if (isUnsaid(claim) && !(there ? [there] : namesakes).some(isUnderIt)) claim.owner = ''
}

function isUnsaid({ listing }: Claim): boolean {
  return listing.ownerInferred === true || NAMELESS.test(listing.owner ?? '')
}

// A method that is listed as a function of the module or namespace around its type lacks an owner, as it would outside one.
function isFunctionOfModule(
  claim: Claim,
  { definition, owner }: Entry,
  byName: Map<string, Entry[]>,
  { language }: Scoring,
): boolean {
  if (definition.kind !== 'method' || claim.kinds[0] !== 'function' || owner === claim.owner) return false
  const isAround = ownerSegments(definition.owner).some((each) => foldName(each, language.fold) === claim.owner)
  return isAround && !byName.get(claim.owner)?.some((each) => TYPES.includes(each.definition.kind))
}

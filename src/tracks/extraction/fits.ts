import { lastSegment, type ReferenceDefinition } from '../../model/definition.js'
import { own } from '../../model/order.js'
import { respell, respellOwner } from '../../tools/spelling/respell.js'
import type { Claim } from './claims.js'
import type { Entry } from './entries.js'
import { isCallable, plainWord } from './kind-words.js'
import { inHeader } from './positions.js'
import { foldName, type Scoring } from './rules.js'

/** By the tag of a definition, the words that tools have for it besides its kind. */
const ALSO_CALLED: Record<string, readonly string[]> = {
  accessor: ['property'],
  getter: ['property'],
  setter: ['property'],
  // What JavaScript had for a class before it had the word.
  'constructor function': ['class'],
  'object literal': ['class', 'object'],
  // `typedef struct { … } Point`.
  struct: ['struct'],
  union: ['union', 'struct'],
  enum: ['enum'],
}

/** What tools call something that has no name. No reference lists it, and the tool claims no name for it. */
export const PLACEHOLDER = /^_$|^<[^<>]*\w[^<>]*>$|^\((anonymous|unnamed)\b|^companion object$|\) callback$/

/** Puts a claim in the reference's spelling. A name or an owner that the file has as it is given stays. */
export function respellClaim(claim: Claim, byName: Map<string, Entry[]>, { language }: Scoring): void {
  const { name, owner } = claim.listing
  // `parse() callback` is no spelling of `parse`.
  if (PLACEHOLDER.test(name)) return
  const namesakes = byName.get(claim.name)
  if (namesakes?.some((entry) => entry.owner === claim.owner)) return
  const spelled = namesakes
    ? { name, owner: owner && respellOwner(language.language, owner) }
    : respell(language.language, name, owner)
  claim.name = foldName(spelled.name, language.fold)
  claim.owner = foldName(lastSegment(spelled.owner), language.fold)
}

/** The claim's word is the definition's kind, a synonym of it, or coarser. */
export function coversKind(claim: Claim, entry: Entry, { language }: Scoring): boolean {
  const { definition } = entry
  if (claim.kinds.includes(definition.kind) || namesHolder(claim, entry)) return true
  if (definition.tags?.some((tag) => own(ALSO_CALLED, tag)?.includes(plainWord(claim.listing.kind ?? '')))) return true
  // The language server protocol has no kind for an alias, and clangd gives a member of an enum the kind of its owner.
  if (definition.kind === 'type' && claim.listing.kind === 'variable') return inHeader(claim.line, definition)
  if (definition.kind === 'enum-member' && claim.listing.kind === 'enum') return inHeader(claim.line, definition)
  if (!isCallable(definition.kind) || !claim.kinds.some(isCallable)) return false
  if (belongsAnywhere(definition)) return true
  // A method is a function, so one that is listed where it stands lacks only its owner.
  if (claim.owner === '') return definition.kind === 'method' && inHeader(claim.line, definition)
  // A function of `Shape` is a method, and a method of a namespace is a function.
  return claim.owner === foldName(lastSegment(definition.owner), language.fold)
}

/** The claim is of the constant, variable or field that holds the definition, as in `const f = () => …`. */
export function namesHolder({ kinds, line, owner }: Claim, { definition }: Entry): boolean {
  if (!definition.tags?.includes('value') || kinds.includes(definition.kind) || kinds.some(isCallable)) return false
  if (!kinds.includes('variable') && !kinds.includes('field')) return false
  // A variable of that name in another place is another thing.
  if (line === undefined) return definition.kind === 'method' || owner === lastSegment(definition.owner)
  return inHeader(line, definition) || line === definition.valueLine
}

export function hasOwner(claim: Claim, { owner, definition, status }: Entry): boolean {
  if (owner === undefined || owner === claim.owner || status === 'other' || belongsAnywhere(definition)) return true
  // In `typedef struct { int x; } Point`, the struct that holds `x` has no name.
  if (claim.owner === '' && definition.tags?.includes('in a nameless type')) return inHeader(claim.line, definition)
  // A slice, a tuple or a nameless enum has no name that tools could agree on.
  const isNameless = /^[[(]/.test(owner) || (owner === '' && definition.kind === 'enum-member')
  return isNameless && claim.owner !== '' && inHeader(claim.line, definition)
}

/** `app.use = …` and Kotlin's `fun Byte.xor` are functions to some tools and methods to others. */
function belongsAnywhere({ also, tags }: ReferenceDefinition): boolean {
  return also === 'assigned' || tags?.includes('extension') === true
}

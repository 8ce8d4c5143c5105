import { lastSegment, type ReferenceDefinition } from '../../model/definition.js'
import { own } from '../../model/order.js'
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
  // Ruby's `Point = Struct.new(…)`.
  'holds a class': ['class', 'struct'],
  'holds a module': ['module'],
  // The language server protocol has no kind for it.
  record: ['struct'],
  // `typedef struct { … } Point`.
  struct: ['struct'],
  union: ['union', 'struct'],
  enum: ['enum'],
}

/** The claim's word is the definition's kind, a synonym of it, or coarser. */
export function coversKind(claim: Claim, entry: Entry, { language }: Scoring): boolean {
  const { definition } = entry
  if (claim.kinds.includes(definition.kind) || namesHolder(claim, entry)) return true
  if (definition.tags?.some((tag) => own(ALSO_CALLED, tag)?.includes(plainWord(claim.listing.kind ?? '')))) return true
  // The language server protocol has no kind for an alias, and clangd gives a member of an enum the kind of its owner.
  if (definition.kind === 'type' && claim.listing.kind === 'variable') return inHeader(claim.line, definition)
  if (definition.kind === 'enum-member' && claim.listing.kind === 'enum') return inHeader(claim.line, definition)
  // Nor has it one for a delegate, which is written as a method is.
  if (definition.kind === 'delegate' && claim.kinds.some(isCallable)) return inHeader(claim.line, definition)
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
  return (isNameless || definition.anyOwner === true) && inHeader(claim.line, definition)
}

/** `app.use = …`, Kotlin's `fun Byte.xor` and a friend in its C++ class are functions to some tools and methods to others. */
function belongsAnywhere({ also, tags }: ReferenceDefinition): boolean {
  return also === 'assigned' || tags?.some((tag) => tag === 'extension' || tag === 'friend') === true
}

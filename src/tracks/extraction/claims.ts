import { type Listed, lastSegment } from '../../model/definition.js'
import { own } from '../../model/order.js'
import type { Reading } from '../../tools/population.js'
import { kindsMeantBy } from './kind-words.js'
import { foldName, isMemberKind, type Language, type Scoring } from './rules.js'

/** What one listing says, in the reference's words. */
export interface Claim {
  /** As the tool gave it, with its lines counted from 1. */
  listing: Listed
  /** The kinds that it finds, best first. */
  kinds: readonly string[]
  /** The kind under whose precision it counts if it is invented. Unset where that kind is not counted. */
  kind: string | undefined
  name: string
  /** Its last segment. Empty where it gives none. */
  owner: string
  line: number | undefined
  /** An earlier listing says the same, line and all. */
  repeats: boolean
}

/** Reads one file's listings, which are sorted so that equal ones stand together. */
export function claimsOf(listings: Listed[], { language }: Scoring, { kinds: overrides, lineBase }: Reading): Claim[] {
  let previous: Claim | undefined
  return listings.map((given) => {
    const listing = lineBase === 0 ? fromOne(given) : given
    const kinds = kindsOf(listing, language, overrides)
    const name = foldName(listing.name, language.fold)
    const owner = foldName(lastSegment(listing.owner), language.fold)
    const line = listing.line || undefined
    const repeats =
      previous?.name === name && previous.line === line && previous.owner === owner && previous.kinds[0] === kinds[0]
    previous = { listing, kinds, kind: chargedKind(listing, kinds, language), name, owner, line, repeats }
    return previous
  })
}

function kindsOf({ kind, toolKind, otherKinds }: Listed, language: Language, overrides: Reading['kinds']): readonly string[] {
  const override = own(overrides, toolKind ?? kind ?? '')
  if (override) return [override].flat().flatMap((each) => (language.kinds.includes(each) ? each : kindsMeantBy(each, language)))
  const meant = kindsMeantBy(kind ?? '', language)
  return otherKinds ? [...meant, ...otherKinds] : meant
}

function fromOne(listing: Listed): Listed {
  const next = (line: Listed['line']) => (typeof line === 'number' ? line + 1 : line)
  return { ...listing, line: next(listing.line), endLine: next(listing.endLine) }
}

// A word for several kinds is taken for a member if it comes with an owner.
function chargedKind({ kind, owner }: Listed, kinds: readonly string[], language: Language): string | undefined {
  const [first] = kinds
  if (first === undefined) return undefined
  if (first === kind && language.kinds.includes(first)) return first
  // It finds an alias, but most are what they say.
  if (kind === 'typeParameter') return undefined
  const isMember = (each: string) => language.members.includes(each) || isMemberKind(each)
  const candidates = kind ? kinds : [...kinds.filter((each) => each === 'function'), ...language.kinds]
  const likeliest = candidates.find((each) => isMember(each) === Boolean(owner)) ?? first
  return language.kinds.includes(likeliest) ? likeliest : undefined
}

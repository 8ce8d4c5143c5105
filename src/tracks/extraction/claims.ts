import { type Listed, lastSegment } from '../../model/definition.js'
import { own } from '../../model/order.js'
import type { Reading } from '../../tools/population.js'
import { kindsMeantBy, VALUE_KINDS } from './kind-words.js'
import { foldName, isMemberKind, type Scoring } from './rules.js'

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
}

/** Reads a population's listings. */
export type ClaimReader = (listing: Listed) => Claim

export function claimReader({ language }: Scoring, { kinds: overrides, lineBase }: Reading = {}): ClaimReader {
  const everyKind = [...new Set([...language.kinds, ...VALUE_KINDS])]
  const meanings = new Map<string, string[]>()
  const meantBy = (word: string) => {
    let kinds = meanings.get(word)
    if (!kinds) {
      kinds = kindsMeantBy(word, language.language, language.kinds)
      meanings.set(word, kinds)
    }
    return kinds
  }
  const kindsOf = ({ kind, toolKind, otherKinds }: Listed): readonly string[] => {
    const override = own(overrides, toolKind ?? kind ?? '')
    if (override) return [override].flat().flatMap((each) => (language.kinds.includes(each) ? each : meantBy(each)))
    if (!kind) return everyKind
    return otherKinds ? [...meantBy(kind), ...otherKinds] : meantBy(kind)
  }
  return (given) => {
    const listing = lineBase === 0 ? fromOne(given) : given
    const kinds = kindsOf(listing)
    return {
      listing,
      kinds,
      kind: chargedKind(listing, kinds, language),
      name: foldName(listing.name, language.fold),
      owner: foldName(lastSegment(listing.owner), language.fold),
      line: listing.line || undefined,
    }
  }
}

function fromOne(listing: Listed): Listed {
  const next = (line: Listed['line']) => (typeof line === 'number' ? line + 1 : line)
  return { ...listing, line: next(listing.line), endLine: next(listing.endLine) }
}

// A word for several kinds is taken for a member if it comes with an owner.
function chargedKind({ kind, owner }: Listed, kinds: readonly string[], language: Scoring['language']): string | undefined {
  const [first] = kinds
  if (first === undefined) return undefined
  if (first === kind && language.kinds.includes(first)) return first
  const isMember = (each: string) => language.members.includes(each) || isMemberKind(each)
  const candidates = kind ? kinds : [...kinds.filter((each) => each === 'function'), ...language.kinds]
  const likeliest = candidates.find((each) => isMember(each) === Boolean(owner)) ?? first
  return language.kinds.includes(likeliest) ? likeliest : undefined
}

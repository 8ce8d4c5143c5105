import type { Mention, Said } from '../../../identity/names.js'
import type { Listed } from '../../../model/definition.js'
import { own } from '../../../model/order.js'
import type { Reading } from '../../../tools/population.js'
import { isMemberKind, type Scoring } from '../rules.js'
import { kindsMeantBy } from './kind-words.js'

/** What one listing says, in the reference's words. */
export interface Claim {
  /** As the tool gave it, with its lines counted from 1. */
  listing: Listed
  mention: Mention
  /** The kinds that it finds, best first. */
  kinds: readonly string[]
  line: number | undefined
}

export function claimOf(given: Listed, read: (said: Said) => Mention, scoring: Scoring, reading: Reading): Claim {
  const listing = reading.lineBase === 0 ? fromOne(given) : given
  const mention = read(listing)
  if (listing.ownerInferred) mention.isOwnerVague = true
  return { listing, mention, kinds: kindsOf(listing, scoring, reading.kinds), line: listing.line || undefined }
}

/** The kind under whose precision it counts if it is invented. Unset where the reference has no such kind. */
export function chargedKind({ listing: { kind }, kinds, mention }: Claim, { allKinds, language }: Scoring): string | undefined {
  const known = kinds.filter((each) => allKinds.includes(each))
  if (kind && known[0] === kind) return kind
  // It finds an alias, but most are what they say.
  if (/^type.?parameter$/i.test(kind ?? '')) return undefined
  // A word for several kinds is taken for a member if it comes with an owner.
  const fitsOwner = (each: string) => (language.members.includes(each) || isMemberKind(each)) === mention.owners.length > 0
  return (kind ? known : [...known.filter((each) => each === 'function'), ...known]).find(fitsOwner) ?? known[0]
}

/** Equal for two listings that say the same. */
export function signatureOf({ mention, kinds, line }: Claim): string {
  return `${mention.key}\0${kinds}\0${mention.owners[0]}\0${line}`
}

function kindsOf({ kind, toolKind, otherKinds }: Listed, scoring: Scoring, overrides: Reading['kinds']): readonly string[] {
  const override = own(overrides, toolKind ?? kind ?? '')
  const { allKinds } = scoring
  if (override) return [override].flat().flatMap((each) => (allKinds.includes(each) ? each : kindsMeantBy(each, allKinds)))
  const meant = kindsMeantBy(kind ?? '', allKinds)
  return otherKinds ? [...meant, ...otherKinds] : meant
}

function fromOne(listing: Listed): Listed {
  const next = (line: Listed['line']) => (typeof line === 'number' ? line + 1 : line)
  return { ...listing, line: next(listing.line), endLine: next(listing.endLine) }
}

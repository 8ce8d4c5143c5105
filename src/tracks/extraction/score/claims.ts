import type { Mention } from '../../../identity/names.js'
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
  /** The kind under whose precision it counts if it is invented. Unset where the reference has no such kind. */
  chargedKind: string | undefined
  line: number | undefined
}

export function claimOf(given: Listed, mention: Mention, scoring: Scoring, reading: Reading): Claim {
  const listing = reading.lineBase === 0 ? { ...given, line: fromOne(given.line), endLine: fromOne(given.endLine) } : given
  if (listing.ownerInferred) mention.isOwnerVague = true
  const kinds = kindsOf(listing, scoring, reading.kinds)
  return { listing, mention, kinds, chargedKind: chargedKind(listing, kinds, mention, scoring), line: listing.line || undefined }
}

/** Equal for two listings that say the same. */
export function signatureOf({ mention, kinds, line }: Claim): string {
  return `${mention.key}\0${kinds}\0${mention.owners[0]}\0${line}`
}

function kindsOf({ kind, toolKind, otherKinds }: Listed, { allKinds }: Scoring, overrides: Reading['kinds']): readonly string[] {
  const override = own(overrides, toolKind ?? kind ?? '')
  if (override) return [override].flat().flatMap((each) => (allKinds.includes(each) ? each : kindsMeantBy(each, allKinds)))
  return otherKinds ? [...kindsMeantBy(kind ?? '', allKinds), ...otherKinds] : kindsMeantBy(kind ?? '', allKinds)
}

function chargedKind({ kind }: Listed, kinds: readonly string[], { owners }: Mention, scoring: Scoring): string | undefined {
  const { allKinds, language } = scoring
  if (kind && kinds.find((each) => allKinds.includes(each)) === kind) return kind
  // It finds an alias, but most are what they say.
  if (/^type.?parameter$/i.test(kind ?? '')) return undefined
  const known = kinds.filter((each) => allKinds.includes(each))
  // A word for several kinds is taken for a member if it comes with an owner.
  const fitsOwner = (each: string) => (language.members.includes(each) || isMemberKind(each)) === owners.length > 0
  return (kind ? known : [...known.filter((each) => each === 'function'), ...known]).find(fitsOwner) ?? known[0]
}

function fromOne(line: Listed['line']): Listed['line'] {
  return typeof line === 'number' ? line + 1 : line
}

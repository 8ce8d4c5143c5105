import type { Listed, ReferenceDefinition } from '../../../model/definition.js'
import { own } from '../../../model/order.js'
import type { Visibility } from '../../../model/signature.js'
import type { Found } from './outcomes.js'

/** The languages' own words, in lower case and with nothing between them. */
const MEANINGS: Record<string, readonly Visibility[]> = {
  public: ['public'],
  pub: ['public'],
  open: ['public'],
  exported: ['public'],
  extern: ['public'],
  protected: ['protected'],
  private: ['private'],
  fileprivate: ['private'],
  file: ['private'],
  static: ['private'],
  pubself: ['private'],
  internal: ['internal'],
  default: ['internal'],
  package: ['internal'],
  packageprivate: ['internal'],
  crate: ['internal'],
  pubcrate: ['internal'],
  pubsuper: ['internal'],
  unexported: ['internal'],
  protectedinternal: ['protected', 'internal'],
  privateprotected: ['private', 'protected'],
}

/** Undefined where the language has no plain answer. */
export function hasRightVisibility(listing: Listed, { visibility: defined }: ReferenceDefinition): boolean | undefined {
  if (!defined || listing.visibilityUnknown) return undefined
  if (!listing.visibility) return false
  const word = listing.visibility.toLowerCase()
  const meant = word.startsWith('pub(in ') ? ['internal'] : own(MEANINGS, word.replace(/[^a-z]/g, ''))
  return meant?.every((each) => defined.includes(each)) ?? false
}

/** "listed as private, is internal". */
export function visibilityDetail({ listing, definition }: Found): string {
  return `${listing.visibility ? `listed as ${listing.visibility}` : 'none given'}, is ${definition.visibility}`
}

export function visibilityTags({ listing, definition: { kind, visibility, tags = [] } }: Found): string[] {
  return [listing.visibility ? `${visibility} ${kind}` : 'none given', ...tags]
}

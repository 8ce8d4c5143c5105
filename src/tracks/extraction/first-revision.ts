import { type Listed, lastSegment, type ReferenceDefinition } from '../../model/definition.js'
import { own } from '../../model/order.js'
import type { Reading } from '../../tools/population.js'
import type { Claim } from './claims.js'
import type { Entry } from './entries.js'
import type { FileScore } from './outcomes.js'
import { foldName, type Scoring } from './rules.js'

/**
 * Marks the inventions that revision 1 of our scoring did not charge, so that its ledgers are not held to them.
 * It read only the reference's own words for kinds, and took any listing that matched a definition for real.
 */
export function markNewInventions(
  listed: FileScore['listed'],
  claims: Claim[],
  entries: Entry[],
  scoring: Scoring,
  { kinds }: Reading,
): void {
  const inventions = listed.filter(({ real }) => !real)
  if (inventions.length === 0) return
  const kindThen = ({ kind, toolKind }: Listed) => own(kinds, toolKind ?? kind ?? '') ?? kind
  const matches = new Set(entries.map(({ definition }) => matchOf(definition, scoring)))
  const charged = new Set<string>()
  for (const { listing } of claims) {
    const kind = kindThen(listing)
    if (typeof kind === 'string' && !listing.since) charged.add(spellingOf({ ...listing, kind }))
  }
  for (const invention of inventions) {
    const definition = { ...invention.listing, kind: invention.kind }
    if (!charged.has(spellingOf(definition)) || matches.has(matchOf(definition, scoring))) invention.since = 2
  }
}

type Named = Pick<ReferenceDefinition, 'name' | 'kind'> & Pick<Listed, 'owner'>

function spellingOf({ name, kind, owner }: Named): string {
  return `${kind}\0${name}\0${owner ?? ''}`
}

function matchOf({ name, kind, owner }: Named, { language, rules }: Scoring): string {
  const comparedOwner = rules.match === 'owner' && language.members.includes(kind) ? lastSegment(owner) : ''
  return `${kind}\0${foldName(`${name}\0${comparedOwner}`, language.fold)}`
}

import { lastSegment } from '../../model/definition.js'
import { own } from '../../model/order.js'
import type { Reading } from '../../tools/population.js'
import type { Entry } from './entries.js'
import type { Charged } from './outcomes.js'
import { foldName, type Scoring } from './rules.js'

/**
 * Whether revision 1 of our scoring called this listing invented too. Its ledgers are held to no other.
 * It read only the reference's own words for kinds, and took any listing that matched a definition for real.
 */
export function wasInvented(
  { listing, kind }: Charged,
  byName: Map<string, Entry[]>,
  { language, rules }: Scoring,
  { kinds }: Reading,
): boolean {
  const kindThen = own(kinds, listing.toolKind ?? listing.kind ?? '') ?? listing.kind
  if (listing.since || kindThen !== kind) return false
  const owner = foldName(lastSegment(listing.owner), language.fold)
  const matches = (entry: Entry) =>
    entry.definition.kind === kind && (rules.match === 'name' || entry.owner === undefined || entry.owner === owner)
  return !byName.get(foldName(listing.name, language.fold))?.some(matches)
}

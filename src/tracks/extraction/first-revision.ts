import { lastSegment } from '../../model/definition.js'
import type { FindingGroup } from '../../model/finding.js'
import { groupBy, own } from '../../model/order.js'
import type { Reading } from '../../tools/population.js'
import type { Entry } from './entries.js'
import { shownName } from './findings.js'
import type { Charged, FileScore } from './outcomes.js'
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

/**
 * The members that are found by their line alone. Revision 1 called them missing, and its floors have no `owner.<kind>`
 * under `match: 'owner'`. Without these, a tool could drop its owners unseen until the floors are recorded again.
 */
export function formerMisses(source: string, { path, judged }: FileScore, { language, rules }: Scoring): FindingGroup[] {
  if (rules.match !== 'owner') return []
  const ownerless = judged.filter(
    ({ definition, underOwner, foundBy }) => foundBy && !underOwner && !foundBy.since && !definition.since,
  )
  return Array.from(
    groupBy(ownerless, ({ definition }) => definition.kind),
    ([kind, members]) => ({
      metric: `recall.${kind}`,
      what: `missing ${kind}`,
      source,
      file: path,
      detail: 'listed with no owner',
      names: members.map(({ definition }) => shownName(definition, language.members)),
    }),
  )
}

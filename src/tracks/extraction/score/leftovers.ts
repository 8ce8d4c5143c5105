import { inHeader, ownerFit } from '../../../identity/fit.js'
import { OTHER_KIND } from '../metric-ids.js'
import { skipRule } from '../rules.js'
import { type Claim, signatureOf } from './claims.js'
import type { Entry, File } from './entries.js'
import { isLocal } from './locals.js'
import type { Excuse, FileScore } from './outcomes.js'
import type { Suit } from './pair.js'
import { wordsOf } from './text.js'

/** A listing that matches no definition is a duplicate, excused by a fact of the reference, or invented. */
export function chargeLeftovers(leftovers: readonly Suit[], file: File, score: FileScore): void {
  const charged = new Set<string>()
  for (const { pair } of leftovers.length > 0 ? file.entries : [])
    if (pair && (pair.outcome !== 'found' || pair.place === 'elsewhere')) charged.add(signatureOf(pair.claim))
  for (const { claim, repeats } of leftovers) {
    const why = excuseFor(claim, repeats, file)
    if (why) score.neutral.push({ listing: claim.listing, why })
    else if (repeats) score.duplicates.push({ listing: claim.listing, kind: repeats.definition.kind })
    else if (charged.has(signatureOf(claim))) score.duplicates.push(invention(claim, file))
    else {
      score.listed.push(invention(claim, file))
      charged.add(signatureOf(claim))
    }
  }
}

export function invention({ listing, mention, line, chargedKind }: Claim, file: File, unless?: string): FileScore['listed'][0] {
  const namesakes = file.byKey.get(mention.key) ?? []
  const real = namesakes.filter(({ standing }) => standing !== 'debatable')
  const nearest =
    namesakes.find(({ definition }) => inHeader(line, definition)) ??
    namesakes.find(({ definition }) => Math.abs((definition.line ?? Number.NaN) - (line ?? Number.NaN)) <= 1) ??
    real.find((entry) => ownerFit(mention, entry) === 'right') ??
    real[0]
  return { listing, kind: chargedKind ?? OTHER_KIND, real: false, namesake: nearest?.definition, unless }
}

function excuseFor(claim: Claim, repeats: Entry | undefined, file: File): Excuse | undefined {
  const { listing, mention, line, chargedKind: kind } = claim
  const { path, entries, text, scoring } = file
  if (mention.isUnnamed) return 'unnamed'
  // A parameter may stand in the header of its namesake.
  if ((!repeats || (line && line !== repeats.definition.line)) && isLocal(claim, file)) return 'local'
  if (repeats) return repeats.standing === 'held' ? undefined : repeats.standing
  const isUnread = ([first, last]: [number, number]) =>
    (!line || (line >= first && line <= last)) && text.has(mention.name, first, last)
  if (text.unread.some(isUnread)) return 'unread'
  const isSkipped = (name: string) => kind !== undefined && skipRule(path, { ...listing, name, kind }, scoring)
  if (kind !== undefined) return isSkipped(listing.name) || isSkipped(mention.name) ? 'skipped' : undefined
  // The reference cannot judge such a thing, and a label such as `GET /` may be the tool's own. A bare word that the
  // file nowhere has is false of any kind. A macro may open a namespace, whose name is then only among the owners.
  const word = listing.name.toLowerCase()
  const isThere =
    word !== wordsOf(mention.name)[0] || text.has(word, line, line) || text.has(word) || path.toLowerCase().includes(word)
  return isThere || entries.some(({ owners }) => owners[0].includes(mention.key)) ? 'other kind' : undefined
}

import { inHeader, ownerFit } from '../../../identity/fit.js'
import { OTHER_KIND } from '../metric-ids.js'
import { skipRule } from '../rules.js'
import { type Claim, chargedKind, signatureOf } from './claims.js'
import type { File } from './fit.js'
import type { Charged, Excuse, FileScore } from './outcomes.js'
import type { Leftover } from './pair.js'
import { wordsOf } from './text.js'

/** A listing that matches no definition is a duplicate, excused by a fact of the reference, or invented. */
export function chargeLeftovers(
  leftovers: Leftover[],
  file: File,
  score: Pick<FileScore, 'listed' | 'duplicates' | 'neutral'>,
): void {
  if (leftovers.length === 0) return
  const mistaken = file.entries.flatMap(({ pair }) =>
    pair && (pair.outcome !== 'found' || pair.place === 'elsewhere') ? pair : [],
  )
  const charged = new Set(mistaken.map(({ claim }) => signatureOf(claim)))
  for (const leftover of leftovers) {
    const { claim, repeats } = leftover
    const why = excuseFor(leftover, file)
    if (why) score.neutral.push({ listing: claim.listing, why })
    else if (repeats) score.duplicates.push({ listing: claim.listing, kind: repeats.definition.kind })
    else if (charged.has(signatureOf(claim))) score.duplicates.push(invention(claim, file))
    else score.listed.push({ ...invention(claim, file), real: false })
    charged.add(signatureOf(claim))
  }
}

export function invention(claim: Claim, { byKey, scoring }: File): Charged {
  const namesakes = byKey.get(claim.mention.key) ?? []
  const real = namesakes.filter(({ standing }) => standing !== 'debatable')
  const nearest =
    namesakes.find(({ definition }) => inHeader(claim.line, definition)) ??
    namesakes.find(({ definition }) => Math.abs((definition.line ?? Number.NaN) - (claim.line ?? Number.NaN)) <= 1) ??
    real.find((entry) => ownerFit(claim.mention, entry) === 'right') ??
    real[0]
  return { listing: claim.listing, kind: chargedKind(claim, scoring) ?? OTHER_KIND, namesake: nearest?.definition }
}

function excuseFor({ claim, repeats, isLocal }: Leftover, { path, entries, text, scoring }: File): Excuse | undefined {
  const { listing, mention, line } = claim
  if (repeats) return repeats.standing === 'held' ? undefined : repeats.standing
  if (mention.isUnnamed) return 'unnamed'
  if (isLocal) return 'local'
  const words = wordsOf(mention.name)
  const unread = line === undefined ? text.unread : [text.unreadAt(line) ?? [0, 0]]
  if (unread.some(([first, last]) => last > 0 && words.every((word) => text.count(word, first, last) > 0))) return 'unread'
  const kind = chargedKind(claim, scoring)
  if (kind === undefined) {
    // The reference cannot judge such a thing, and a label such as `GET /` may be the tool's own. A bare word that the
    // file nowhere has is false of any kind.
    const word = listing.name.toLowerCase()
    const isThere = () => text.count(word, line, line) > 0 || text.count(word) > 0 || path.toLowerCase().includes(word)
    // A macro may open a namespace, whose name is then only among the owners.
    const isOwner = () => entries.some(({ owners }) => owners[0].includes(mention.key))
    return word !== words[0] || isThere() || isOwner() ? 'other kind' : undefined
  }
  const isSkipped = (name: string) => skipRule(path, { ...listing, name, kind }, scoring) !== undefined
  return isSkipped(listing.name) || isSkipped(mention.name) ? 'skipped' : undefined
}

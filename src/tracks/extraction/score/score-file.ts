import { mentionReader } from '../../../identity/names.js'
import type { Listed, ReferenceDefinition } from '../../../model/definition.js'
import { compareText } from '../../../model/order.js'
import type { Reading } from '../../../tools/population.js'
import type { Scoring } from '../rules.js'
import { type Claim, claimOf } from './claims.js'
import { fileOf } from './entries.js'
import { judge } from './judge.js'
import { chargeLeftovers } from './leftovers.js'
import type { Answer, FileScore } from './outcomes.js'
import { groupOverloads } from './overloads.js'
import { pairUp } from './pair.js'
import type { FileText } from './text.js'

/** Gives every definition of one file exactly one outcome, and says what each listing is. Their order does not matter. */
export function scoreFile(
  path: string,
  defined: ReferenceDefinition[],
  answer: Answer,
  scoring: Scoring,
  { text = { lines: () => [], unread: [] }, reading = {} }: { text?: FileText; reading?: Reading } = {},
): FileScore {
  const file = fileOf(path, defined.toSorted(inSourceOrder), text, scoring)
  const read = mentionReader(file.byKey, scoring.language)
  const listings = Array.isArray(answer) ? answer.toSorted(inSourceOrder) : []
  const claims = listings.map((listing) => claimOf(listing, read(listing), scoring, reading))
  const leftovers = pairUp(claims, file)
  groupOverloads(file)

  const lists = { judged: [], beside: [], found: [], listed: [], duplicates: [], neutral: [], unknownKinds: [] }
  const score: FileScore = { path, answer, ...lists, listedKinds: new Set() }
  const noteKind = ({ chargedKind, listing }: Claim) =>
    chargedKind ? score.listedKinds.add(chargedKind) : score.unknownKinds.push(listing.kind ?? '')
  for (const { claim } of leftovers) noteKind(claim)
  for (const entry of file.entries) {
    judge(entry, file, score)
    if (entry.pair?.kind === 'wrong') noteKind(entry.pair.claim)
    else if (entry.pair && entry.standing !== 'debatable') score.listedKinds.add(entry.definition.kind)
  }
  chargeLeftovers(leftovers, file, score)
  return score
}

function inSourceOrder(a: Listed, b: Listed): number {
  return (
    (a.line ?? 0) - (b.line ?? 0) ||
    compareText(a.name, b.name) ||
    compareText(a.kind ?? '', b.kind ?? '') ||
    compareText(a.owner ?? '', b.owner ?? '') ||
    compareText(JSON.stringify(a), JSON.stringify(b))
  )
}

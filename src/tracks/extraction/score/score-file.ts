import { indexBy } from '../../../identity/entity.js'
import { mentionReader } from '../../../identity/names.js'
import type { Listed, ReferenceDefinition } from '../../../model/definition.js'
import { compareText } from '../../../model/order.js'
import type { Reading } from '../../../tools/population.js'
import type { Scoring } from '../rules.js'
import { type Claim, chargedKind, claimOf } from './claims.js'
import { entriesOf } from './entries.js'
import { judgeDefinitions } from './judge.js'
import { chargeLeftovers } from './leftovers.js'
import type { Answer, FileScore } from './outcomes.js'
import { pairUp } from './pair.js'
import { type FileText, textOf } from './text.js'

const NO_TEXT: FileText = { lines: () => [], unread: [] }

/** Gives every definition of one file exactly one outcome, and says what each listing is. Their order does not matter. */
export function scoreFile(
  path: string,
  defined: ReferenceDefinition[],
  answer: Answer,
  scoring: Scoring,
  { text = NO_TEXT, reading = {} }: { text?: FileText; reading?: Reading } = {},
): FileScore {
  const entries = entriesOf(path, defined.toSorted(inSourceOrder), scoring)
  const file = { path, entries, byKey: indexBy(entries, ({ keys }) => keys), text: textOf(text, scoring.language), scoring }
  const read = mentionReader((key) => file.byKey.has(key), scoring.language)
  const listings = Array.isArray(answer) ? answer.toSorted(inSourceOrder) : []
  const claims = listings.map((listing) => claimOf(listing, read, scoring, reading))

  const leftovers = pairUp(claims, file)
  const score: FileScore = {
    path,
    answer,
    judged: [],
    beside: [],
    found: [],
    listed: [],
    duplicates: [],
    neutral: [],
    listedKinds: new Set(),
    unknownKinds: [],
  }
  judgeDefinitions(file, score)
  chargeLeftovers(leftovers, file, score)
  const note = (claim: Claim) => {
    const kind = chargedKind(claim, scoring)
    if (kind) score.listedKinds.add(kind)
    else score.unknownKinds.push(claim.listing.kind ?? '')
  }
  for (const { claim } of leftovers) note(claim)
  for (const { pair, definition, standing } of entries) {
    if (pair?.kind === 'wrong') note(pair.claim)
    else if (pair && standing !== 'debatable') score.listedKinds.add(definition.kind)
  }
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

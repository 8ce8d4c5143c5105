import type { Also, Listed, ReferenceDefinition } from '../../model/definition.js'
import { compareText } from '../../model/order.js'
import type { Reading } from '../../tools/population.js'
import { type Claim, claimsOf } from './claims.js'
import { entryOf, isOther } from './entries.js'
import { wasInvented } from './first-revision.js'
import { judge } from './judge.js'
import type { Answer, FileScore } from './outcomes.js'
import { type Pairing, pairUp } from './pairs.js'
import type { FileText } from './positions.js'
import { chargeListings } from './precision.js'
import { inScope, isMemberKind, type Scoring } from './rules.js'

const NO_TEXT: FileText = { lines: () => [], unread: [] }

/** Gives every definition of one file exactly one outcome, and says which listings are real. */
export function scoreFile(
  path: string,
  defined: ReferenceDefinition[],
  answer: Answer,
  scoring: Scoring,
  { text = NO_TEXT, reading = {} }: { text?: FileText; reading?: Reading } = {},
): FileScore {
  const others: ReferenceDefinition[] = []
  const wanted: ReferenceDefinition[] = []
  for (const definition of defined) (isOther(definition, scoring) ? others : wanted).push(definition)
  const entries = wanted.sort(inSourceOrder).map((definition) => entryOf(path, definition, scoring))
  const claims = Array.isArray(answer) ? claimsOf(answer.toSorted(inSourceOrder), scoring, reading) : []
  const file = { path, entries, others, text }

  const pairing = pairUp(claims, file, scoring)
  const { listed, duplicates } = chargeListings(pairing, file, scoring)
  for (const each of listed) if (!each.real && !wasInvented(each, pairing.byName, scoring, reading)) each.since = 2
  const separate = scoring.rules.count === 'once' ? entries.filter((entry) => entry.same[0] === entry) : entries
  const judged = separate.map((entry) => judge(entry, answer, text, scoring))
  return {
    path,
    answer,
    judged: judged.sort((a, b) => inSourceOrder(a.definition, b.definition)),
    listed,
    duplicates,
    unknownKinds: unknownKinds(claims, pairing, scoring),
    notCounted: notCounted(defined, scoring),
  }
}

function unknownKinds(claims: Claim[], { pairs }: Pairing, { language }: Scoring): string[] {
  const unknown = claims.filter(({ kind, kinds }) => !kind && !kinds.some((each) => language.kinds.includes(each)))
  if (unknown.length === 0) return []
  const finding = new Set(pairs.filter(({ entry, finds }) => finds && entry.status === 'counted').map(({ claim }) => claim))
  return unknown.filter((claim) => !finding.has(claim)).map(({ listing }) => listing.kind ?? '')
}

function notCounted(defined: ReferenceDefinition[], { language, rules }: Scoring): Also[] {
  const sorts: Also[] = []
  for (const definition of defined) {
    const { also, kind } = definition
    if (!also || rules.also?.includes(also)) continue
    const members = isMemberKind(also) ? [kind] : language.members
    if (inScope(definition.debatable ? { ...definition, debatable: false } : definition, rules.scope, members)) sorts.push(also)
  }
  return sorts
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

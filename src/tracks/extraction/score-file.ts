import type { Also, Listed, ReferenceDefinition } from '../../model/definition.js'
import { compareText } from '../../model/order.js'
import type { Reading } from '../../tools/population.js'
import { claimReader } from './claims.js'
import { type Entry, entryOf, isOther } from './entries.js'
import { markNewInventions } from './first-revision.js'
import { judge } from './judge.js'
import type { Answer, FileScore, Judged } from './outcomes.js'
import { pairUp } from './pairs.js'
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
  const others = defined.filter((definition) => isOther(definition, scoring))
  const entries = defined
    .filter((definition) => !isOther(definition, scoring))
    .sort(inSourceOrder)
    .map((definition) => entryOf(path, definition, scoring))
  const claims = Array.isArray(answer) ? answer.toSorted(inSourceOrder).map(claimReader(scoring, reading)) : []
  const file = { path, entries, others, text }

  const pairing = pairUp(claims, file, scoring)
  const { listed, duplicates } = chargeListings(pairing, file, scoring)
  markNewInventions(listed, claims, entries, scoring, reading)
  const judged = judgeAll(entries, answer, text, scoring)
  const unknown = claims.filter(({ kinds }) => !kinds.some((kind) => scoring.language.kinds.includes(kind)))
  return {
    path,
    answer,
    judged: judged.sort((a, b) => inSourceOrder(a.definition, b.definition)),
    listed,
    duplicates,
    unknownKinds: unknown.map(({ listing }) => listing.kind ?? ''),
    notCounted: notCounted(defined, scoring),
  }
}

function judgeAll(entries: Entry[], answer: Answer, text: FileText, scoring: Scoring): Judged[] {
  if (scoring.rules.count !== 'once') return entries.map((entry) => judge([entry], answer, text, scoring))
  const firsts = entries.filter((entry) => entry.same[0] === entry)
  return firsts.map((first) => judge([first, ...first.same.slice(1)], answer, text, scoring))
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

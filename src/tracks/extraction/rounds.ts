import type { Clue } from './candidates.js'
import type { Claim } from './claims.js'
import { type Entry, findingPair } from './entries.js'
import { coversKind, hasOwner, namesHolder } from './fits.js'
import { isCallable } from './kind-words.js'
import { nearMiss } from './near-miss.js'
import { type FileText, inHeader, isUnread, startsAt } from './positions.js'
import type { Scoring } from './rules.js'

type Test = (claim: Claim, entry: Entry) => boolean

export interface Round {
  /** Whether such a pair finds its definition, or only explains a miss. */
  finds: boolean
  clue?: Clue
  fits: Test
}

export const hasKind: Test = ({ kinds }, { definition }) => kinds[0] === definition.kind
export const isExact: Test = (claim, entry) => hasKind(claim, entry) && (entry.owner === undefined || entry.owner === claim.owner)

/** Most listings are settled by these, which read neither the file's text nor a table of spellings. */
export const EXACT_ROUNDS: Round[] = [
  { finds: true, clue: 'line', fits: (claim, entry) => claim.line === entry.definition.line && isExact(claim, entry) },
  { finds: true, clue: 'line', fits: (claim, entry) => inHeader(claim.line, entry.definition) && isExact(claim, entry) },
  // One that has a line waits, as it may be about a namesake of another kind that stands there.
  { finds: true, clue: 'owner', fits: (claim, entry) => claim.line === undefined && isExact(claim, entry) },
]

/** Dart's constructor `A.named`, listed as `A`, is one mistake. */
export const CONSTRUCTOR_ROUND: Round = {
  finds: false,
  clue: 'line',
  fits: (claim, entry) => claim.kind === entry.definition.kind && inHeader(claim.line, entry.definition) && !findingPair(entry),
}

/** So is a name with its return type before it. */
export const LAST_WORD_ROUND: Round = {
  finds: false,
  clue: 'line',
  fits: (claim, entry) =>
    claim.kinds.some(isCallable) &&
    isCallable(entry.definition.kind) &&
    inHeader(claim.line, entry.definition) &&
    !findingPair(entry),
}

export function looseRounds(text: FileText, scoring: Scoring): Round[] {
  const isAt: Test = ({ line }, { definition }) => startsAt(line, definition, text, scoring)
  const covers: Test = (claim, entry) => coversKind(claim, entry, scoring)
  const byNameAlone = scoring.rules.match === 'name'
  const byLine = (kindFits: Test): Round[] => [
    { finds: true, clue: 'line', fits: all(kindFits, hasOwner, isAt) },
    { finds: true, clue: 'line', fits: all(kindFits, ({ owner }) => byNameAlone || owner === '', isAt) },
  ]
  const byOwner = (kindFits: Test): Round[] => [
    { finds: true, clue: 'owner', fits: all(kindFits, hasOwner) },
    ...(byNameAlone ? [{ finds: true, fits: kindFits }] : []),
  ]
  const isMeant: Test = (claim, entry) => mayBeMeant(claim, entry, text)
  const isOpen = all(isMeant, (_, entry) => !findingPair(entry))
  const mistakeRounds = (isInTurn: Test): Round[] => [
    { finds: false, clue: 'line', fits: all(isInTurn, isMeant, isAt) },
    // A listing that may as well be about what is not counted explains no miss.
    { finds: false, fits: all((_, { status }) => status !== 'counted', isInTurn, covers, isOpen) },
    { finds: false, fits: all(isInTurn, covers, isOpen) },
    // One of an uncounted kind that stands elsewhere, such as a parameter, only shares the name.
    { finds: false, fits: all(({ kind, line }) => kind !== undefined || line === undefined, isInTurn, isOpen) },
  ]
  // Of a function and the constant that holds it, the listing of the function is the better one.
  const kindTests = [hasKind, (claim: Claim, entry: Entry) => covers(claim, entry) && !namesHolder(claim, entry), namesHolder]
  const isWanted: Test = (_, { status }) => status !== 'other'
  return [
    ...kindTests.flatMap(byLine),
    { finds: true, clue: 'owner', fits: all(isWanted, isExact) },
    ...kindTests.flatMap((kindFits) => byOwner(all(isWanted, kindFits))),
    ...byOwner(covers),
    // First the listings that would otherwise be charged as invented.
    ...mistakeRounds(({ kind }) => kind !== undefined),
    ...mistakeRounds(({ kind }) => kind === undefined),
  ]
}

function all(...tests: Test[]): Test {
  return (claim, entry) => tests.every((test) => test(claim, entry))
}

export function nearMissRound(text: FileText, scoring: Scoring): Round {
  const isPlaced: Test = (claim, entry) =>
    scoring.rules.match === 'name' ||
    hasOwner(claim, entry) ||
    (claim.owner === '' && startsAt(claim.line, entry.definition, text, scoring))
  const fits: Test = (claim, entry) =>
    nearMiss(entry.name, claim.name) !== undefined &&
    coversKind(claim, entry, scoring) &&
    isPlaced(claim, entry) &&
    mayBeMeant(claim, entry, text) &&
    !findingPair(entry)
  return { finds: false, fits }
}

// A variable or field that is not counted has no finding to bear a wrong kind, so the listing bears it. A macro is called like a function.
function mayBeMeant({ line, listing }: Claim, { status, definition }: Entry, text: FileText): boolean {
  // In `def plug(plug)` it stands in the header, and is still another thing.
  if (listing.kind === 'parameter') return false
  return (status !== 'other' || definition.kind === 'macro') && (line === undefined || !isUnread(line, text))
}

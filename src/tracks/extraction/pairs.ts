import type { ReferenceDefinition } from '../../model/definition.js'
import { groupBy } from '../../model/order.js'
import { type Clue, candidates } from './candidates.js'
import type { Claim } from './claims.js'
import { type Entry, entryOf, findingPair, type Pair, relate } from './entries.js'
import { coversKind, hasOwner, namesHolder, respellClaim } from './fits.js'
import { nearMiss, stemOf } from './near-miss.js'
import { resolveOwner } from './owners.js'
import { type FileText, inHeader, isUnread, startsAt } from './positions.js'
import type { Scoring } from './rules.js'

export interface FileToPair {
  path: string
  entries: Entry[]
  /** The definitions that only `rules.also` would count. */
  others: ReferenceDefinition[]
  text: FileText
}

export interface Pairing {
  pairs: Pair[]
  /** The listings for which the file has nothing left. */
  unpaired: Claim[]
  byName: Map<string, Entry[]>
}

type Test = (claim: Claim, entry: Entry) => boolean

interface Round {
  /** Whether such a pair finds its definition, or only explains a miss. */
  finds: boolean
  clue?: Clue
  fits: Test
}

const hasKind: Test = ({ kinds }, { definition }) => kinds[0] === definition.kind
const isExact: Test = (claim, entry) => hasKind(claim, entry) && (entry.owner === undefined || entry.owner === claim.owner)

/** Most listings are settled by these, which read neither the file's text nor a table of spellings. */
const EXACT_ROUNDS: Round[] = [
  { finds: true, clue: 'line', fits: (claim, entry) => claim.line === entry.definition.line && isExact(claim, entry) },
  { finds: true, clue: 'line', fits: (claim, entry) => inHeader(claim.line, entry.definition) && isExact(claim, entry) },
  { finds: true, clue: 'owner', fits: isExact },
]

/** Dart's constructor `A.named`, listed as `A`, is one mistake. */
const CONSTRUCTOR_ROUND: Round = {
  finds: false,
  clue: 'line',
  fits: (claim, entry) => claim.kind === entry.definition.kind && inHeader(claim.line, entry.definition) && !findingPair(entry),
}

/** Pairs listings and definitions one to one. Each round takes what the rounds before it left, so the best fit wins. */
export function pairUp(claims: Claim[], file: FileToPair, scoring: Scoring): Pairing {
  const pairing: Pairing = { pairs: [], unpaired: claims, byName: entriesByName(file.entries, scoring) }
  const { byName } = pairing
  const namesakesOf = ({ name }: Claim) => byName.get(name)
  for (const round of EXACT_ROUNDS) play(round, pairing, namesakesOf, scoring)
  if (pairing.unpaired.length === 0) return pairing

  for (const definition of file.others) {
    const entry = entryOf(file.path, definition, scoring)
    byName.set(entry.name, [...(byName.get(entry.name) ?? []), entry])
  }
  respellUnpaired(pairing, scoring)
  resolveAliases(pairing, file.entries)
  if (pairing.unpaired.some(namesakesOf)) {
    for (const round of looseRounds(file.text, scoring)) play(round, pairing, namesakesOf, scoring)
  }
  if (pairing.unpaired.length === 0) return pairing

  const open = file.entries.filter(({ pair }) => !pair)
  const byStem = groupBy(open, ({ name }) => stemOf(name))
  play(nearMissRound(file.text, scoring), pairing, ({ name }) => byStem.get(stemOf(name)), scoring)
  const constructors = open.filter(({ definition }) => definition.tags?.includes('constructor'))
  const byClass = groupBy(constructors, ({ owner }) => owner)
  play(CONSTRUCTOR_ROUND, pairing, ({ name }) => byClass.get(name), scoring)
  return pairing
}

function entriesByName(entries: Entry[], scoring: Scoring): Map<string, Entry[]> {
  const byName = groupBy(entries, ({ name }) => name)
  for (const namesakes of byName.values()) {
    if (namesakes.length === 1) continue
    relate(namesakes, scoring)
    namesakes.sort((a, b) => Number(b.status === 'counted') - Number(a.status === 'counted'))
  }
  return byName
}

function play(round: Round, pairing: Pairing, namesakesOf: (claim: Claim) => Entry[] | undefined, { rules }: Scoring): void {
  const unpaired: Claim[] = []
  for (const claim of pairing.unpaired) {
    const tried = candidates(namesakesOf(claim) ?? [], claim, round.clue)
    const entry = tried.find((each) => !each.pair && round.fits(claim, each))
    const isMereRepeat = claim.repeats && entry !== undefined && !sharesLine(claim, entry, tried)
    // One line cannot stand for two overloads. With no lines, a repeat is all that a tool can say of the second.
    if (!entry || (isMereRepeat && claim.line !== undefined)) {
      unpaired.push(claim)
      continue
    }
    entry.pair = { claim, entry, finds: round.finds && (!isMereRepeat || rules.count === 'paired') }
    pairing.pairs.push(entry.pair)
  }
  pairing.unpaired = unpaired
}

/** Two definitions of one name on one line, such as a getter and its setter, are rightly listed alike. */
function sharesLine({ line }: Claim, entry: Entry, namesakes: Entry[]): boolean {
  return inHeader(line, entry.definition) && namesakes.some(({ pair, definition }) => pair && inHeader(line, definition))
}

function resolveAliases({ unpaired }: Pairing, entries: Entry[]): void {
  for (const { name, definition } of entries) {
    if (!definition.aliases) continue
    for (const claim of unpaired) {
      if (claim.kind === definition.kind && definition.aliases.includes(claim.listing.name)) claim.name = name
    }
  }
}

// The same listing in another spelling is a repeat too.
function respellUnpaired({ unpaired, byName }: Pairing, scoring: Scoring): void {
  const signatureOf = ({ name, kinds, owner, line }: Claim) => `${name}\0${kinds[0]}\0${owner}\0${line}`
  for (const claim of unpaired) {
    respellClaim(claim, byName, scoring)
    resolveOwner(claim, byName, scoring)
  }
  const namesakes = [...new Set(unpaired.map(({ name }) => name))].flatMap((name) => byName.get(name) ?? [])
  const seen = new Set(namesakes.flatMap(({ pair }) => (pair ? signatureOf(pair.claim) : [])))
  for (const claim of unpaired) {
    const signature = signatureOf(claim)
    claim.repeats = seen.has(signature)
    seen.add(signature)
  }
}

function looseRounds(text: FileText, scoring: Scoring): Round[] {
  const isAt: Test = ({ line }, { definition }) => startsAt(line, definition, text, scoring)
  const covers: Test = (claim, entry) => coversKind(claim, entry, scoring)
  const byNameAlone = scoring.rules.match === 'name'
  const findingRounds = (kindFits: Test): Round[] => [
    { finds: true, clue: 'line', fits: all(kindFits, hasOwner, isAt) },
    { finds: true, clue: 'line', fits: all(kindFits, ({ owner }) => byNameAlone || owner === '', isAt) },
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
  return [
    ...findingRounds(hasKind),
    ...findingRounds((claim, entry) => covers(claim, entry) && !namesHolder(claim, entry)),
    // Of a function and the constant that holds it, the listing of the function is the better one.
    ...findingRounds(namesHolder),
    // First the listings that would otherwise be charged as invented.
    ...mistakeRounds(({ kind }) => kind !== undefined),
    ...mistakeRounds(({ kind }) => kind === undefined),
  ]
}

function all(...tests: Test[]): Test {
  return (claim, entry) => tests.every((test) => test(claim, entry))
}

function nearMissRound(text: FileText, scoring: Scoring): Round {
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

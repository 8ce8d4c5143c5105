import type { ReferenceDefinition } from '../../model/definition.js'
import { groupBy } from '../../model/order.js'
import { candidates } from './candidates.js'
import type { Claim } from './claims.js'
import { type Entry, entryOf, isCounted, type Pair, relate } from './entries.js'
import { findIncidentally } from './incidental.js'
import { respellClaim } from './names.js'
import { stemOf } from './near-miss.js'
import { resolveOwner } from './owners.js'
import { type FileText, inHeader } from './positions.js'
import { CONSTRUCTOR_ROUND, EXACT_ROUNDS, LAST_WORD_ROUND, looseRounds, nearMissRound, type Round } from './rounds.js'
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

/** Pairs listings and definitions one to one. Each round takes what the rounds before it left, so the best fit wins. */
export function pairUp(claims: Claim[], file: FileToPair, scoring: Scoring): Pairing {
  const pairing: Pairing = { pairs: [], unpaired: claims, byName: entriesByName(file.entries, scoring) }
  for (const round of EXACT_ROUNDS) play(round, pairing, ({ name }) => pairing.byName.get(name), scoring)
  const asGiven = pairing.unpaired.map((claim) => ({ ...claim }))
  if (asGiven.length > 0) pairLoosely(pairing, file, scoring)
  findIncidentally(file.entries, pairing, asGiven, scoring)
  return pairing
}

function pairLoosely(pairing: Pairing, file: FileToPair, scoring: Scoring): void {
  const { byName } = pairing
  const namesakesOf = ({ name }: Claim) => byName.get(name)
  for (const definition of file.others) {
    const entry = entryOf(file.path, definition, scoring)
    byName.set(entry.name, [...(byName.get(entry.name) ?? []), entry])
  }
  respellUnpaired(pairing, scoring)
  resolveAliases(pairing, file.entries)
  if (pairing.unpaired.some(namesakesOf)) {
    for (const round of looseRounds(file.text, scoring)) play(round, pairing, namesakesOf, scoring)
  }
  if (pairing.unpaired.length === 0) return

  const open = file.entries.filter(({ pair }) => !pair)
  const byStem = groupBy(open, ({ name }) => stemOf(name))
  play(nearMissRound(file.text, scoring), pairing, ({ name }) => byStem.get(stemOf(name)), scoring)
  const constructors = open.filter(({ definition }) => definition.tags?.includes('constructor'))
  const byClass = groupBy(constructors, ({ owner }) => owner)
  play(CONSTRUCTOR_ROUND, pairing, ({ name }) => byClass.get(name), scoring)
  play(LAST_WORD_ROUND, pairing, ({ name }) => byName.get(/\s[*&]*(\w+)$/.exec(name)?.[1] ?? ''), scoring)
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
    const isMisplaced = rules.match === 'owner' && lacksOwnerOfNamesake(claim, entry, round)
    entry.pair = { claim, entry, finds: round.finds && !isMisplaced && (!isMereRepeat || rules.count === 'paired') }
    pairing.pairs.push(entry.pair)
  }
  pairing.unpaired = unpaired
}

/** An uncounted `attr_reader :total` fits any owner, but the `def total` that would be found with it does not. */
function lacksOwnerOfNamesake({ owner }: Claim, entry: Entry, { clue }: Round): boolean {
  if (entry.owner === undefined || entry.owner === owner || (owner === '' && clue === 'line')) return false
  return entry.status !== 'counted' && isCounted(entry)
}

/** Two definitions of one name on one line, such as a getter and its setter, are rightly listed alike. */
function sharesLine({ line }: Claim, entry: Entry, namesakes: Entry[]): boolean {
  return inHeader(line, entry.definition) && namesakes.some(({ pair, definition }) => pair && inHeader(line, definition))
}

function resolveAliases({ unpaired, byName }: Pairing, entries: Entry[]): void {
  const isDefined = ({ listing, kinds }: Claim) =>
    byName.get(listing.name)?.some(({ definition }) => kinds.includes(definition.kind))
  for (const { name, definition } of entries) {
    if (!definition.aliases) continue
    for (const claim of unpaired) {
      if (claim.kinds.includes(definition.kind) && definition.aliases.includes(claim.listing.name) && !isDefined(claim))
        claim.name = name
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

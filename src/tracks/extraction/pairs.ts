import type { ReferenceDefinition } from '../../model/definition.js'
import { groupBy } from '../../model/order.js'
import type { Claim } from './claims.js'
import { type Entry, entryOf, findingPair, type Pair, relate } from './entries.js'
import { coversKind, hasOwner, respellClaim } from './fits.js'
import { nearMiss, stemOf } from './near-miss.js'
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
  entriesNamed(name: string): Entry[] | undefined
}

type Test = (claim: Claim, entry: Entry) => boolean

const hasKind: Test = ({ kinds }, { definition }) => kinds[0] === definition.kind
const isExact: Test = (claim, entry) => hasKind(claim, entry) && (entry.owner === undefined || entry.owner === claim.owner)

/** Pairs listings and definitions one to one. Each round takes what the rounds before it left, so the best fit wins. */
export function pairUp(claims: Claim[], { path, entries, others, text }: FileToPair, scoring: Scoring): Pairing {
  const byName: Map<string, Entry[]> = groupBy(entries, ({ name }) => name)
  for (const namesakes of byName.values()) {
    if (namesakes.length === 1) continue
    relate(namesakes, scoring)
    namesakes.sort((a, b) => Number(b.status === 'counted') - Number(a.status === 'counted'))
  }
  const pairs: Pair[] = []
  const seen = new Set<string>()
  let unpaired = claims
  const result = () => ({ pairs, unpaired, entriesNamed: (name: string) => byName.get(name) })
  const namesakesOf = ({ name }: Claim) => byName.get(name)

  const round = (finds: boolean, fits: Test, candidatesFor = namesakesOf) => {
    unpaired = unpaired.filter((claim) => {
      const candidates = candidatesFor(claim)
      const entry = candidates?.find((each) => !each.pair && fits(claim, each))
      if (!entry) return true
      const isAlone = candidatesFor === namesakesOf && candidates?.length === 1 && finds
      const signature = isAlone ? undefined : signatureOf(claim)
      const repeats = signature !== undefined && seen.has(signature)
      const isThere = inHeader(claim.line, entry.definition)
      // One line cannot stand for two overloads. With no lines, a repeat is all that a tool can say of the second.
      if (repeats && claim.line !== undefined && !isThere) return true
      const mayFind = !repeats || isThere || scoring.rules.count === 'paired'
      if (signature !== undefined) seen.add(signature)
      entry.pair = { claim, entry, finds: finds && mayFind, repeats }
      pairs.push(entry.pair)
      return false
    })
  }

  round(true, (claim, entry) => inHeader(claim.line, entry.definition) && isExact(claim, entry))
  round(true, isExact)
  if (unpaired.length === 0) return result()

  for (const definition of others) {
    const entry = entryOf(path, definition, scoring)
    const namesakes = byName.get(entry.name) ?? []
    namesakes.push(entry)
    byName.set(entry.name, namesakes)
  }
  for (const { claim } of pairs) seen.add(signatureOf(claim))
  for (const claim of unpaired) respellClaim(claim, (name) => byName.get(name), scoring)

  const isAt: Test = ({ line }, { definition }) => startsAt(line, definition, text, scoring)
  const covers: Test = (claim, entry) => coversKind(claim, entry, scoring)
  const byNameAlone = scoring.rules.match === 'name'
  for (const kindFits of [hasKind, covers]) {
    round(true, (claim, entry) => kindFits(claim, entry) && hasOwner(claim, entry) && isAt(claim, entry))
    round(true, (claim, entry) => kindFits(claim, entry) && (byNameAlone || claim.owner === '') && isAt(claim, entry))
    round(true, (claim, entry) => kindFits(claim, entry) && hasOwner(claim, entry))
    if (byNameAlone) round(true, kindFits)
  }

  // What is left is wrong in some way. A macro looks like a function, but a variable or a field does not.
  const mayBeMeant: Test = ({ line }, { status, definition }) =>
    (status !== 'other' || definition.kind === 'macro') && (line === undefined || !isUnread(line, text))
  const isOpen: Test = (claim, entry) => mayBeMeant(claim, entry) && !findingPair(entry)
  for (const isCharged of [true, false]) {
    const mistaken = (fits: Test) =>
      round(false, (claim, entry) => (claim.kind !== undefined) === isCharged && fits(claim, entry))
    mistaken((claim, entry) => mayBeMeant(claim, entry) && isAt(claim, entry))
    // A listing that may as well be about what is not counted explains no miss.
    mistaken((claim, entry) => entry.status !== 'counted' && isOpen(claim, entry) && covers(claim, entry))
    mistaken((claim, entry) => isOpen(claim, entry) && covers(claim, entry))
    mistaken(isOpen)
  }
  if (unpaired.length === 0) return result()

  const byStem = groupBy(
    entries.filter(({ pair }) => !pair),
    ({ name }) => stemOf(name),
  )
  const isPlaced: Test = (claim, entry) => byNameAlone || hasOwner(claim, entry) || (claim.owner === '' && isAt(claim, entry))
  const isNear: Test = (claim, entry) =>
    isOpen(claim, entry) && covers(claim, entry) && isPlaced(claim, entry) && nearMiss(entry.name, claim.name) !== undefined
  round(false, isNear, ({ name }) => byStem.get(stemOf(name)))
  return result()
}

export function signatureOf({ name, kinds, owner, line }: Claim): string {
  return `${name}\0${kinds[0]}\0${owner}\0${line}`
}

import { assign } from '../../../identity/assign.js'
import { indexBy } from '../../../identity/entity.js'
import { stemOf } from '../../../identity/near-miss.js'
import { remembering } from '../../../model/order.js'
import { type Claim, signatureOf } from './claims.js'
import type { Entry, Pair } from './entries.js'
import { costOf, type File, isNear, pairOf } from './fit.js'
import { isLocal } from './locals.js'

/** A listing for which the file has no definition left. */
export interface Leftover {
  claim: Claim
  /** The definition that it would find, had another listing not found it. */
  repeats?: Entry | undefined
  isLocal?: boolean
}

/** Where to look for a listing's definition. */
interface Search {
  candidates(claim: Claim): readonly Entry[]
  /** What sets it apart here, besides its words. Listings that are equal in both share the work. */
  key(claim: Claim): unknown
}

const NONE: readonly never[] = []

/**
 * Pairs listings and definitions one to one, at the least cost, and sets each entry's `pair`. A file can have thousands
 * of equal names, so the options are not all listed at once. They come in the order of their cost, each time for the
 * listings that are left: those that it finds at its line, then under its owner, and then all that have its name or stem.
 */
export function pairUp(claims: readonly Claim[], file: File): Leftover[] {
  const { atLine, underOwner, anywhere, misspelled } = searchesIn(file)
  const fitAmong = (claim: Claim, search: Search, isWanted: (pair: Pair) => boolean) =>
    search.candidates(claim).find((entry) => {
      const pair = pairOf(claim, entry, file)
      return pair && (claim.line === undefined || isNear(pair.place)) && isWanted(pair)
    })
  const repeated = (claim: Claim, search: Search) => fitAmong(claim, search, (pair) => finds(pair) && pair.owner !== 'wrong')

  const leftovers: Leftover[] = []
  const misread: Claim[] = []
  const astray: Claim[] = []
  const seen = new Set<string>()
  for (const claim of pairAmong(claims, atLine, (pair) => finds(pair) && isNear(pair.place), file)) {
    const repeats = repeated(claim, atLine)
    if (claim.line === undefined) astray.push(claim)
    else if (!repeats && fitAmong(claim, atLine, ({ entry }) => !entry.pair)) misread.push(claim)
    else if (repeats?.definition.line !== claim.line && isLocal(claim, file)) leftovers.push({ claim, isLocal: true })
    // One line cannot stand for two places. With no lines, a repeat is all that a tool can say of a second overload.
    else if (repeats || seen.has(signatureOf(claim))) leftovers.push({ claim, repeats })
    else astray.push(claim)
    if (claim.line !== undefined) seen.add(signatureOf(claim))
  }
  const unowned = pairAmong(astray, underOwner, (pair) => finds(pair) && pair.owner === 'right', file)
  const unfound = pairAmong(unowned, anywhere, finds, file)
  const unexplained = [...pairAmong(misread, atLine, Boolean, file), ...pairAmong(unfound, anywhere, Boolean, file)]
  for (const claim of pairAmong(unexplained, misspelled, ({ name }) => name === 'near', file)) {
    const repeats = claim.line === undefined ? (repeated(claim, underOwner) ?? repeated(claim, anywhere)) : undefined
    leftovers.push({ claim, repeats, isLocal: !repeats && isLocal(claim, file) })
  }
  return leftovers
}

function finds({ outcome }: Pair): boolean {
  return outcome === 'found'
}

/** Returns the listings that are left. */
function pairAmong(claims: readonly Claim[], search: Search, isWanted: (pair: Pair) => boolean, file: File): Claim[] {
  if (claims.length === 0) return []
  const shared = new Map<string, Pair[]>()
  const options = claims.map((claim) => {
    const candidates = search.candidates(claim)
    const key = candidates.length > 1 ? `${wordingOf(claim)}\0${search.key(claim)}` : ''
    const pairs = shared.get(key) ?? []
    if (shared.has(key)) return pairs
    if (key) shared.set(key, pairs)
    for (const entry of candidates) {
      const pair = entry.pair ? undefined : pairOf(claim, entry, file)
      if (pair && isWanted(pair)) pairs.push(pair)
    }
    return pairs
  })
  const given = assign(options, ({ entry }) => entry, costOf)
  return claims.filter((claim, index) => {
    const pair = given[index]
    if (pair) pair.entry.pair = pair.claim === claim ? pair : pairOf(claim, pair.entry, file)
    return !pair?.entry.pair
  })
}

function wordingOf({ mention: { key, tokens, isOwnerVague }, listing: { kind, parameters, visibility }, kinds }: Claim): string {
  return `${key}\0${tokens}\0${kinds}\0${kind}\0${isOwnerVague}\0${JSON.stringify(parameters)}\0${visibility}`
}

function searchesIn({ entries, byKey, text }: File): Record<'atLine' | 'underOwner' | 'anywhere' | 'misspelled', Search> {
  const namesakes = ({ mention: { key, tokens } }: Claim) => byKey.get(key) ?? tokens.flatMap((each) => byKey.get(each) ?? [])
  const byLine = indexes(({ definition: { line = 0, headerLine = line, otherLines = [] } }) => [
    ...Array.from({ length: line - headerLine + 1 }, (_, index) => headerLine + index),
    ...otherLines,
  ])
  const byOwner = indexes(({ owners }) => owners.map((chain) => chain.at(-1)))
  const byStem = indexes(({ keys }) => [stemOf(keys[0])])
  const ownerAndLine = ({ mention, line }: Claim) => `${mention.owners.join('\0')}\0${line}`
  return {
    atLine: {
      candidates(claim) {
        if (claim.line === undefined) return NONE
        const all = namesakes(claim)
        return all.length <= 1 ? all : (byLine(all).get(claim.line) ?? byLine(all).get(text.codeFrom(claim.line)) ?? NONE)
      },
      key: ownerAndLine,
    },
    underOwner: {
      candidates(claim) {
        const all = namesakes(claim)
        if (all.length <= 1) return all
        const [first, ...more] = new Set(claim.mention.owners.map((chain) => chain.at(-1)))
        return more.reduce((some, each) => some.concat(byOwner(all).get(each) ?? []), byOwner(all).get(first) ?? [])
      },
      key: ({ mention, line }) => `${mention.owners.join('\0')}\0${!line}`,
    },
    // Nothing that is left is found under the listing's owner, so it only matters whether that names one.
    anywhere: { candidates: namesakes, key: ({ mention, line }) => [mention.owners.length > 0, !line, !text.unreadAt(line)] },
    misspelled: {
      candidates: ({ mention }) => (mention.isUnnamed ? NONE : (byStem(entries).get(stemOf(mention.key)) ?? NONE)),
      key: ownerAndLine,
    },
  }
}

/** Indexes a list when it is first asked about. */
function indexes<Key>(keysOf: (entry: Entry) => Key[]): (entries: readonly Entry[]) => Map<Key, Entry[]> {
  return remembering((entries) => indexBy(entries, keysOf))
}

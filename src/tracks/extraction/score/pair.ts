import { assign, type Option } from '../../../identity/assign.js'
import { indexBy } from '../../../identity/entity.js'
import { ownerFit, placeFit } from '../../../identity/fit.js'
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

/** Where to look for a listing's definition. Listings with one key fit what is found there alike, and share the work. */
interface Search {
  candidates(claim: Claim): readonly Entry[]
  key(claim: Claim): string
  accepts?(claim: Claim, entry: Entry): boolean
}

type Choice = Option<Entry> & { pair: Pair }
type Test = (pair: Pair) => boolean

const NONE: readonly never[] = []

/**
 * Pairs listings and definitions one to one, at the least cost, and sets each entry's `pair`. A file can have thousands
 * of equal names, so the options are not all listed at once. They come in the order of their cost, each time for the
 * listings that are left: those that it finds at its line, those that it finds elsewhere, and those whose miss it explains.
 */
export function pairUp(claims: readonly Claim[], file: File): Leftover[] {
  const { atLine, underOwner, anywhere, misspelled } = searchesIn(file)
  const leftovers: Leftover[] = []
  const misread: Claim[] = []
  const astray = claims.filter(({ line }) => line === undefined)
  const seen = new Set<string>()
  // One line cannot stand for two places. With no lines, a repeat is all that a tool can say of a second overload.
  const placed = claims.filter(({ line }) => line !== undefined)
  for (const claim of pairAmong(placed, [atLine], finds, file)) {
    const repeats = fitAmong(claim, [atLine], file, isRepeat)
    const signature = signatureOf(claim)
    if (repeats && repeats.definition.line === claim.line) leftovers.push({ claim, repeats })
    else if (!repeats && fitAmong(claim, [atLine], file, ({ entry }) => !entry.pair)) misread.push(claim)
    else if (isLocal(claim, file)) leftovers.push({ claim, isLocal: true })
    else if (repeats || seen.has(signature)) leftovers.push({ claim, repeats })
    else astray.push(claim)
    seen.add(signature)
  }
  const unfound = pairAmong(astray, [underOwner, anywhere], finds, file)
  // Code that the reference passed over may find its twin, but is no mistake about it.
  const isPassedOver = ({ line }: Claim) => line !== undefined && file.text.unreadAt(line) !== undefined
  const unexplained = [
    ...pairAmong(misread, [atLine], () => true, file),
    ...pairAmong(
      unfound.filter((claim) => !isPassedOver(claim)),
      [underOwner, anywhere, misspelled],
      () => true,
      file,
    ),
    ...unfound.filter(isPassedOver),
  ]
  for (const claim of unexplained) {
    const repeats = claim.line === undefined ? fitAmong(claim, [underOwner, anywhere], file, isRepeat) : undefined
    leftovers.push({ claim, repeats, isLocal: !repeats && isLocal(claim, file) })
  }
  return leftovers
}

function finds({ outcome }: Pair): boolean {
  return outcome === 'found'
}

function isRepeat(pair: Pair): boolean {
  return finds(pair) && pair.owner !== 'wrong'
}

/** Returns the listings that are left. */
function pairAmong(claims: readonly Claim[], searches: Search[], isWanted: Test, file: File): readonly Claim[] {
  let open = claims
  for (const search of searches) {
    if (open.length === 0) break
    const shared = new Map<string, Choice[]>()
    const choices = open.map((claim) => {
      const candidates = search.candidates(claim)
      const key = candidates.length > 1 ? search.key(claim) : undefined
      const list = (key !== undefined && shared.get(key)) || choicesOf(claim, candidates, search, isWanted, file)
      if (key !== undefined) shared.set(key, list)
      return list
    })
    const given = assign(choices)
    open = open.filter((claim, index) => {
      const [entry, first] = [given[index], choices[index]?.[0]?.pair]
      if (entry) entry.pair = first?.claim === claim && first.entry === entry ? first : pairOf(claim, entry, file)
      return !entry?.pair
    })
  }
  return open
}

function choicesOf(claim: Claim, candidates: readonly Entry[], { accepts }: Search, isWanted: Test, file: File): Choice[] {
  const choices: Choice[] = []
  for (const target of candidates) {
    const pair = target.pair || accepts?.(claim, target) === false ? undefined : pairOf(claim, target, file)
    if (pair && isWanted(pair)) choices.push({ target, cost: costOf(pair), pair })
  }
  return choices
}

function fitAmong(claim: Claim, searches: Search[], file: File, isWanted: Test): Entry | undefined {
  for (const { candidates, accepts } of searches) {
    for (const entry of candidates(claim)) {
      const pair = accepts?.(claim, entry) === false ? undefined : pairOf(claim, entry, file)
      if (pair && isWanted(pair)) return entry
    }
  }
  return undefined
}

function searchesIn({ entries, byKey, text }: File): Record<'atLine' | 'underOwner' | 'anywhere' | 'misspelled', Search> {
  const namesakes = ({ mention: { key, tokens } }: Claim) => byKey.get(key) ?? tokens.flatMap((each) => byKey.get(each) ?? [])
  const byLine = indexes(({ definition: { line = 0, headerLine = line, otherLines = [] } }) => [
    ...Array.from({ length: line - headerLine + 1 }, (_, index) => headerLine + index),
    ...otherLines,
  ])
  const byOwner = indexes(({ owners }) => owners.map((chain) => chain.at(-1)))
  const byStem = indexes(({ keys }) => [stemOf(keys[0])])
  const wording = ({ mention, kinds, listing, line }: Claim) =>
    `${mention.key}\0${mention.tokens}\0${kinds}\0${listing.kind}\0${mention.isOwnerVague}\0${line === undefined}` +
    JSON.stringify([listing.parameters, listing.visibility])
  const withOwner = (claim: Claim) => `${wording(claim)}\0${claim.mention.owners.join('\0')}`
  return {
    atLine: {
      candidates(claim) {
        if (claim.line === undefined) return NONE
        const all = namesakes(claim)
        return all.length <= 1 ? all : (byLine(all).get(claim.line) ?? byLine(all).get(text.codeFrom(claim.line)) ?? NONE)
      },
      key: (claim) => `${withOwner(claim)}\0${claim.line}`,
      accepts: ({ line }, { definition }) => isNear(placeFit(line, definition, text.codeFrom)),
    },
    underOwner: {
      candidates(claim) {
        const all = namesakes(claim)
        const said = claim.mention.owners.length > 0 ? claim.mention.owners.map((chain) => chain.at(-1)) : [undefined]
        const [first, ...more] = all.length <= 1 ? [all] : [...new Set(said)].map((each) => byOwner(all).get(each) ?? NONE)
        return more.length > 0 ? [first ?? NONE, ...more].flat() : (first ?? NONE)
      },
      key: withOwner,
      accepts: ({ mention }, entry) => ownerFit(mention, entry) === 'right',
    },
    // Nothing that is left has the listing's owner, so it only matters whether that names one.
    anywhere: { candidates: namesakes, key: (claim) => `${wording(claim)}\0${claim.mention.owners.length > 0}` },
    misspelled: {
      candidates: ({ mention }) => (mention.isUnnamed ? NONE : (byStem(entries).get(stemOf(mention.key)) ?? NONE)),
      key: (claim) => `${withOwner(claim)}\0${claim.line}`,
    },
  }
}

/** Indexes a list when it is first asked about. */
function indexes<Key>(keysOf: (entry: Entry) => Key[]): (entries: readonly Entry[]) => Map<Key, Entry[]> {
  return remembering((entries) => indexBy(entries, keysOf))
}

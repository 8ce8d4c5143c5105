import { indexBy } from '../../../identity/entity.js'
import { inHeader } from '../../../identity/fit.js'
import { stemOf } from '../../../identity/near-miss.js'
import { remembering } from '../../../model/order.js'
import { type Claim, signatureOf } from './claims.js'
import type { Entry, File, Pair } from './entries.js'
import { pairOf } from './fit.js'
import { isLocal } from './locals.js'

/** So few namesakes are all tried. A file can have thousands: those are indexed, and listings that say the same share the work. */
const FEW = 8

/** What a listing may be about: a definition of its name, or where none of those is left for it, one that it misspells. */
export function searchIn(file: File): Record<'namesakes' | 'nearMisses', (claim: Claim) => Pair[][]> {
  const { entries, byKey, text } = file
  const byTokens = unionOf(byKey)
  const byLine = remembering((all: Entry[]) => indexBy(all, headerLines))
  const byOwner = remembering((all: Entry[]) => unionOf(indexBy(all, nearestOwners)))
  const byStem = remembering((all: Entry[]) =>
    indexBy(all, (each) => (each.pair || each.standing === 'debatable' ? [] : [stemOf(each.keys[0])])),
  )
  const shared = remembering((_: Entry[]) => new Map<string, Pair[]>())
  const pairsWith = (claim: Claim, some: Entry[] = [], isWanted?: (pair: Pair) => boolean) => {
    const key = some.length > FEW && wordingOf(claim)
    const known = key && shared(some).get(key)
    if (known) return known
    const pairs: Pair[] = []
    for (const entry of some) {
      const pair = pairOf(claim, entry, file)
      if (!pair || isWanted?.(pair) === false) continue
      pairs.push(pair)
      entry.suitors += 1
    }
    if (key) shared(some).set(key, pairs)
    return pairs
  }
  const atLine = (all: Entry[], line: number) =>
    all.length > FEW ? (byLine(all).get(line) ?? []) : all.filter((each) => inHeader(line, each.definition))
  const placed = new Set<string>()
  return {
    namesakes(claim) {
      const { line, mention } = claim
      const all = byKey.get(mention.key) ?? byTokens(mention.tokens.join('\0'))
      if (all.length === 0) return []
      if (line !== undefined) {
        // What stands at a definition is about that one, and one line cannot stand for two places.
        const here = atLine(all, line)
        const pairs = pairsWith(claim, here.length > 0 ? here : atLine(all, text.codeFrom(line)))
        if (pairs.length > 0 || placed.has(signatureOf(claim)) || isLocal(claim, file)) return [pairs]
        placed.add(signatureOf(claim))
      }
      if (all.length <= FEW) return [pairsWith(claim, all)]
      // It only matters that its line is another one, and outside its own owner, whether it names one.
      const astray = { ...claim, line: line && (text.unreadAt(line)?.[0] ?? Number.POSITIVE_INFINITY) }
      const stranger = { ...astray, mention: { ...mention, owners: mention.owners.length > 0 ? [['']] : [] } }
      const owned = byOwner(all)(nearestOwners(mention).join('\0'))
      return [pairsWith(astray, owned, ({ owner }) => owner === 'right'), pairsWith(stranger, all)]
    },
    nearMisses(claim) {
      const pairs = pairsWith(claim, byStem(entries).get(stemOf(claim.mention.key)), ({ name }) => name === 'near')
      return pairs.length === 0 || claim.mention.isUnnamed || (claim.line && isLocal(claim, file)) ? [] : [pairs]
    },
  }
}

/** Those under any of the keys, which are joined by NUL. The same keys give the same list. */
function unionOf(index: Map<string, Entry[]>): (keys: string) => Entry[] {
  return remembering((keys) => [...new Set(keys.split('\0').flatMap((key) => index.get(key) ?? []))])
}

function nearestOwners({ owners }: Entry | Claim['mention']): string[] {
  return owners.map((chain) => chain.at(-1) ?? '')
}

function headerLines({ first, definition: { line = 0, otherLines = [] } }: Entry): number[] {
  return [...Array.from({ length: line - first + 1 }, (_, index) => first + index), ...otherLines]
}

function wordingOf({ mention, listing: { kind, parameters, visibility }, kinds, line }: Claim): string {
  return `${line}${JSON.stringify([mention, kind, kinds, parameters, visibility])}`
}

import { groupBy } from '../../model/order.js'
import type { Claim } from './claims.js'
import type { Entry } from './entries.js'

/** What a round of pairing needs to agree. */
export type Clue = 'line' | 'owner'

/** Up to this many namesakes are simply tried in turn. An OpenAPI file has thousands of keys called `type`. */
const FEW = 32

interface Index {
  inOrder: Entry[]
  byOwner: Map<string | undefined, Entry[]>
}

const indexes = new WeakMap<Entry[], Index>()

/** The namesakes that are worth trying for a claim. */
export function candidates(namesakes: Entry[], { line, owner }: Claim, clue: Clue | undefined): Entry[] {
  if (namesakes.length <= FEW || clue === undefined) return namesakes
  const { inOrder, byOwner } = indexOf(namesakes)
  if (clue === 'owner') return (byOwner.get(owner) ?? []).concat(byOwner.get(undefined) ?? [])
  if (line === undefined) return []
  // A header and its comment stand above the name, and the function that a constant holds below it.
  const next = firstFrom(line, inOrder)
  return inOrder.slice(Math.max(0, next - 1), Math.max(next + 1, firstFrom(line + 1, inOrder)))
}

function indexOf(namesakes: Entry[]): Index {
  const index = indexes.get(namesakes) ?? {
    inOrder: namesakes.toSorted((a, b) => lineOf(a) - lineOf(b)),
    byOwner: groupBy(namesakes, ({ owner }) => owner),
  }
  indexes.set(namesakes, index)
  return index
}

function firstFrom(line: number, inOrder: Entry[]): number {
  let [low, high] = [0, inOrder.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if (lineOf(inOrder[middle]) < line) low = middle + 1
    else high = middle
  }
  return low
}

function lineOf(entry: Entry | undefined): number {
  return entry?.definition.line ?? 0
}

import { escapeField, type Finding, fileKey } from './finding.js'
import { increment } from './order.js'

/**
 * How many findings have each key. A key is split before its name: first source, file and sort, then the name. Half a
 * million whole keys would take several times as long to build and to look up.
 */
export type Known = Map<string, Map<string, number>>

/** From whole keys, as `findingKey` gives them. */
export function knownOf(entries: Iterable<[key: string, count: number]>): Known {
  const known: Known = new Map()
  for (const [key, count] of entries) {
    const [place, name] = splitKey(key)
    increment(namesAt(known, place), name, count)
  }
  return known
}

export function* entriesOf(known: Known | undefined): Generator<[key: string, count: number]> {
  for (const [place, names] of known ?? []) for (const [name, count] of names) yield [`${place}\t${name}`, count]
}

/** What `known` has more of than `other`. */
export function* excessOf(
  known: Known | undefined,
  other: Known | undefined,
): Generator<[key: string, more: number, isNew: boolean]> {
  for (const [place, names] of known ?? []) {
    const otherNames = other?.get(place)
    for (const [name, count] of names) {
      const otherCount = otherNames?.get(name) ?? 0
      if (count > otherCount) yield [`${place}\t${name}`, count - otherCount, otherCount === 0]
    }
  }
}

export function tallyFindings(findings: readonly Finding[]): Known {
  const known: Known = new Map()
  const placeOf = placeKeys()
  for (const finding of findings) increment(namesAt(known, placeOf(finding)), escapeField(finding.name), finding.count ?? 1)
  return known
}

/** Known findings that are being ticked off. */
export interface Checklist {
  /** Uses up as many of its key as a finding counts for. Returns for how many there were none. */
  tick(finding: Finding): number
  left: Known
}

/** `known` itself is never changed. */
export function checklistOf(known: Known): Checklist {
  const left = new Map(known)
  const placeOf = placeKeys()
  const tick = (finding: Finding) => {
    const { count = 1 } = finding
    const [place, name] = [placeOf(finding), escapeField(finding.name)]
    let names = left.get(place)
    const had = names?.get(name)
    if (!names || !had) return count
    if (names === known.get(place)) {
      names = new Map(names)
      left.set(place, names)
    }
    if (had > count) names.set(name, had - count)
    else names.delete(name)
    if (names.size === 0) left.delete(place)
    return Math.max(0, count - had)
  }
  return { tick, left }
}

export function namesAt(known: Known, place: string): Map<string, number> {
  let names = known.get(place)
  if (!names) {
    names = new Map()
    known.set(place, names)
  }
  return names
}

function splitKey(key: string): [place: string, name: string] {
  const tab = key.lastIndexOf('\t')
  return [key.slice(0, tab), key.slice(tab + 1)]
}

/** Gives a finding's key without its name. The findings of a file stand together, so each is spelled once. */
function placeKeys(): (finding: Finding) => string {
  let last: Finding | undefined
  let byWhat = new Map<string, string>()
  return (finding) => {
    const { source, file, what } = finding
    if (last?.file !== file || last.source !== source) byWhat = new Map()
    last = finding
    const place = byWhat.get(what) ?? `${fileKey(source, file)}\t${escapeField(what)}`
    byWhat.set(what, place)
    return place
  }
}

import type { ReferenceDefinition } from '../../model/definition.js'
import { type Entry, findingPair, type Pair } from './entries.js'
import { coversKind, hasOwner } from './fits.js'
import { nearMiss } from './near-miss.js'
import type { Answer, Judged } from './outcomes.js'
import { endsAt, type FileText, isUnread, startsAt } from './positions.js'
import type { Scoring } from './rules.js'

/** The outcome of what the rules count as one: a definition, or under `count: 'once'` all that are the same. */
export function judge(first: Entry, answer: Answer, text: FileText, scoring: Scoring): Judged {
  const unit = scoring.rules.count === 'once' ? first.same : [first]
  // A name that is defined twice counts if either definition does.
  const entry = first.status === 'counted' ? first : unit.find(({ status }) => status === 'counted')
  if (!entry) {
    const skipped = unit.find(({ status }) => status === 'skipped')
    if (skipped) return { definition: skipped.definition, outcome: 'skipped', because: skipped.skippedBy }
    return { definition: first.definition, outcome: 'out of scope' }
  }
  const { definition } = entry
  if (!Array.isArray(answer)) return { definition, outcome: answer === 'not held' ? 'file not held' : 'tool error' }
  const found = findingPair(entry)
  if (!found) return judgeMiss(entry, scoring)

  const own = unit.length > 1 ? unit.flatMap(({ pair }) => (pair?.finds ? [pair] : [])) : []
  const best = own.find((pair) => hasRightLine(pair, text, scoring) && hasRightEnd(pair, text, scoring))
  const pair = best ?? own.find((each) => hasRightLine(each, text, scoring)) ?? own[0] ?? found
  return {
    definition,
    outcome: 'found',
    underOwner: entry.owner === undefined || isFoundUnderOwner(entry, unit, scoring),
    ownerGiven: pair.claim.owner !== '' && !pair.claim.listing.ownerInferred,
    foundBy: pair.claim.listing,
    rightLine: definition.line === undefined || pair.standsElsewhere ? undefined : hasRightLine(pair, text, scoring),
    rightEnd: definition.endLine === undefined || saysNoEnd(pair) ? undefined : hasRightEnd(pair, text, scoring),
    pairedWith: pair.entry.status === 'skipped' ? definition : pair.entry.definition,
  }
}

// Some definitions fit any owner. That excuses no namesake that is counted apart from them.
function isFoundUnderOwner(entry: Entry, unit: Entry[], { rules }: Scoring): boolean {
  return (rules.count === 'paired' ? unit : entry.same).some((each) => {
    const isPartOfIt = rules.count === 'once' && each.status === 'counted'
    return each.pair?.finds === true && hasOwner(each.pair.claim, isPartOfIt ? each : entry)
  })
}

function judgeMiss(entry: Entry, scoring: Scoring): Judged {
  const { definition } = entry
  const pair = entry.pair ?? entry.alike.find((each) => each.pair)?.pair
  if (!pair) return { definition, outcome: 'missed' }
  const { claim } = pair
  const listedAs = claim.listing
  if (claim.name !== entry.name)
    return { definition, outcome: 'near-miss name', listedAs, because: nearMiss(entry.name, claim.name) }
  if (!coversKind(claim, entry, scoring)) return { definition, outcome: 'wrong kind', listedAs }
  return hasOwner(claim, entry) ? { definition, outcome: 'missed' } : { definition, outcome: 'wrong owner', listedAs }
}

// A listing may stand at any overload, at either of a declaration and its definition, or in another `#if` branch.
function hasRightLine({ claim: { line }, entry }: Pair, text: FileText, scoring: Scoring): boolean {
  if (line === undefined) return false
  if (line === entry.typedef?.line || line === entry.definition.declarationLine) return true
  return anyPlaceOf(entry, (definition) => startsAt(line, definition, text, scoring)) || isUnread(line, text)
}

function saysNoEnd({ claim, standsElsewhere }: Pair): boolean {
  return standsElsewhere === true || claim.listing.endUnknown === true
}

// One span may run from the first overload or clause to the last.
function hasRightEnd({ claim: { line, listing }, entry }: Pair, text: FileText, scoring: Scoring): boolean {
  // A definition in one line needs no more than that line.
  const end = listing.endLine || line
  if (end === undefined || end < (line ?? 0)) return false
  if (end === entry.definition.declarationLine) return true
  const endsThere = (definition: ReferenceDefinition) =>
    listing.endLine ? endsAt(end, definition, text, scoring) : definition.endLine === end
  // The reference cannot tell where the twin in an inactive `#if` branch ends.
  return anyPlaceOf(entry, endsThere) || isUnread(end, text) || isUnread(line ?? end, text)
}

// A suite that skips prototypes asks for the line of the body.
function anyPlaceOf(entry: Entry, test: (definition: ReferenceDefinition) => boolean): boolean {
  const fits = ({ status, definition }: Entry) => status !== 'skipped' && test(definition)
  return fits(entry) || entry.same.some(fits)
}

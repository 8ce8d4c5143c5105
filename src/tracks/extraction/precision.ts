import type { ReferenceDefinition } from '../../model/definition.js'
import type { Claim } from './claims.js'
import { type Entry, isCounted, type Pair, skipRule } from './entries.js'
import { coversKind, hasOwner } from './fits.js'
import { isCallable, VALUE_KINDS } from './kind-words.js'
import { PLACEHOLDER } from './names.js'
import type { FileScore } from './outcomes.js'
import type { FileToPair, Pairing } from './pairs.js'
import { inHeader, isUnread, startsAt } from './positions.js'
import type { Scoring } from './rules.js'

/** Says which listings are real, invented or duplicates. The rest count on neither side. */
export function chargeListings(pairing: Pairing, file: FileToPair, scoring: Scoring): Pick<FileScore, 'listed' | 'duplicates'> {
  const listed: FileScore['listed'] = earning(pairing.pairs, scoring).map(({ claim, entry }) => ({
    listing: claim.listing,
    kind: entry.definition.kind,
    real: true,
  }))
  const duplicates: FileScore['duplicates'] = []
  if (pairing.unpaired.length === 0) return { listed, duplicates }

  const mistakes = new Set(pairing.pairs.filter(({ finds }) => !finds).map(({ claim }) => identityOf(claim, scoring)))
  for (const claim of pairing.unpaired) {
    if (claim.kind === undefined || PLACEHOLDER.test(claim.listing.name) || isInUnreadCode(claim, file)) continue
    const namesakes = pairing.byName.get(claim.name) ?? []
    const taken = namesakes.find((entry) => entry.pair && isAbout(claim, entry, scoring))
    if (taken ? !isCounted(taken) : isExcused(claim, claim.kind, namesakes, file, scoring)) continue
    const charged = { listing: claim.listing, kind: taken?.definition.kind ?? claim.kind }
    const identity = identityOf(claim, scoring)
    if (!taken && !mistakes.has(identity)) {
      const there = namesakes.find(({ definition }) => inHeader(claim.line, definition))
      listed.push({ ...charged, real: false, standsAt: there?.definition })
    } else if (claim.repeats || !isDeclaredAgain(claim, namesakes, file, scoring)) duplicates.push(charged)
    mistakes.add(identity)
  }
  return { listed, duplicates }
}

/** One pair for each definition that the rules count separately. */
function earning(pairs: Pair[], { rules }: Scoring): Pair[] {
  const credited = new Set<Entry[]>()
  return pairs.filter(({ entry, finds, claim }) => {
    if (!finds || (claim.repeats && rules.count !== 'paired')) return false
    if (rules.count !== 'once' || entry.same.length === 1) return entry.status === 'counted'
    if (credited.has(entry.same) || !isCounted(entry)) return false
    credited.add(entry.same)
    return true
  })
}

function isAbout(claim: Claim, entry: Entry, scoring: Scoring): boolean {
  return coversKind(claim, entry, scoring) && (claim.owner === '' || hasOwner(claim, entry))
}

function identityOf({ name, kind = '', owner }: Claim, { language }: Scoring): string {
  return `${name}\0${kind}\0${language.members.includes(kind) ? owner : ''}`
}

function isInUnreadCode({ line, name }: Claim, { text }: FileToPair): boolean {
  if (line !== undefined) return isUnread(line, text)
  return text.unread.some(([first, last]) =>
    text
      .lines()
      .slice(first - 1, last)
      .some((each) => mentions(each, name)),
  )
}

function isExcused(claim: Claim, kind: string, namesakes: Entry[], file: FileToPair, scoring: Scoring): boolean {
  if (namesakes.some(({ definition, status }) => definition.debatable && status !== 'other')) return true
  const asGiven = { ...claim.listing, kind }
  if (skipRule(file.path, asGiven, scoring) !== undefined) return true
  const isRespelled = !asGiven.name.toLowerCase().startsWith(claim.name.toLowerCase())
  if (isRespelled && skipRule(file.path, { ...asGiven, name: claim.name, owner: claim.owner }, scoring) !== undefined) return true
  if (!VALUE_KINDS.includes(kind)) return false
  return (
    file.entries.some(({ definition }) => holdsLocal(definition, claim)) || file.others.some((each) => holdsLocal(each, claim))
  )
}

/** References list no local variables, parameters or keys of a literal, so those are known by what holds them. */
function holdsLocal(definition: ReferenceDefinition, claim: Claim): boolean {
  const { name, kind, line = 0, endLine = 0 } = definition
  if (!isCallable(kind) && !VALUE_KINDS.includes(kind)) return false
  // That would be the definition itself, listed again.
  if (name === claim.name && inHeader(claim.line, definition)) return false
  if (claim.owner === name) return true
  return claim.line !== undefined && claim.line >= line && claim.line <= endLine
}

/** A forward declaration or one more clause, which a reference may fold into one definition. */
function isDeclaredAgain({ line, name }: Claim, namesakes: Entry[], { text }: FileToPair, scoring: Scoring): boolean {
  if (line === undefined || namesakes.some(({ definition }) => startsAt(line, definition, text, scoring))) return false
  return mentions(text.lines()[line - 1] ?? '', name)
}

function mentions(line: string, name: string): boolean {
  const escaped = name.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')
  return new RegExp(`(?<![\\p{L}\\p{N}_])${escaped}(?![\\p{L}\\p{N}_])`, 'iu').test(line)
}

import { placeFit } from '../../../identity/fit.js'
import type { Listed, ReferenceDefinition } from '../../../model/definition.js'
import type { Entry, File, Pair } from './entries.js'
import { isNear } from './fit.js'
import { isCallable } from './kind-words.js'
import type { Found } from './outcomes.js'
import { hasRightParameters, parameterDetail, parameterTags } from './parameters.js'
import { hasRightVisibility, visibilityDetail, visibilityTags } from './visibility.js'

/** What a listing may say besides a name, and be right or wrong about. */
export interface Measure {
  /** Its metric: the found definitions of which the listing is right ÷ those found. */
  id: string
  /** What is given, as in "the tool gives no lines". */
  noun: string
  /** The metric is absent until the tool gives it for a definition that it finds. */
  isGivenBy(found: Found): boolean
  /** A tool may give it for one form of definition and not for another. Each is then measured once the tool does. */
  isGivenByForm?: boolean
  /** Undefined where the reference does not say. */
  isRight(pair: Pair, entry: Entry, file: File): boolean | undefined
  /** A finding's sort, before the definition's kind. */
  fault: string
  /** What `explain` calls it. */
  outcome: string
  detail?(found: Found): string
  /** What it may share with others that are wrong. With these, the metric has causes. */
  tags?(found: Found): string[]
}

export const MEASURES: readonly Measure[] = [
  {
    id: 'lines',
    noun: 'lines',
    isGivenBy: ({ listing }) => Boolean(listing.line),
    isGivenByForm: true,
    isRight: hasRightLine,
    fault: 'misplaced',
    outcome: 'wrong lines',
    detail: (found) => listedLines(found, false),
  },
  {
    id: 'spans',
    noun: 'last lines',
    // Many tools end every variable on the line of its name, which says nothing about where it ends.
    isGivenBy: ({ listing: { line, endLine }, definition, sides }) =>
      (endLine ?? 0) > (sides[0] === definition.kind ? (line ?? 0) : 0),
    isGivenByForm: true,
    isRight: hasRightEnd,
    fault: 'wrong end of',
    outcome: 'wrong lines',
    detail: (found) => listedLines(found, true),
  },
  {
    id: 'kinds',
    noun: 'kinds',
    isGivenBy: ({ listing }) => Boolean(listing.kind),
    isRight: ({ claim }) => Boolean(claim.listing.kind),
    fault: 'no kind for',
    outcome: 'no kind',
  },
  {
    id: 'parameters',
    noun: 'parameters',
    isGivenBy: ({ listing, definition }) => Boolean(definition.parameters) && (listing.parameters ?? undefined) !== undefined,
    isRight: (pair, _, file) =>
      isOfTwin(pair, file) || (isListedAsHolder(pair) && !pair.claim.listing.parameters)
        ? undefined
        : hasRightParameters(pair.claim.listing, pair.entry.definition),
    fault: 'wrong parameters of',
    outcome: 'wrong parameters',
    detail: parameterDetail,
    tags: parameterTags,
  },
  {
    id: 'visibility',
    noun: 'visibility',
    isGivenBy: ({ listing, definition }) => Boolean(definition.visibility && listing.visibility),
    isGivenByForm: true,
    isRight: (pair, _, file) =>
      isOfTwin(pair, file) ? undefined : hasRightVisibility(pair.claim.listing, pair.entry.definition),
    fault: 'wrong visibility of',
    outcome: 'wrong visibility',
    detail: visibilityDetail,
    tags: visibilityTags,
  },
]

/** A line that only closes the statement around a definition, or that starts with its semicolon. */
const CLOSING = /^[);,]+$|^;/

/** `pair` found the entry, though it may be that of another declaration. */
export function measure(pair: Pair, entry: Entry, form: string, file: File): Found {
  const { definition, sides, overloads } = entry
  const isRight = MEASURES.map((each) => each.isRight(pair, entry, file))
  return { definition, fullName: overloads?.fullName, sides, form, listing: pair.claim.listing, isRight }
}

// A twin in code that the reference passed over has a signature of its own.
function isOfTwin({ claim, place }: Pair, { text }: File): boolean {
  return place === 'elsewhere' && text.unreadAt(claim.line) !== undefined
}

// It is a function, and is listed as the variable, property or class that it also is.
function isListedAsHolder({ kind, entry }: Pair): boolean {
  return kind === 'other' && isCallable(entry.definition.kind)
}

// The reference cannot tell where a twin stands in code that it passed over.
function hasRightLine({ claim }: Pair, { definition }: Entry, { text }: File): boolean | undefined {
  if (definition.line === undefined) return undefined
  return isNear(placeFit(claim.line, definition, text.codeFrom)) || text.unreadAt(claim.line) !== undefined
}

function hasRightEnd(pair: Pair, entry: Entry, file: File): boolean | undefined {
  const { definition } = entry
  const { line, listing } = pair.claim
  if (definition.endLine === undefined || listing.endUnknown) return undefined
  // A function that is listed as a class may run on over all that is added to it, and as a variable may end at its name.
  const isClass = definition.kind === 'function' && pair.claim.kinds[0] === 'class'
  if (isListedAsHolder(pair) && (isClass || (listing.endLine ?? line) === line)) return undefined
  // A definition in one line needs no more than that line.
  const end = listing.endLine || line
  if (end === undefined || end < (line ?? 0)) return false
  if (end === definition.endLine) return true
  // One span may run from the first overload or clause to the last.
  const endsThere = ({ standing, definition: each }: Entry) =>
    standing !== 'skipped' && (listing.endLine ? endsAt(end, each, file) : each.endLine === end)
  // What is passed over may hold a twin, unless it is this definition's own body, as a macro's is.
  const mayBeTwin = (at: number) => file.text.unreadAt(at) !== undefined && file.text.unreadAt(definition.line) === undefined
  return (
    (entry.overloads?.entries ?? [entry]).some(endsThere) ||
    (end > definition.endLine && mayBeTwin(end)) ||
    mayBeTwin(line ?? end)
  )
}

function endsAt(line: number, { endLine = line + 1, otherEndLines }: ReferenceDefinition, { text, scoring }: File): boolean {
  if (line === endLine || otherEndLines?.includes(line)) return true
  const lines = text.lines()
  if (line < endLine || line > lines.length) return false
  // A comment may open on its last line and run on.
  const last = lines[endLine - 1] ?? ''
  if (last.lastIndexOf('/*') > last.lastIndexOf('*/'))
    return line === lines.findIndex((each, index) => index >= endLine && each.includes('*/')) + 1
  const isOpenEnded = scoring.language.conventions?.openEnded === true
  const closes = (at: number) => !isOpenEnded && CLOSING.test(lines[at - 1]?.trim() ?? '')
  for (let at = endLine + 1; at <= line; at++) if (lines[at - 1]?.trim() && !text.isComment(at) && !closes(at)) return false
  return isOpenEnded || closes(line)
}

/** "listed at 12-20, is at 10-18". */
function listedLines({ definition: { headerLine, line, endLine }, listing }: Found, aboutEnd: boolean): string {
  const range = (first: Listed['line'], last: Listed['line']) => (last && last !== first ? `${first}-${last}` : `${first}`)
  const real = `is at ${range(headerLine ?? line, endLine)}`
  if (listing.line && !listing.endLine && aboutEnd) return `listed at ${listing.line} with no last line, ${real}`
  if (listing.line) return `listed at ${range(listing.line, listing.endLine)}, ${real}`
  return listing.endLine ? `listed as ending at ${listing.endLine}, ${real}` : `listed with no line, ${real}`
}

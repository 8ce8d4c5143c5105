import type { LineRange, ReferenceDefinition } from '../../model/definition.js'
import type { Scoring } from './rules.js'

/** What scoring may need to know about a file besides its definitions. */
export interface FileText {
  /** Read only when a listing is not where its definition is. */
  lines(): readonly string[]
  /** The code that the reference passed over. */
  unread: readonly LineRange[]
}

/** Here a body has no closing token, so tools disagree on whether the blank lines and comments after it are its own. */
const OPEN_ENDED = ['python', 'gdscript', 'yaml', 'toml', 'markdown']

/** How the last and the first line of a comment in several lines look. */
const BLOCKS = [
  { last: /\*\/$/, first: /\/\*/ },
  { last: /#>$/, first: /<#/ },
  { last: /^(--)?\]=*\](--)?$/, first: /^--+\[=*\[/ },
  { last: /^=end\b/, first: /^=begin\b/ },
  { last: /^"""$/, first: /"""$/, opens: /^@(module|type)?doc\b/ },
]

/** What a tool may take for the start of what follows: an `#if` around its attributes, or the opening of Go's `type (…)`. */
const LEAD_IN = /^#\s*if|^(type|var|const) ?\($/

/** A line that only closes the statement around a definition, or that starts with its semicolon. */
const CLOSING = /^[);,]+$|^;/

/** From its first decorator, attribute or modifier to its name. */
export function inHeader(line: number | undefined, definition: ReferenceDefinition): boolean {
  if (line === undefined || definition.line === undefined) return false
  return line <= definition.line && line >= (definition.headerLine ?? definition.line)
}

/** In its header, in the comment directly above that, or where the function that a constant holds starts. */
export function startsAt(line: number | undefined, definition: ReferenceDefinition, text: FileText, scoring: Scoring): boolean {
  if (line === undefined || definition.line === undefined) return false
  if (line > definition.line) return line === definition.valueLine
  const header = definition.headerLine ?? definition.line
  return line >= header || line >= commentAbove(header, text.lines(), scoring)
}

export function endsAt(line: number, { endLine }: ReferenceDefinition, text: FileText, scoring: Scoring): boolean {
  if (endLine === undefined || line < endLine) return false
  if (line === endLine) return true
  if (line === endOfTrailingComment(endLine, text.lines())) return true
  if (line > text.lines().length) return false
  const after = text
    .lines()
    .slice(endLine, line)
    .map((each) => each.trim())
  const isEmpty = (each: string) => each === '' || isLineComment(each, scoring)
  if (OPEN_ENDED.includes(scoring.language.language)) return after.every(isEmpty)
  return CLOSING.test(after.at(-1) ?? '') && after.every((each) => isEmpty(each) || CLOSING.test(each))
}

export function isUnread(line: number, { unread }: FileText): boolean {
  return unread.some(([first, last]) => line >= first && line <= last)
}

/** Where a comment closes that opens on line `last` and runs on. */
function endOfTrailingComment(last: number, lines: readonly string[]): number | undefined {
  const text = lines[last - 1] ?? ''
  if (text.lastIndexOf('/*') <= text.lastIndexOf('*/')) return undefined
  return lines.findIndex((each, index) => index >= last && each.includes('*/')) + 1
}

/** The first line of the comments that end directly above `header`, or else `header`. */
function commentAbove(header: number, lines: readonly string[], scoring: Scoring): number {
  const textAt = (line: number) => lines[line - 1]?.trim() ?? ''
  let top = header
  while (top > 1) {
    const start = commentStart(top - 1, textAt, scoring)
    if (start === undefined) break
    top = start
  }
  return top
}

function commentStart(last: number, textAt: (line: number) => string, scoring: Scoring): number | undefined {
  const block = BLOCKS.find((each) => each.last.test(textAt(last)))
  if (!block) return isLineComment(textAt(last), scoring) || LEAD_IN.test(textAt(last)) ? last : undefined
  let first = block.opens ? last - 1 : last
  while (first > 1 && !block.first.test(textAt(first))) first -= 1
  // A comment that follows code on its line belongs to that code.
  return textAt(first).search(block.opens ?? block.first) === 0 ? first : undefined
}

function isLineComment(text: string, { language }: Scoring): boolean {
  const [opening = ''] = (language.comment ?? '').split('%s')
  const marker = opening.trim()
  return text.startsWith('//') || (marker !== '' && text.startsWith(marker))
}

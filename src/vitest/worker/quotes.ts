import { clean, readText } from '../../system/files/text.js'

const MASK = '[source]'

/** A quote is known by this many characters from the start of a line. A shorter line, such as `else:`, is in any text. */
const START_LENGTH = 12

/** Masks the lines of these files that messages quote: whole, cut short, or as a JSON string has them. */
export function withoutQuotes(messages: readonly string[], files: Iterable<string>): string[] {
  const distinct = [...new Set(messages)]
  const starts = new Set(distinct.flatMap(startsIn))
  const linesByStart = new Map<string, Set<string>>()
  for (const file of starts.size > 0 ? files : []) {
    for (const line of spellingsOfLines(file)) {
      const start = line.slice(0, START_LENGTH)
      if (starts.has(start)) linesByStart.set(start, (linesByStart.get(start) ?? new Set<string>()).add(line))
    }
  }
  const masked = new Map(distinct.map((message) => [message, mask(message, linesByStart)]))
  return messages.map((message) => masked.get(message) ?? '')
}

/** The same, where the line is known. */
export function withoutQuotesOf(line: string, message: string): string {
  const start = line.slice(0, START_LENGTH)
  return message.includes(start) ? mask(message, new Map([[start, new Set([line])]])) : message
}

function startsIn(message: string): string[] {
  return Array.from({ length: message.length - START_LENGTH + 1 }, (_, at) => message.slice(at, at + START_LENGTH))
}

function spellingsOfLines(file: string): Set<string> {
  try {
    const lines = clean(readText(file)).split('\n')
    return new Set(lines.map((line) => line.trim()).flatMap((line) => [line, JSON.stringify(line).slice(1, -1)]))
  } catch {
    // What cannot be read was not quoted either.
    return new Set()
  }
}

function mask(message: string, linesByStart: ReadonlyMap<string, Set<string>>): string {
  let result = ''
  for (let at = 0; at < message.length; ) {
    const lines = [...(linesByStart.get(message.slice(at, at + START_LENGTH)) ?? [])]
    const length = lines.reduce((longest, line) => Math.max(longest, sharedLength(line, message, at)), 0)
    result += length > 0 ? MASK : message[at]
    at += length || 1
  }
  return result
}

function sharedLength(line: string, message: string, from: number): number {
  let length = 0
  while (length < line.length && line[length] === message[from + length]) length++
  return length
}

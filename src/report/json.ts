import type { Report } from '../model/report.js'

/** One line for each finding or metric, so that a report's diff can be read. */
export function formatReport(report: Report): string {
  // Joined once: a large report has tens of megabytes, which every level of nesting would copy.
  const parts: string[] = []
  write(report, '\n', parts)
  parts.push('\n')
  return parts.join('')
}

/** `newline` ends with the indentation of the line on which the value starts. */
function write(value: unknown, newline: string, parts: string[]): void {
  if (isScalar(value) || Object.values(value as object).every(isFlat)) {
    parts.push(JSON.stringify(value))
    return
  }
  const isArray = Array.isArray(value)
  const inner = `${newline} `
  let separator = isArray ? '[' : '{'
  for (const [key, member] of isArray ? value.entries() : Object.entries(value as object)) {
    if (member === undefined) continue
    parts.push(separator, inner, isArray ? '' : `${JSON.stringify(key)}: `)
    write(member, inner, parts)
    separator = ','
  }
  parts.push(newline, isArray ? ']' : '}')
}

function isScalar(value: unknown): boolean {
  return typeof value !== 'object' || value === null
}

function isFlat(value: unknown): boolean {
  return isScalar(value) || (Array.isArray(value) && value.every(isScalar))
}

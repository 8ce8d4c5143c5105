import type { z } from 'zod'
import { ERRORS } from './metric.js'
import type { findingGroupSchema, findingSchema } from './schemas/finding.js'

export type Finding = z.infer<typeof findingSchema>

/** A measurement keeps this many findings in a report, shared fairly between its metrics. */
export const FINDINGS_KEPT = 50_000

export type FindingGroup = z.infer<typeof findingGroupSchema>

export function ungrouped(groups: readonly FindingGroup[] = []): Finding[] {
  return groups.flatMap(({ names, ...shared }) => names.map((name) => ({ ...shared, name })))
}

const SOURCE_LINE_LENGTH = 160

/** Identifies a finding across runs, so it holds no line number. Fields are split by tabs. */
export function findingKey({ source, file, what, name }: Pick<Finding, 'source' | 'file' | 'what' | 'name'>): string {
  return `${fileKey(source, file)}\t${escapeField(what)}\t${escapeField(name)}`
}

export function fileKey(source: string, file: string): string {
  return `${escapeField(source)}\t${escapeField(file)}`
}

export function parseFindingKey(key: string): Pick<Finding, 'source' | 'file' | 'what' | 'name'> {
  const [source = '', file = '', what = '', name = ''] = key.split('\t').map(unescapeField)
  return { source, file, what, name }
}

/** The finding behind one of `errors`. */
export function toolError(source: string, message: string, file = ''): Finding {
  return { metric: ERRORS, what: 'tool error', source, file, name: '', detail: message.slice(0, 1000) }
}

export function countOf(findings: readonly { count?: number | undefined }[]): number {
  return findings.reduce((sum, finding) => sum + (finding.count ?? 1), 0)
}

/** A source line as a finding carries it. */
export function excerpt(line: string): string {
  const text = line.trim()
  return text.length > SOURCE_LINE_LENGTH ? `${[...text.slice(0, SOURCE_LINE_LENGTH + 1)].slice(0, -1).join('')}…` : text
}

/** Printable ASCII with no backslash, and no space at either end. */
const PLAIN_FIELD = /^(?! )[ -[\]-~]*(?<! )$/

// A leading or trailing space is escaped too: editors trim it from a ledger's line.
export function escapeField(text: string): string {
  if (PLAIN_FIELD.test(text)) return text
  return text.replace(/[\\\p{Cc}\p{Cs}\u2028\u2029]|^\s|\s$/gu, (character) =>
    character === '\\' ? '\\\\' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
}

export function unescapeField(text: string): string {
  return text.replace(/\\(?:\\|u([0-9a-f]{4}))/g, (_, hex?: string) =>
    hex ? String.fromCharCode(Number.parseInt(hex, 16)) : '\\',
  )
}

/** A metric's own findings count against it, and `family-all.key` also takes in those of `family.key`. */
export function countsAgainst(finding: Pick<Finding, 'metric'>, metric: string): boolean {
  return finding.metric === metric || finding.metric === metric.replace('-all.', '.')
}

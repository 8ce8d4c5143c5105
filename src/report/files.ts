import { join } from 'node:path'
import { refuseConflict, refuseNewerFormat } from '../floors/refusals.js'
import { messageOf, RecallError } from '../model/errors.js'
import { REPORT_FORMAT, type Report, reportSchema } from '../model/report.js'
import { validate } from '../model/validate.js'
import { clean, readText } from '../system/text.js'
import { corpusReader, noSource, storedLinesOnly, withoutSourceLines } from './embedded-source.js'
import { renderHtml } from './render/html/page.js'
import { renderMarkdown } from './render/markdown.js'
import { renderReleaseNotes } from './sections/release-notes.js'

export function readReport(path: string): Report {
  const remedy = 'Give a recall.json that a complete run wrote.'
  let text = ''
  let value: unknown
  try {
    text = clean(readText(path))
    value = JSON.parse(text)
  } catch (error) {
    refuseConflict(text, path)
    throw new RecallError(`Cannot read the report ${path}: ${messageOf(error)}. ${remedy}`)
  }
  refuseNewerFormat((value as { format?: unknown } | null)?.format, REPORT_FORMAT, path)
  return validate(reportSchema, value, `${path} is not a recall report`)
}

export interface PageOptions {
  misses: number
  /** False keeps every line of the corpus out of the written reports. */
  embedSource?: boolean
}

/** The files of a complete run. The pages are rendered from the JSON's own text, as `render` does it. */
export function reportFiles(folder: string, report: Report, { misses, embedSource = true }: PageOptions): [string, string][] {
  const stem = join(folder, report.profile === 'fast' ? 'recall' : `recall.${report.profile}`)
  const json = formatReport(validate(reportSchema, embedSource ? report : withoutSourceLines(report), 'The report'))
  const read = embedSource ? corpusReader(report.measurements) : noSource
  return [[`${stem}.json`, json], ...pageFiles(stem, JSON.parse(json) as Report, misses, read)]
}

export function pageFiles(stem: string, report: Report, misses: number, read = storedLinesOnly): [string, string][] {
  const pages: [string, string][] = [
    [`${stem}.md`, renderMarkdown(report, misses)],
    [`${stem}.html`, renderHtml(report, read)],
  ]
  const notes = renderReleaseNotes(report)
  return notes === undefined ? pages : [...pages, [`${stem}.release-notes.md`, notes]]
}

/** One line for each finding or metric, so that a report's diff can be read. */
function formatReport(report: Report): string {
  const write = (value: unknown, indent: string): string => {
    const members =
      typeof value === 'object' && value !== null ? Object.entries(value).filter(([, member]) => member !== undefined) : []
    const isFlat = (member: unknown) =>
      typeof member !== 'object' || (Array.isArray(member) && member.every((item) => typeof item !== 'object'))
    if (members.every(([, member]) => isFlat(member))) return JSON.stringify(value)
    const isArray = Array.isArray(value)
    const lines = members.map(
      ([key, member]) => `${indent} ${isArray ? '' : `${JSON.stringify(key)}: `}${write(member, `${indent} `)}`,
    )
    return `${isArray ? '[' : '{'}\n${lines.join(',\n')}\n${indent}${isArray ? ']' : '}'}`
  }
  return `${write(report, '')}\n`
}

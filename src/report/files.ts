import { join } from 'node:path'
import { migratedReport } from '../gate/floors/migrate.js'
import { refuseConflict, refuseNewerFormat } from '../gate/floors/refusals.js'
import { messageOf, RecallError } from '../model/errors.js'
import { REPORT_FORMAT, type Report, reportSchema } from '../model/report.js'
import { validate } from '../model/validate.js'
import { clean, readText } from '../system/files/text.js'
import { corpusReader, storedLinesOnly } from './embedded-source.js'
import { formatReport } from './json.js'
import { renderHtml } from './render/html/page.js'
import { renderMarkdown } from './render/markdown.js'
import { renderReleaseNotes } from './sections/release-notes.js'

export function readReport(path: string): Report {
  const remedy = 'Give a recall.json that a complete run wrote.'
  let text = ''
  let value: unknown
  try {
    text = clean(readText(path))
    value = migratedReport(text)
  } catch (error) {
    refuseConflict(text, path)
    throw new RecallError(`Cannot read the report ${path}: ${messageOf(error)}. ${remedy}`)
  }
  refuseNewerFormat((value as { format?: unknown } | null)?.format, REPORT_FORMAT, path)
  return validate(reportSchema, value, `${path} is not a recall report`)
}

export interface PageOptions {
  misses: number
}

// Compiling a schema takes about as long as checking this many findings without.
const FINDINGS_WORTH_COMPILING = 5000

/** The files of a complete run. The pages are rendered from just what the JSON holds, as `render` does it. */
export function reportFiles(folder: string, report: Report, { misses }: PageOptions): [string, string][] {
  const stem = join(folder, report.profile === 'fast' ? 'recall' : `recall.${report.profile}`)
  const jitless = report.measurements.reduce((sum, { findings }) => sum + findings.length, 0) < FINDINGS_WORTH_COMPILING
  const written = validate(reportSchema, report, 'The report', { jitless })
  const read = corpusReader(report.measurements)
  return [[`${stem}.json`, formatReport(written)], ...pageFiles(stem, written, misses, read)]
}

export function pageFiles(stem: string, report: Report, misses: number, read = storedLinesOnly): [string, string][] {
  const pages: [string, string][] = [
    [`${stem}.md`, renderMarkdown(report, misses)],
    [`${stem}.html`, renderHtml(report, read)],
  ]
  const notes = renderReleaseNotes(report)
  return notes === undefined ? pages : [...pages, [`${stem}.release-notes.md`, notes]]
}

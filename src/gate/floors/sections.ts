import { z } from 'zod'
import { RecallError } from '../../model/errors.js'
import { spellSection } from '../../model/stored.js'
import { clean } from '../../system/files/text.js'
import { refuseConflict, refuseNewerFormat } from './refusals.js'

/** A ledger or a list of hashes: a header, then lines of fields with tabs between them, under titles in brackets. */
export interface SectionedFormat {
  /** As the header has it. */
  name: string
  newest: number
  /** What a line holds, for an error. */
  line: string
}

const titleSchema = z.array(z.string()).min(2).max(4)

export function headerOf({ name }: SectionedFormat, format: number): string {
  return `# vitest-recall ${name}, format ${format}`
}

/** Gives each title to `open`, and each line under it to the function which that returns. It answers whether the line fits. */
export function readSections(
  saved: string,
  file: string,
  format: SectionedFormat,
  open: (title: string, format: number) => (fields: string[]) => boolean,
): void {
  const text = clean(saved)
  refuseConflict(text, file)
  const fail = (index: number, cause: string) =>
    new RecallError(`${file}:${index + 1}: ${cause}. Restore the file from version control, or mend the line.`)
  const lines = text.split('\n')
  const header = lines[0]?.trimEnd() ?? ''
  const found = Number(/[1-9]\d*$/.exec(header)?.[0])
  if (header !== headerOf(format, found)) throw fail(0, `expected "${headerOf(format, 1)}"`)
  refuseNewerFormat(found, format.newest, file)
  let readLine: ((fields: string[]) => boolean) | undefined
  lines.forEach((line, index) => {
    const trimmed = line.trimEnd()
    if (index === 0 || !trimmed) return
    const fields = trimmed.split('\t')
    const title = fields.length === 1 ? parseTitle(line) : undefined
    if (title) readLine = open(title, found)
    else if (fields.length === 1 || !readLine?.(fields)) throw fail(index, `expected a [section], or under one ${format.line}`)
  })
}

function parseTitle(line: string): string | undefined {
  try {
    return spellSection(titleSchema.parse(JSON.parse(line)))
  } catch {
    return undefined
  }
}

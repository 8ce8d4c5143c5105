import { z } from 'zod'
import { RecallError } from '../model/errors.js'
import type { FloorSet } from '../model/floors.js'
import { sortedBy } from '../model/order.js'
import { clean } from '../system/text.js'
import { refuseConflict, refuseNewerFormat } from './refusals.js'

/** By section, how many known findings have each key. */
export type Ledger = Map<string, Map<string, number>>

const FORMAT = 1
const HEADER = '# vitest-recall ledger, format'

/** One population on the reference version that a set was recorded on. */
export function sectionOf({ reference, recordedOn, profile }: FloorSet, population: string): string {
  return spellSection([reference, recordedOn ?? '', ...(profile ? [profile] : []), population])
}

export function parseLedger(text: string, file: string): Ledger {
  const [header = '', ...lines] = clean(text).split('\n')
  refuseConflict(clean(text), file)
  const format = header.startsWith(HEADER) ? Number(header.slice(HEADER.length)) : undefined
  refuseNewerFormat(format, FORMAT, file)
  const fail = (line: number, cause: string) =>
    new RecallError(`${file}:${line}: ${cause}. Restore the file from version control, or mend the line.`)
  if (format !== FORMAT) throw fail(1, `expected "${HEADER} ${FORMAT}"`)
  const ledger: Ledger = new Map()
  let section: Map<string, number> | undefined
  lines.forEach((line, index) => {
    const [source, path, what, name = '', count = '1', ...extra] = line.trimEnd().split('\t')
    if (!line.trim()) return
    if (path === undefined) {
      const title = parseSection(line)
      if (!title) throw fail(index + 2, 'expected a [section], or a finding with tabs between its fields')
      section = ledger.get(title) ?? new Map()
      ledger.set(title, section)
    } else if (!section || !what || extra.length > 0 || !/^[1-9]\d*$/.test(count)) {
      throw fail(index + 2, 'expected source, file, sort, name and an optional count, with tabs between them, under a [section]')
    } else {
      const key = [source, path, what, name].join('\t')
      section.set(key, Math.max(section.get(key) ?? 0, Number(count)))
    }
  })
  return ledger
}

export function formatLedger(ledger: Ledger): string {
  const sections = sortedBy(ledger, ([title]) => title).map(([title, known]) =>
    [
      title,
      ...sortedBy(known, ([key]) => key).map(([key, count]) => (count > 1 ? `${key}\t${count}` : key.replace(/\t$/, ''))),
    ].join('\n'),
  )
  return `${[`${HEADER} ${FORMAT}`, ...sections].join('\n\n')}\n`
}

function spellSection(parts: string[]): string {
  return `[${parts.map((part) => JSON.stringify(part)).join(', ')}]`
}

function parseSection(line: string): string | undefined {
  try {
    return spellSection(z.array(z.string()).min(3).max(4).parse(JSON.parse(line)))
  } catch {
    return undefined
  }
}

import { type Known, namesAt } from '../../model/known.js'
import { compareText, sortedBy } from '../../model/order.js'
import type { Ledger } from '../../model/stored.js'
import { headerOf, readSections, type SectionedFormat } from './sections.js'

const LEDGER: SectionedFormat = {
  name: 'ledger',
  newest: 2,
  line: 'a finding with tabs between its source, file, sort, name and optional count',
}

/** Up to this many, each finding is a whole line, which a search or a diff shows in full. Past it, format 2 groups them. */
const MOST_WHOLE_LINES = 1000

export function parseLedger(text: string, file: string): Ledger {
  const ledger: Ledger = new Map()
  readSections(text, file, LEDGER, (title, format) => {
    const known: Known = ledger.get(title) ?? new Map()
    ledger.set(title, known)
    return format === 1 ? (fields) => addWholeLine(known, fields) : groupReader(known)
  })
  return ledger
}

function addWholeLine(known: Known, [source, path, what, name = '', count, ...extra]: string[]): boolean {
  if (!source || !what || extra.length > 0) return false
  return addName(namesAt(known, [source, path, what].join('\t')), name, count)
}

function addName(names: Map<string, number>, name: string, count: string | undefined): boolean {
  if (count !== undefined && !/^[1-9]\d*$/.test(count)) return false
  // A merge may have left a line twice.
  names.set(name, Math.max(names.get(name) ?? 0, Number(count ?? 1)))
  return true
}

function groupReader(known: Known): (fields: string[]) => boolean {
  let file: string | undefined
  let place: string | undefined
  return (fields) => {
    const [first, second, name = '', count] = fields
    if (first) {
      file = fields.length === 2 ? fields.join('\t') : undefined
      place = undefined
      return file !== undefined || addWholeLine(known, fields)
    }
    if (!file) return false
    if (!second) return place !== undefined && fields.length <= 4 && addName(namesAt(known, place), name, count)
    place = [file, second].join('\t')
    return fields.length === 2
  }
}

export function formatLedger(ledger: Ledger): string {
  const findings = [...ledger.values()].flatMap((known) => [...known.values()]).reduce((sum, names) => sum + names.size, 0)
  const isGrouped = findings > MOST_WHOLE_LINES
  const sections = sortedBy(ledger, ([title]) => title).map(([title, known]) => [title, ...linesOf(known, isGrouped)].join('\n'))
  return `${[headerOf(LEDGER, isGrouped ? 2 : 1), ...sections].join('\n\n')}\n`
}

/** Grouped, that is source and file, under them each sort after one tab, and under that each name after two. */
function linesOf(known: Known, isGrouped: boolean): string[] {
  const lines: string[] = []
  let lastFile: string | undefined
  for (const [place, names] of sortedBy(known, ([key]) => key)) {
    const [source, path, what] = place.split('\t')
    const file = `${source}\t${path}`
    let hasSort = false
    for (const name of [...names.keys()].sort(compareText)) {
      const count = names.get(name) ?? 1
      const ending = count > 1 ? `\t${name}\t${count}` : name && `\t${name}`
      // Without a path or a name, a grouped line would end in a tab, which editors trim.
      if (!isGrouped || !path || !name) {
        lines.push(place + ending)
        lastFile = undefined
        continue
      }
      if (file !== lastFile) lines.push(file)
      if (!hasSort) lines.push(`\t${what}`)
      lines.push(`\t${ending}`)
      lastFile = file
      hasSort = true
    }
  }
  return lines
}

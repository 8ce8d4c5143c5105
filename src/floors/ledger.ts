import { compareText, sortedBy } from '../model/order.js'
import type { Ledger } from '../model/stored.js'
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
    const known = ledger.get(title) ?? new Map<string, number>()
    ledger.set(title, known)
    const add = ([source, path, what, name = '', count = '1', ...extra]: string[]) => {
      if (!source || !what || extra.length > 0 || !/^[1-9]\d*$/.test(count)) return false
      const key = [source, path, what, name].join('\t')
      // A merge may have left a line twice.
      known.set(key, Math.max(known.get(key) ?? 0, Number(count)))
      return true
    }
    return format === 1 ? add : groupReader(add)
  })
  return ledger
}

export function formatLedger(ledger: Ledger): string {
  const isGrouped = [...ledger.values()].reduce((sum, known) => sum + known.size, 0) > MOST_WHOLE_LINES
  const sections = sortedBy(ledger, ([title]) => title).map(([title, known]) => {
    const lines = [...known.keys()].sort(compareText).map((key) => wholeLine(key, known.get(key) ?? 1))
    return [title, ...(isGrouped ? grouped(lines) : lines)].join('\n')
  })
  return `${[headerOf(LEDGER, isGrouped ? 2 : 1), ...sections].join('\n\n')}\n`
}

function wholeLine(key: string, count: number): string {
  return count > 1 ? `${key}\t${count}` : key.replace(/\t$/, '')
}

/** Source and file, under them each sort after one tab, and under that each name after two. */
function grouped(wholeLines: readonly string[]): string[] {
  const lines: string[] = []
  let lastFile: string | undefined
  let lastSort: string | undefined
  for (const line of wholeLines) {
    const [source, path, what, name, ...count] = line.split('\t')
    // Without a path or a name, its line would end in a tab, which editors trim.
    if (!path || !name) {
      lines.push(line)
      lastFile = undefined
      continue
    }
    const file = `${source}\t${path}`
    if (file !== lastFile) lines.push(file)
    if (file !== lastFile || what !== lastSort) lines.push(`\t${what}`)
    lines.push(['', '', name, ...count].join('\t'))
    lastFile = file
    lastSort = what
  }
  return lines
}

function groupReader(add: (fields: string[]) => boolean): (fields: string[]) => boolean {
  let file: string[] | undefined
  let sort: string | undefined
  return (fields) => {
    const [first, second, ...rest] = fields
    if (first) {
      file = rest.length === 0 ? fields : undefined
      sort = undefined
      return file !== undefined || add(fields)
    }
    if (!file) return false
    if (!second) return sort !== undefined && add([...file, sort, ...rest])
    sort = second
    return rest.length === 0
  }
}

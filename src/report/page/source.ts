import { type Group, groupBy } from '../../model/order.js'
import { number, plural } from '../../model/wording.js'
import type { PageFile } from './data.js'
import { element } from './dom.js'
import { type Entry, linesOf, total } from './entries.js'
import { activeFilters, describeFinding, narrowing } from './lists.js'
import type { Route } from './route.js'

export interface SourceView {
  file: PageFile
  elements: HTMLElement[]
  /** Marks a line as the current one and scrolls to it. Call it once the elements are on the page. */
  select(line: number | undefined): { row: HTMLElement | undefined; position: string }
  /** A finding on the next or the previous marked line, in this file or the one beside it in the list. */
  neighbour(direction: 1 | -1): Entry | undefined
}

const NO_LINE = 0

/** One file, with each finding under its line. `files` are all that the filters leave, in the list's order. */
export function sourceView(file: PageFile, files: readonly Group<Entry>[], route: Route): SourceView {
  const fileIndex = files.findIndex(([first]) => first.file === file)
  const own = files[fileIndex] ?? []
  const byLine = groupBy(own, ({ finding }) => finding.line ?? NO_LINE)
  const rows = new Map(linesToShow(file, byLine).map(([line, text]) => [line, sourceRow(line, text, byLine.get(line) ?? [])]))
  const marked = [...byLine.keys()]
  let current = 0

  const select: SourceView['select'] = (line = marked[0]) => {
    rows.get(marked[current] ?? NO_LINE)?.classList.remove('current')
    current = Math.max(0, marked.indexOf(line ?? NO_LINE))
    const row = rows.get(marked[current] ?? NO_LINE)
    row?.classList.add('current')
    row?.scrollIntoView({ block: 'center' })
    const lost = line !== undefined && !byLine.has(line) ? `Line ${line} has no finding. ` : ''
    const position = `${number(current + 1)} of ${plural(marked.length, 'marked line')}, in file ${number(fileIndex + 1)} of ${number(files.length)}`
    return { row, position: own.length > 0 ? lost + position : 'The filters leave no finding in this file.' }
  }
  const neighbour: SourceView['neighbour'] = (direction) => {
    const line = marked[current + direction]
    return line === undefined ? files[fileIndex + direction]?.at(direction === 1 ? 0 : -1) : byLine.get(line)?.[0]
  }
  const missing = 'missing' in file.content && `The page does not have this whole file: ${file.content.missing}.`
  const elements = [
    element('h2', '', `${file.place}: ${plural(total(own), 'finding')}`),
    activeFilters(route),
    narrowing(own, route),
    ...(missing ? [element('p', 'quiet', missing)] : []),
    element('div', 'source', ...rows.values()),
  ]
  return { file, elements, select, neighbour }
}

// A tool may also give a line past the file's end.
function linesToShow(file: PageFile, byLine: Map<number, Entry[]>): [line: number, text: string][] {
  const lines = new Map([...byLine].map(([line, [entry]]) => [line, entry?.code ?? '']))
  for (const [index, text] of linesOf(file).entries()) lines.set(index + 1, text)
  return [...lines].sort(([a], [b]) => a - b)
}

function sourceRow(line: number, text: string, entries: readonly Entry[]): HTMLElement {
  const [first] = entries
  const row = element(
    'div',
    first ? `line marked ${first.finding.mark ?? ''}` : 'line',
    element('span', 'number', line === NO_LINE ? '' : String(line)),
    line === NO_LINE ? element('h3', '', `${plural(total(entries), 'finding')} with no line`) : element('code', '', text),
    ...entries.map((entry) => element('p', '', ...describeFinding(entry))),
  )
  if (first) row.tabIndex = -1
  return row
}

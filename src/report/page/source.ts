import { number, plural } from '../../model/wording.js'
import type { PageFile } from './data.js'
import { button, element } from './dom.js'
import { type Entry, linesOf, total } from './entries.js'
import { activeFilters, describeFinding, narrowing } from './lists.js'
import { hrefOf, type Route } from './route.js'

export interface SourceView {
  elements: HTMLElement[]
  /** Call it once the elements are on the page. */
  shown(): void
  /** Goes to the next or the previous marked line, or past the last to the next file. */
  step(direction: 1 | -1): void
}

/** One file, with each finding under its line. `entries` are those that the filters leave, in all the suite's files. */
export function sourceView(file: PageFile, entries: readonly Entry[], route: Route): SourceView {
  const own = entries.filter((entry) => entry.file === file)
  const byLine = new Map<number, Entry[]>()
  for (const entry of own) {
    const line = entry.finding.line ?? 0
    if (!byLine.has(line)) byLine.set(line, [])
    byLine.get(line)?.push(entry)
  }
  const rows = linesToShow(file, byLine).map(([line, text]) => ({ line, row: sourceRow(line, text, byLine.get(line) ?? []) }))
  const marked = rows.filter(({ line }) => byLine.has(line))
  const position = element('output', '')
  let current = Math.max(
    0,
    marked.findIndex(({ line }) => line === Number(route.line)),
  )

  const select = (index: number) => {
    marked[current]?.row.classList.remove('current')
    current = index
    marked[current]?.row.classList.add('current')
    marked[current]?.row.scrollIntoView({ block: 'center' })
    position.textContent = marked.length > 0 ? `${number(current + 1)} of ${plural(marked.length, 'marked line')}` : ''
  }
  const step = (direction: 1 | -1) => {
    if (marked[current + direction]) return select(current + direction)
    const neighbour = neighbourOf(entries, file, direction)
    if (!neighbour) return
    const { source, file: path } = neighbour.file
    location.hash = hrefOf({ ...route, source, file: path, line: neighbour.finding.line?.toString() })
  }
  const keys = element(
    'div',
    'keys',
    button('Previous (p)', () => step(-1)),
    button('Next (n)', () => step(1)),
    position,
  )
  const missing = 'missing' in file.content && `Only the lines of the findings are here: ${file.content.missing}.`
  const elements = [
    element('h2', '', `${file.place}: ${plural(total(own), 'finding')}`),
    activeFilters(route),
    narrowing(own, route),
    ...(missing ? [element('p', 'quiet', missing)] : []),
    element('div', 'source', ...rows.map(({ row }) => row)),
    keys,
  ]
  return { elements, shown: () => select(current), step }
}

// Line 0 holds what has no line. A tool may also give a line past the file's end.
function linesToShow(file: PageFile, byLine: Map<number, Entry[]>): [line: number, text: string][] {
  const lines = new Map([...byLine].map(([line, [entry]]) => [line, entry?.code ?? '']))
  for (const [index, text] of linesOf(file).entries()) lines.set(index + 1, text)
  return [...lines].sort(([a], [b]) => a - b)
}

function sourceRow(line: number, text: string, entries: readonly Entry[]): HTMLElement {
  const [first] = entries
  return element(
    'div',
    first ? `line marked ${first.finding.mark ?? ''}` : 'line',
    element('span', 'number', line > 0 ? String(line) : ''),
    element('code', '', text),
    ...entries.map((entry) => element('p', '', ...describeFinding(entry))),
  )
}

/** The nearest finding in another file. The entries of one file stand together. */
function neighbourOf(entries: readonly Entry[], file: PageFile, direction: 1 | -1): Entry | undefined {
  const isHere = (entry: Entry) => entry.file === file
  return direction === 1 ? entries[entries.findLastIndex(isHere) + 1] : entries[entries.findIndex(isHere) - 1]
}

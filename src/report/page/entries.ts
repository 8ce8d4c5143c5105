import { countOf, countsAgainst } from '../../model/finding.js'
import { splitId } from '../../model/metric.js'
import { type Group, groupBy } from '../../model/order.js'
import type { PageFile, PageFinding, PageSuite } from './data.js'
import { filtersOf, type Route } from './route.js'

/** A finding with its place, ready to be searched. */
export interface Entry {
  suite: PageSuite
  file: PageFile
  finding: PageFinding
  code: string | undefined
  searchable: string
}

export function entriesOf(suites: readonly PageSuite[]): Entry[] {
  return suites.flatMap((suite) =>
    suite.files.flatMap((file) => {
      const lines = linesOf(file)
      return file.findings.map((finding) => {
        const { population, metric, what, name, remark, traits = [], line = 0 } = finding
        const code = lines[line - 1]?.trim().slice(0, 200) ?? finding.code
        const parts = [suite.id, placeOf(file, finding), population, metric, what, name, remark, ...traits, code]
        return { suite, file, finding, code, searchable: fold(parts.join('\n')) }
      })
    }),
  )
}

export function placeOf({ place }: PageFile, { line }: PageFinding): string {
  return line ? `${place}:${line}` : place
}

/** None where the page lacks the file. */
export function linesOf({ content }: PageFile): string[] {
  return 'text' in content ? content.text.split('\n') : []
}

/** The entries that a route's filters leave, by file, the worst file first. The lists and the keys `n` and `p` share this order. */
export function selection(entries: readonly Entry[], route: Route): Group<Entry>[] {
  const words = fold(route.search ?? '')
    .split(/\s+/)
    .filter(Boolean)
    .map(finderOf)
  const left = entries.filter(
    ({ suite, file, finding, searchable }) =>
      isOfFigure(route, suite, file.source, finding) &&
      (route.trait === undefined || finding.traits?.includes(route.trait)) &&
      words.every((isIn) => isIn(searchable)),
  )
  return [...groupBy(left, ({ file }) => file).values()]
    .map((ofFile) => ({ ofFile, count: total(ofFile) }))
    .sort((a, b) => b.count - a.count)
    .map(({ ofFile }) => ofFile)
}

/** How many findings of the route's figure the report does not keep. Their traits and words are not known. */
export function omittedFrom(suites: readonly PageSuite[], route: Route): number {
  return countOf(suites.flatMap((suite) => suite.omitted.filter((each) => isOfFigure(route, suite, each.source, each))))
}

function isOfFigure(
  route: Route,
  suite: PageSuite,
  source: string,
  finding: Pick<PageFinding, 'population' | 'metric'>,
): boolean {
  return (
    (route.suite === undefined || suite.id === route.suite) &&
    (route.population === undefined || finding.population === route.population) &&
    (route.from === undefined || source === route.from) &&
    (route.metric === undefined || countsAgainst(finding, route.metric)) &&
    !route.without?.split(', ').includes(splitId(finding.metric).family)
  )
}

// `a.py:11` is one line, and not also lines 110 to 119.
function finderOf(word: string): (searchable: string) => boolean {
  if (!/:\d+$/.test(word)) return (searchable) => searchable.includes(word)
  return (searchable) =>
    searchable
      .split(word)
      .slice(1)
      .some((rest) => !/^\d/.test(rest))
}

/** The route that opens an entry's file at its line, with the same filters. */
export function routeTo({ suite, file, finding }: Entry, route: Route): Route {
  const inSuite = route.suite === undefined ? suite.id : undefined
  return { ...filtersOf(route), in: inSuite, source: file.source, file: file.file, line: finding.line?.toString() }
}

export function total(entries: readonly Entry[]): number {
  return entries.reduce((sum, { finding }) => sum + (finding.count ?? 1), 0)
}

function fold(text: string): string {
  return text.normalize('NFC').toLowerCase()
}

import type { PageFile, PageFinding, PageSuite } from './data.js'
import type { Route } from './route.js'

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
        const searchable = fold([suite.id, file.place, population, metric, what, name, remark, ...traits, code].join('\n'))
        return { suite, file, finding, code, searchable }
      })
    }),
  )
}

/** None where the page lacks the file. */
export function linesOf({ content }: PageFile): string[] {
  return 'text' in content ? content.text.split('\n') : []
}

/** The entries that a route's filters leave, in any file. */
export function filtered(entries: readonly Entry[], { suite, population, metric, trait, search = '' }: Route): Entry[] {
  const words = fold(search).split(/\s+/).filter(Boolean)
  // `recall-all.class` takes in the findings of `recall.class`.
  const metrics = [metric, metric?.replace('-all.', '.')]
  return entries.filter(
    (entry) =>
      (suite === undefined || entry.suite.id === suite) &&
      (population === undefined || entry.finding.population === population) &&
      (metric === undefined || metrics.includes(entry.finding.metric)) &&
      (trait === undefined || entry.finding.traits?.includes(trait)) &&
      words.every((word) => entry.searchable.includes(word)),
  )
}

/** In the entries' order. */
export function tally<Key>(entries: readonly Entry[], keyOf: (entry: Entry) => Key): Map<Key, { count: number; first: Entry }> {
  const counts = new Map<Key, { count: number; first: Entry }>()
  for (const entry of entries) {
    const key = keyOf(entry)
    const counted = counts.get(key) ?? { count: 0, first: entry }
    counted.count += entry.finding.count ?? 1
    counts.set(key, counted)
  }
  return counts
}

export function total(entries: readonly Entry[]): number {
  return entries.reduce((sum, { finding }) => sum + (finding.count ?? 1), 0)
}

function fold(text: string): string {
  return text.normalize('NFC').toLowerCase()
}

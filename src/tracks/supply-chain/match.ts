import { groupBy } from '../../model/order.js'
import type { Row } from './row.js'
import { foldVersion } from './spelling.js'
import type { Known, Truth } from './truth.js'

/** What became of a list of rows. Each is in one of these, or neutral. */
export interface Matching {
  listed: Map<Known, Row>
  invented: Row[]
  /** Rows beyond one for each version of a package that the corpus holds. */
  duplicated: { of: Known; row: Row }[]
}

export function matchRows(rows: readonly Row[], truth: Truth): Matching {
  const matching: Matching = { listed: new Map(), invented: [], duplicated: [] }
  const identified = rows.flatMap((row) => {
    const versions = truth.identify(row)
    if (versions === 'neutral') return []
    const [first] = versions
    if (!first) matching.invented.push(row)
    return first ? [{ row, first, versions, exact: versions.find((known) => hasVersion(row, known)) }] : []
  })
  for (const group of groupBy(identified, ({ first }) => first).values()) {
    const seen = new Set<string>()
    // Right versions first, so that the order of the rows decides nothing.
    const ordered = [...group.filter(({ exact }) => exact), ...group.filter(({ exact }) => !exact)]
    for (const { row, first, versions, exact } of ordered) {
      const known = exact ?? versions.find((each) => !matching.listed.has(each))
      const version = foldVersion(first.ecosystem, row.versions[0] ?? '')
      if (known && !matching.listed.has(known) && !seen.has(version)) matching.listed.set(known, row)
      else matching.duplicated.push({ of: first, row })
      seen.add(version)
    }
  }
  return matching
}

export function hasVersion(row: Row | undefined, { ecosystem, version, versionAliases = [] }: Known): boolean {
  if (!row || version === undefined || row.versions.length === 0) return false
  const right = [version, ...versionAliases].map((each) => foldVersion(ecosystem, each))
  return row.versions.every((each) => right.includes(foldVersion(ecosystem, each)))
}

import type { Finding } from '../../model/finding.js'
import { groupBy, sortedBy } from '../../model/order.js'
import type { Matching } from './match.js'
import type { Row } from './row.js'
import type { Truth } from './truth.js'

/** A finding before it is given its source. */
export type Item = Omit<Finding, 'source'>

/** The invented and duplicated rows. One that is both in the tool's list and in its SBOM is one defect, not two. */
export function rowDefects(matchings: readonly Matching[], truth: Truth): Item[] {
  const worst = new Map<string, Item>()
  for (const { invented, duplicated } of matchings) {
    const items = [
      ...invented.map((row) => inventedItem(row, truth)),
      ...duplicated.map(({ of, row }) => ({
        metric: 'duplicated',
        what: 'duplicated row',
        name: of.name,
        ...of.place,
        detail: `listed again as ${shown(row)}`,
      })),
    ]
    const ordered = sortedBy(items, ({ detail = '' }) => detail)
    for (const [key, [first, ...rest]] of groupBy(ordered, ({ what, file, name }) => `${what} ${file} ${name}`)) {
      const earlier = worst.get(key)
      if (!first || (earlier && (earlier.count ?? 1) > rest.length)) continue
      worst.set(key, { ...first, ...(rest.length > 0 && { count: rest.length + 1 }) })
    }
  }
  return sortedBy(worst, ([key]) => key).map(([, item]) => item)
}

// The key has neither the version nor the purl's type, so that mending either is no new finding.
function inventedItem(row: Row, truth: Truth): Item {
  const meant = truth.identify({ ...row, type: undefined })
  const elsewhere = meant !== 'neutral' && meant[0] ? `; the corpus has that name only in ${meant[0].ecosystem}` : ''
  const name = row.name
    .toLowerCase()
    .replace(':', '/')
    .replace(/^library\//, '')
  return { metric: 'invented', what: 'invented row', file: '', name, detail: `listed as ${shown(row)}${elsewhere}` }
}

function shown({ type, name, versions: [version] }: Row): string {
  return `${type ? `pkg:${type}/` : ''}${name}${version ? `@${version}` : ''}`
}

import { splitId } from '../../model/metric.js'

/** Those of a ratio, or of a floor, which has none if it was typed. */
export type Counts = { count?: number | undefined; of?: number | undefined }

/** These divide by what the tool lists, so a form of definition that it gives up whole lowers no share and is no finding. */
const BY_CLAIM = ['recall', 'recall-all', 'lines', 'spans', 'visibility']

/** These count only where a name is found, so they also shrink with any miss. */
const OF_WHAT_IS_FOUND = /^(lines|spans|visibility)$|\.(overload|nested)$/

/** On one corpus and under the same rules: less is right, of less, and none of the new findings can be why. */
export function hasGivenUp(id: string, before: Counts, after: Counts, lost: readonly { what: string }[]): boolean {
  const { count = Number.POSITIVE_INFINITY, of = Number.POSITIVE_INFINITY } = after
  if (!BY_CLAIM.includes(splitId(id).family) || count >= (before.count ?? 0) || of >= (before.of ?? 0)) return false
  const explains = (what: string) =>
    what === 'missing file' || what === 'tool error' || (OF_WHAT_IS_FOUND.test(id) && what.startsWith('missing '))
  return !lost.some(({ what }) => explains(what))
}

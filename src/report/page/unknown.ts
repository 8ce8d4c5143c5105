import { countsAgainst } from '../../model/finding.js'
import type { PageFile, PageSuite } from './data.js'
import type { Route } from './route.js'

export function fileAt(suites: readonly PageSuite[], route: Route): PageFile | undefined {
  const suite = suites.find(({ id }) => id === (route.suite ?? route.in))
  return suite?.files.find(({ source, file }) => source === route.source && file === route.file)
}

/** What an address names that this report lacks, as one from an older report may. */
export function unknownIn(all: readonly PageSuite[], route: Route): string | undefined {
  const { suite, population, from, metric, file } = route
  const suites = all.filter(({ id }) => suite === undefined || id === suite)
  if (suite !== undefined && suites.length === 0) return `suite "${suite}"`
  if (population !== undefined && !suites.some((each) => each.populations.includes(population)))
    return `population "${population}"`
  if (from !== undefined && !suites.some((each) => each.sources.includes(from))) return `source "${from}"`
  if (metric !== undefined && !suites.some((each) => each.metrics.some((id) => countsAgainst({ metric: id }, metric))))
    return `metric "${metric}"`
  return file !== undefined && !fileAt(all, route) ? `finding in the file "${file}"` : undefined
}

import { element } from './dom.js'

/** What narrows the findings. `from` is a corpus source, and `without` lists families of metrics. */
export const FILTERS = ['population', 'metric', 'from', 'trait', 'without'] as const

/** An open file. `in` is its suite, where the findings are those of all suites. */
const PLACE = ['in', 'source', 'file', 'line'] as const

/** How many rows each of the two lists shows, once "Show more" has made it longer. */
const LENGTHS = ['rows', 'files'] as const

type Key = 'suite' | 'search' | (typeof FILTERS | typeof PLACE | typeof LENGTHS)[number]

/** Where on the page the reader is. It is the URL's fragment, so that Back works and a view can be linked to. */
export type Route = { [Name in Key]?: string | undefined }

export function currentRoute(): Route {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)))
}

export function hrefOf(route: Route): string {
  const given = Object.entries(route).filter((entry): entry is [string, string] => entry[1] !== undefined)
  return `#${new URLSearchParams(given)}`
}

/** The same findings, with no file open and the lists at their first length. */
export function filtersOf(route: Route): Route {
  const dropped: readonly string[] = [...PLACE, ...LENGTHS]
  return Object.fromEntries(Object.entries(route).filter(([key]) => !dropped.includes(key)))
}

/** Changes the address, and makes no step for Back to undo. */
export function replaceRoute(route: Route): void {
  history.replaceState(history.state, '', hrefOf(route))
}

export function link(route: Route, text: string, className = ''): HTMLElement {
  const anchor = element('a', className, text)
  anchor.setAttribute('href', hrefOf(route))
  return anchor
}

import { element } from './dom.js'

/** Where on the page the reader is. It is the URL's fragment, so that Back works and a view can be linked to. */
export type Route = Partial<Record<'suite' | 'population' | 'metric' | 'trait' | 'source' | 'file' | 'line' | 'search', string>>

export function currentRoute(): Route {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)))
}

export function hrefOf(route: { [Key in keyof Route]?: string | undefined }): string {
  const given = Object.entries(route).filter((entry): entry is [string, string] => entry[1] !== undefined)
  return `#${new URLSearchParams(given)}`
}

export function link(route: Parameters<typeof hrefOf>[0], text: string, className = ''): HTMLElement {
  const anchor = element('a', className, text)
  anchor.setAttribute('href', hrefOf(route))
  return anchor
}

import { plural } from '../../model/wording.js'
import type { PageSuite } from './data.js'
import { element, required } from './dom.js'
import { entriesOf, filtered, total } from './entries.js'
import { fileList, findingsView, narrowing } from './lists.js'
import { currentRoute, hrefOf, link, type Route } from './route.js'
import { type SourceView, sourceView } from './source.js'

const suites = JSON.parse(required('#findings').textContent ?? '') as PageSuite[]
const everything = entriesOf(suites)
const search = required<HTMLInputElement>('input')
const view = required('#view')
let source: SourceView | undefined

function show(route: Route): void {
  const suite = suites.find(({ id }) => id === route.suite)
  const file = suite?.files.find((each) => each.source === route.source && each.file === route.file)
  const isFiltered = [route.population, route.metric, route.trait, route.search].some((filter) => filter !== undefined)
  const entries = filtered(everything, route)
  source = file && sourceView(file, entries, route)
  // The tables are part of the page, so that it reads without this script too.
  for (const section of document.querySelectorAll<HTMLElement>('section')) {
    section.hidden = file !== undefined || isFiltered || section.dataset.suite !== suite?.id
  }
  if (source) view.replaceChildren(...source.elements)
  else if (isFiltered) view.replaceChildren(...findingsView(entries, route, omittedIn(suite ? [suite] : suites)))
  else if (suite && entries.length > 0) view.replaceChildren(narrowing(entries, route), fileList(entries, route))
  else view.replaceChildren()
  required('nav').replaceChildren(
    link({}, 'Overview'),
    ...(suite ? [link({ suite: suite.id }, suite.id)] : []),
    ...(file ? [element('span', '', file.place)] : []),
  )
  required('header output').textContent = route.search === undefined ? '' : plural(total(entries), 'finding')
}

function omittedIn(some: readonly PageSuite[]): number {
  return some.reduce((sum, { omitted }) => sum + omitted, 0)
}

function followLocation(): void {
  const route = currentRoute()
  search.value = route.search ?? ''
  show(route)
  scrollTo(0, 0)
  source?.shown()
}

search.addEventListener('input', () => {
  const { source: _source, file: _file, line: _line, search: _search, ...filters } = currentRoute()
  const route = search.value.trim() ? { ...filters, search: search.value } : filters
  // Typing is not a step that Back should undo.
  history.replaceState(null, '', hrefOf(route))
  show(route)
})

addEventListener('keydown', (event) => {
  if (event.target === search || event.ctrlKey || event.metaKey || event.altKey) return
  if (event.key === 'n') source?.step(1)
  if (event.key === 'p') source?.step(-1)
  if (event.key === '/') {
    event.preventDefault()
    search.focus()
  }
})

addEventListener('hashchange', followLocation)
followLocation()

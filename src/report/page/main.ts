import { plural } from '../../model/wording.js'
import type { PageSuite } from './data.js'
import { element, required } from './dom.js'
import { entriesOf, omittedFrom, routeTo, selection, total } from './entries.js'
import { fileList, findingsView, narrowing } from './lists.js'
import { currentRoute, FILTERS, filtersOf, hrefOf, link, type Route, replaceRoute } from './route.js'
import { type SourceView, sourceView } from './source.js'
import { fileAt, unknownIn } from './unknown.js'

/** What the browser keeps with each address, for Back and a reload. */
interface Visit {
  scrolled?: number
  /** The link by which the reader left, by its place among all. It gets the focus again. */
  leftBy?: number | undefined
  /** Where the search was started. An emptied search box returns there. */
  searchedFrom?: Route
}

const suites = JSON.parse(required('#findings').textContent ?? '') as PageSuite[]
const everything = entriesOf(suites)
const search = required<HTMLInputElement>('input')
const view = required('#view')
const keys = required('.keys')
const position = required('.keys output')
let source: SourceView | undefined

const visit = (): Visit => history.state ?? {}
const links = () => [...document.querySelectorAll<HTMLElement>('main a')]

function show(route: Route): void {
  const suite = suites.find(({ id }) => id === (route.suite ?? route.in))
  const unknown = unknownIn(suites, route)
  const file = unknown ? undefined : fileAt(suites, route)
  const isFiltered = route.search !== undefined || FILTERS.some((key) => route[key] !== undefined)
  const files = selection(everything, route)
  source = file && sourceView(file, files, route)
  keys.hidden = !source
  // The tables are part of the page, so that it reads without this script too.
  for (const section of document.querySelectorAll<HTMLElement>('section')) {
    section.hidden = unknown !== undefined || file !== undefined || isFiltered || section.dataset.suite !== suite?.id
  }
  if (unknown) view.replaceChildren(element('h2', '', `This report has no ${unknown}`), link({}, 'Go to the overview'))
  else if (source) view.replaceChildren(...source.elements)
  else if (isFiltered) view.replaceChildren(...findingsView(files, route, omittedFrom(suites, route)))
  else if (suite && files.length > 0) view.replaceChildren(narrowing(files.flat(), route), fileList(files, route))
  else view.replaceChildren()
  required('nav').replaceChildren(
    link({}, 'Overview'),
    ...(suite ? [link({ suite: suite.id }, suite.id)] : []),
    ...(file ? [element('span', '', file.place)] : []),
  )
  required('header output').textContent = route.search === undefined ? '' : plural(total(files.flat()), 'finding')
  scrollTo(0, visit().scrolled ?? 0)
  select(route)
}

function select({ line }: Route): HTMLElement | undefined {
  const selected = source?.select(line === undefined ? undefined : Number(line))
  position.textContent = selected?.position ?? ''
  return selected?.row
}

function step(direction: 1 | -1): void {
  if (!source) return
  const entry = source.neighbour(direction)
  if (!entry) {
    position.textContent = `This is the ${direction === 1 ? 'last' : 'first'} finding of the list.`
    return
  }
  const route = routeTo(entry, currentRoute())
  replaceRoute(route)
  if (entry.file !== source.file) show(route)
  const row = select(route)
  if (!keys.contains(document.activeElement)) row?.focus({ preventScroll: true })
}

function followLocation(): void {
  const route = currentRoute()
  search.value = route.search ?? ''
  show(route)
  if (!source) links()[visit().leftBy ?? -1]?.focus()
}

function rememberPlace(leftBy?: HTMLElement): void {
  history.replaceState({ ...visit(), scrolled: scrollY, leftBy: leftBy && links().indexOf(leftBy) } satisfies Visit, '')
}

// Starting a search is one step for Back, however many keys follow.
search.addEventListener('input', () => {
  const here = currentRoute()
  const found = { ...filtersOf(here), search: search.value }
  const { searchedFrom = { ...found, search: undefined } } = visit()
  const isListOfSearch = here.search !== undefined && here.file === undefined
  if (isListOfSearch)
    history.replaceState({ searchedFrom } satisfies Visit, '', hrefOf(search.value.trim() ? found : searchedFrom))
  else if (search.value.trim()) {
    rememberPlace()
    history.pushState({ searchedFrom: { ...here, search: undefined } } satisfies Visit, '', hrefOf(found))
  } else replaceRoute({ ...here, search: undefined })
  show(currentRoute())
})

addEventListener('keydown', (event) => {
  if (event.target === search || event.ctrlKey || event.metaKey || event.altKey) return
  if (event.key === 'n') step(1)
  if (event.key === 'p') step(-1)
  if (event.key === '/') {
    event.preventDefault()
    search.focus()
  }
})

required('#next').addEventListener('click', () => step(1))
required('#previous').addEventListener('click', () => step(-1))

// The browser would restore the scroll before the view is drawn.
history.scrollRestoration = 'manual'
addEventListener('click', (event) => event.target instanceof HTMLAnchorElement && rememberPlace(event.target))
addEventListener('beforeunload', () => rememberPlace())
addEventListener('hashchange', followLocation)
followLocation()

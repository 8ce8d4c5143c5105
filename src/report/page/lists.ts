import { countsAgainst } from '../../model/finding.js'
import { type Group, groupBy, sortedBy } from '../../model/order.js'
import { number, plural } from '../../model/wording.js'
import { element } from './dom.js'
import { type Entry, placeOf, routeTo, total } from './entries.js'
import { pagedList } from './paged-list.js'
import { FILTERS, link, type Route } from './route.js'

/** What a search or a link leaves: counts that narrow it further, then the findings, then their files. */
export function findingsView(files: readonly Group<Entry>[], route: Route, omitted: number): HTMLElement[] {
  const entries = files.flat()
  return [
    activeFilters(route),
    narrowing(entries, route),
    pagedList('rows', findingsTitle(total(entries), omitted, route), entries, (entry) => findingRow(entry, route)),
    ...(files.length > 0 ? [fileList(files, route)] : []),
  ]
}

function findingsTitle(kept: number, omitted: number, { trait, search }: Route): string {
  if (omitted === 0) return plural(kept, 'finding')
  if (trait === undefined && search === undefined)
    return `${plural(kept + omitted, 'finding')}, of which the report keeps ${number(kept)}`
  return `${plural(kept, 'finding')}, and maybe more among the ${number(omitted)} that the report does not keep`
}

export function fileList(files: readonly Group<Entry>[], route: Route): HTMLElement {
  const most = total(files[0] ?? [])
  return pagedList('files', `${plural(files.length, 'file')} with findings`, files, (entries) => {
    const [first] = entries
    const count = total(entries)
    const fill = element('i', '')
    fill.style.width = `${(100 * count) / most}%`
    const target = link(routeTo(first, route), withSuite(first.file.place, first, route))
    return element('li', 'file', target, element('span', 'figure', number(count)), element('span', 'bar', fill))
  })
}

/** A link for each suite, population or metric, with what it would leave. */
export function narrowing(entries: readonly Entry[], route: Route): HTMLElement {
  const key = (['suite', 'population', 'metric'] as const).find((each) => route[each] === undefined)
  if (!key) return element('p', 'chips')
  const groups = groupBy(entries, ({ suite, finding }) => (key === 'suite' ? suite.id : finding[key]))
  const chips = sortedBy(groups, ([name]) => name).map(([name, own]) => {
    const opened = key === 'metric' ? entries.filter(({ finding }) => countsAgainst(finding, name)) : own
    return link({ ...route, [key]: name }, `${name}: ${number(total(opened))}`)
  })
  return element('p', 'chips', ...chips)
}

export function activeFilters(route: Route): HTMLElement {
  const chips = FILTERS.flatMap((key) => {
    if (route[key] === undefined) return []
    const preposition = key === 'from' || key === 'without' ? `${key} ` : ''
    const chip = link({ ...route, [key]: undefined }, `${preposition}${route[key]} ×`, 'active')
    chip.title = 'Remove this filter'
    return chip
  })
  return element('p', 'chips', ...chips)
}

export function describeFinding({ finding }: Entry): (Node | string)[] {
  const { what, name, remark, traits = [], population } = finding
  const about = [remark, ...traits].filter(Boolean).join(', ')
  return [
    element('span', `mark ${finding.mark ?? ''}`, what),
    ' ',
    element('b', '', name),
    ' ',
    element('i', '', about ? `${population}: ${about}` : population),
  ]
}

function findingRow(entry: Entry, route: Route): HTMLElement {
  const { file, finding, code } = entry
  const target = link(routeTo(entry, route), withSuite(placeOf(file, finding), entry, route))
  return element('li', '', target, ' ', ...describeFinding(entry), code !== undefined && element('code', '', code))
}

function withSuite(place: string, { suite }: Entry, route: Route): string {
  return route.suite === undefined ? `${suite.id} > ${place}` : place
}

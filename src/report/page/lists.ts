import { number, plural } from '../../model/wording.js'
import { element, pagedList } from './dom.js'
import { type Entry, tally, total } from './entries.js'
import { link, type Route } from './route.js'

/** What a search or a link leaves: counts that narrow it further, then the findings, then their files. */
export function findingsView(entries: readonly Entry[], route: Route, omitted: number): HTMLElement[] {
  const title = `${plural(total(entries), 'finding')}${omitted > 0 ? `, not counting ${number(omitted)} that the report does not keep` : ''}`
  return [
    activeFilters(route),
    narrowing(entries, route),
    pagedList(title, entries, (entry) => findingRow(entry, route)),
    ...(entries.length > 0 ? [fileList(entries, route)] : []),
  ]
}

/** The files that have these findings, worst first. */
export function fileList(entries: readonly Entry[], route: Route): HTMLElement {
  const files = [...tally(entries, ({ file }) => file).values()].sort((a, b) => b.count - a.count)
  const most = files[0]?.count ?? 1
  return pagedList(`${plural(files.length, 'file')} with findings`, files, ({ count, first: { suite, file } }) => {
    const fill = element('i', '')
    fill.style.width = `${(100 * count) / most}%`
    const name = route.suite === undefined ? `${suite.id} > ${file.place}` : file.place
    const target = link({ ...route, suite: suite.id, source: file.source, file: file.file }, name)
    return element('li', 'file', target, element('span', 'figure', number(count)), element('span', 'bar', fill))
  })
}

/** A link for each population or metric, with what it would leave. */
export function narrowing(entries: readonly Entry[], route: Route): HTMLElement {
  const label = ({ suite, finding }: Entry) => {
    if (route.suite === undefined) return suite.id
    return route.population === undefined ? finding.population : finding.metric
  }
  const key = route.suite === undefined ? 'suite' : route.population === undefined ? 'population' : 'metric'
  const counts = route[key] === undefined ? [...tally(entries, label)] : []
  return element('p', 'chips', ...counts.map(([name, { count }]) => link({ ...route, [key]: name }, `${name}: ${number(count)}`)))
}

export function activeFilters(route: Route): HTMLElement {
  const chips = (['population', 'metric', 'trait'] as const).flatMap((key) => {
    if (route[key] === undefined) return []
    const chip = link({ ...route, [key]: undefined }, `${route[key]} ×`, 'active')
    chip.title = `Remove this ${key} filter`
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
  const { suite, file, finding, code } = entry
  const line = finding.line?.toString()
  const place = `${route.suite === undefined ? `${suite.id} > ` : ''}${file.place}${line ? `:${line}` : ''}`
  const target = link({ ...route, suite: suite.id, source: file.source, file: file.file, line }, place)
  return element('li', '', target, ' ', ...describeFinding(entry), code !== undefined && element('code', '', code))
}

import { countOf, type Finding, findingKey } from '../../model/finding.js'
import type { Table } from '../../model/measurement.js'
import type { Metrics } from '../../model/metric.js'
import { groupBy, sortedBy } from '../../model/order.js'
import type { Described, Judged } from './judge/settle.js'
import type { Edges, JudgedSource } from './judge/source.js'
import { EDGE_FAMILIES, type Family } from './metrics.js'
import { defectCount, type Item, precision, recall, type Tally } from './tally.js'
import { edgeName } from './truth/entities.js'
import type { Sort, TrueCall } from './truth/true-calls.js'

export type List = keyof Edges

export interface ScoredSource {
  name: string
  judged: JudgedSource
  /** What the tool threw. */
  error?: string | undefined
}

export interface Scoring {
  language: string
  families: readonly Family[]
  /** Why a list of the answer is not scored. */
  absences: Partial<Record<List, string>>
  /** What a missed call is tagged with. */
  tagsOf(call: TrueCall): string[]
}

type SourceItem = Item & { source: string }
type Part<TrueEdge> = (judged: JudgedSource) => Judged<TrueEdge> & { all: TrueEdge[] }

const partsOf = ({ calls, loops, imports, inherits }: JudgedSource) => [calls, loops, imports, inherits]

/** Sums the judged edges of one language into metrics and findings. */
export function scoreEdges(sources: readonly ScoredSource[], scoring: Scoring): { metrics: Metrics; findings: Finding[] } {
  const { language, families, absences } = scoring
  const tallies = tallySources(sources, scoring)
  const metrics: Metrics = {}
  const findings: Finding[] = []
  for (const family of families) {
    const metric = `${family}.${language}`
    const list = EDGE_FAMILIES[family]
    const absent = list ? absences[list] : absences.imports && absences.inherits && absences.calls
    metrics[metric] = absent ? { absent } : tallies[family].metric
    if (absent) continue
    // Two types of one name can share a key.
    for (const group of groupBy(sortedBy(tallies[family].items, findingKey), findingKey).values())
      findings.push({ metric, ...group[0], ...(group.length > 1 && { count: countOf(group) }) })
  }
  return { metrics, findings }
}

/** Why the edges that count on neither side do so. */
export function neutralTables(sources: readonly ScoredSource[]): Table[] {
  const edges = sources.flatMap(({ judged }) => partsOf(judged).flatMap(({ neutral }) => neutral))
  const rows = [
    ...groupBy(
      sortedBy(edges, ({ file, name }) => `${file}\t${name}`),
      ({ detail = '' }) => detail,
    ),
  ]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([why, group]) => [why, group.length, `${group[0].file}: ${group[0].name}`])
  return rows.length > 0
    ? [{ title: 'Edges that count on neither side', columns: ['why', 'edges', 'example'], rows, detail: true }]
    : []
}

function tallySources(sources: readonly ScoredSource[], { tagsOf }: Scoring): Record<Family, Tally<SourceItem>> {
  const failed = sources.some(({ error }) => error !== undefined)
  const sum = (count: (judged: JudgedSource) => number) => sources.reduce((total, { judged }) => total + count(judged), 0)
  const items = (what: string, pick: (judged: JudgedSource) => Described[]): SourceItem[] =>
    sources.flatMap(({ name, judged }) => pick(judged).map((each) => ({ what, source: name, ...each })))
  const recallOf = <TrueEdge>(part: Part<TrueEdge>, what: string, describe: (edge: TrueEdge) => Described) =>
    recall(
      sum((judged) => part(judged).all.length),
      items(what, (judged) => {
        const { all, found } = part(judged)
        return all.filter((edge) => !found.has(edge)).map(describe)
      }),
    )
  const precisionOf = <TrueEdge>(part: Part<TrueEdge>, what: string) =>
    precision(
      sum((judged) => part(judged).matched),
      items(what, (judged) => part(judged).contradicted),
      'none listed that can be judged',
    )
  const describeCall = (call: TrueCall): Described => {
    const { file, line } = call.site
    const tags = tagsOf(call)
    return { file, name: edgeName({ ...call.from, file }, call.to), line, ...(tags.length > 0 && { tags }) }
  }
  const recallOfSort = (sort: Sort, what: string) =>
    recallOf(({ calls }) => ({ ...calls, all: calls.all.filter((call) => call.sort === sort) }), `missing ${what}`, describeCall)
  // A tool is not charged for a sort of edge that it does not claim.
  const onceListed = (sort: Sort, what: string): Tally<SourceItem> =>
    sum(({ calls }) => [...calls.found].filter((call) => call.sort === sort).length) > 0
      ? recallOfSort(sort, what)
      : { metric: { absent: `the tool lists no ${what}` }, items: [] }
  const unjudged = [
    ...items('unjudged call', ({ calls }) => calls.unjudged),
    ...items('unjudged self-edge', ({ loops }) => loops.unjudged),
    ...items('unjudged import', ({ imports }) => imports.unjudged),
    ...items('unjudged base', ({ inherits }) => inherits.unjudged),
  ]
  const falseLoops = items('false self-edge', ({ loops }) => loops.contradicted)
  return {
    calls: recallOfSort('calls', 'call'),
    constructions: onceListed('constructions', 'construction'),
    'top-level-calls': onceListed('top-level-calls', 'top-level call'),
    'local-calls': onceListed('local-calls', 'local call'),
    mentions: onceListed('mentions', 'mention'),
    'call-precision': precisionOf(({ calls }) => calls, 'contradicted call'),
    recursion: recallOf(({ loops }) => loops, 'missing recursion', describeCall),
    'false-self-edges': defectCount(falseLoops, failed),
    unjudged: defectCount(unjudged, failed),
    neutral: {
      metric: { count: sum((judged) => partsOf(judged).reduce((total, { neutral }) => total + neutral.length, 0)) },
      items: [],
    },
    imports: recallOf(
      ({ imports }) => imports,
      'missing import',
      ({ file, name, line }) => ({ file, name, line }),
    ),
    'import-precision': precisionOf(({ imports }) => imports, 'contradicted import'),
    inherits: recallOf(
      ({ inherits }) => inherits,
      'missing base',
      ({ from, to, file, line }) => ({ file, name: edgeName({ ...from, file }, to), line }),
    ),
    'inherit-precision': precisionOf(({ inherits }) => inherits, 'contradicted base'),
  }
}

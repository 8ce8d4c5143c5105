import { countOf, type Finding, findingKey, toolError } from '../../../model/finding.js'
import { defects, ERRORS, type Metrics } from '../../../model/metric.js'
import { groupBy, sortedBy } from '../../../model/order.js'
import { defectCount, type Item, precision, recall, type Tally } from '../tally.js'
import { edgeName } from './entities.js'
import type { Edges, JudgedSource } from './judge-source.js'
import type { Described, Judged } from './judged.js'
import { FAMILIES, type Family } from './metrics.js'
import { traitsOf } from './shapes.js'
import type { TrueCall } from './truth.js'

export type List = keyof Edges

export interface ScoredSource {
  name: string
  judged: JudgedSource
  /** What the tool threw. */
  error?: string | undefined
}

type SourceItem = Item & { source: string }
type Part<TrueEdge> = (judged: JudgedSource) => Judged<TrueEdge> & { all: TrueEdge[] }

const LIST_OF: Record<Family, List | undefined> = {
  calls: 'calls',
  'call-precision': 'calls',
  recursion: 'calls',
  'false-self-edges': 'calls',
  unjudged: undefined,
  imports: 'imports',
  'import-precision': 'imports',
  inherits: 'inherits',
  'inherit-precision': 'inherits',
}

/** `absences` says why a list of the answer is not scored. */
export function scoreSources(
  sources: readonly ScoredSource[],
  language: string,
  absences: Partial<Record<List, string>>,
): { metrics: Metrics; findings: Finding[] } {
  const errors = sources.flatMap(({ name, error }) => (error === undefined ? [] : [toolError(name, error)]))
  const tallies = tallySources(sources, errors.length > 0)
  const metrics: Metrics = {}
  const findings = [...errors]
  for (const family of FAMILIES) {
    const metric = `${family}.${language}`
    const list = LIST_OF[family]
    const absent = list ? absences[list] : absences.imports && absences.inherits && absences.calls
    metrics[metric] = absent ? { absent } : tallies[family].metric
    if (absent) continue
    // Two types of one name can share a key.
    for (const group of groupBy(sortedBy(tallies[family].items, findingKey), findingKey).values())
      findings.push({ metric, ...group[0], ...(group.length > 1 && { count: countOf(group) }) })
  }
  metrics[ERRORS] = defects(errors.length)
  return { metrics, findings }
}

function tallySources(sources: readonly ScoredSource[], failed: boolean): Record<Family, Tally<SourceItem>> {
  const sum = (count: (judged: JudgedSource) => number) => sources.reduce((total, { judged }) => total + count(judged), 0)
  const items = (what: string, pick: (judged: JudgedSource) => Described[]): SourceItem[] =>
    sources.flatMap(({ name, judged }) => pick(judged).map((each) => ({ what, source: name, ...each })))
  const recallOf = <TrueEdge>(part: Part<TrueEdge>, what: string, describe: (edge: TrueEdge) => Described) => {
    const missed = (judged: JudgedSource) => part(judged).all.filter((edge) => !part(judged).found.has(edge))
    return recall(
      sum((judged) => part(judged).all.length),
      items(what, (judged) => missed(judged).map(describe)),
    )
  }
  const precisionOf = <TrueEdge>(part: Part<TrueEdge>, what: string) =>
    precision(
      sum((judged) => part(judged).matched),
      items(what, (judged) => part(judged).contradicted),
      'none listed that the compiler can judge',
    )
  const unjudged = [
    ...items('unjudged call', ({ calls }) => calls.unjudged),
    ...items('unjudged self-edge', ({ loops }) => loops.unjudged),
    ...items('unjudged import', ({ imports }) => imports.unjudged),
    ...items('unjudged base', ({ inherits }) => inherits.unjudged),
  ]
  const falseLoops = items('false self-edge', ({ loops }) => loops.contradicted)
  return {
    calls: recallOf(({ calls }) => calls, 'missing call', describeCall),
    'call-precision': precisionOf(({ calls }) => calls, 'contradicted call'),
    recursion: recallOf(({ loops }) => loops, 'missing recursion', describeCall),
    'false-self-edges': defectCount(falseLoops, failed),
    unjudged: defectCount(unjudged, failed),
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

function describeCall(call: TrueCall): Described {
  const { file, line } = call.site
  return { file, name: edgeName({ ...call.from, file }, call.to), line, tags: traitsOf(call) }
}

import { type Finding, toolError } from '../../../model/finding.js'
import type { Score, Table } from '../../../model/measurement.js'
import { defects, ERRORS, type Metrics, ratio } from '../../../model/metric.js'
import { groupBy, sortedBy } from '../../../model/order.js'
import type { GeneratedCorpus, Identified } from '../../generated-corpus.js'
import { type Edges, judgeSource } from '../judge/source.js'
import { AMBIGUOUS, DEFINITION_FAMILIES, GENERATED_FAMILIES, generatedMetricIds } from '../metrics.js'
import { neutralTables, type ScoredSource, scoreEdges } from '../score.js'
import type { TrueCall } from '../truth/true-calls.js'
import { scoreDefinitions } from './definitions.js'

type List = 'definitions' | 'calls'

/** A tool's answer, in the corpus's spelling. */
export interface Graph {
  definitions: Identified[] | undefined
  calls: Edges['calls']
  languages: Partial<Record<List, readonly string[]>>
  /** What the tool threw. */
  error?: string
}

interface Outcome {
  list: List
  trap: string | undefined
  found: boolean
}

/** What one list of the answer gives in one language. */
interface Part {
  metrics: Metrics
  findings: Finding[]
  outcomes: Outcome[]
  ambiguous: number
  scored?: ScoredSource
}

export function scoreGraph(
  graph: Graph,
  corpus: GeneratedCorpus,
  languages: readonly string[],
): Pick<Score, 'metrics' | 'findings' | 'tables'> {
  const parts = languages.flatMap((language) => [definitionsPart(graph, corpus, language), callsPart(graph, corpus, language)])
  const errors = graph.error === undefined ? [] : [toolError(corpus.source.name, graph.error)]
  const metrics: Metrics = Object.assign({}, ...parts.map((part) => part.metrics), {
    [AMBIGUOUS]: { count: parts.reduce((sum, { ambiguous }) => sum + ambiguous, 0) },
    [ERRORS]: defects(errors.length),
  })
  return {
    metrics: Object.fromEntries(generatedMetricIds(languages).map((id) => [id, metrics[id] ?? { absent: 'not scored' }])),
    findings: [...errors, ...parts.flatMap(({ findings }) => findings)],
    tables: [trapTable(parts.flatMap(({ outcomes }) => outcomes)), ...neutralTables(parts.flatMap(({ scored }) => scored ?? []))],
  }
}

function definitionsPart(graph: Graph, { codebase, source }: GeneratedCorpus, language: string): Part {
  const absent = absence(graph, 'definitions', language)
  if (absent) return absentPart(DEFINITION_FAMILIES, language, absent)
  const here = ({ file }: { file: string }) => languageOf(file) === language
  const truth = codebase.definitions.filter((each) => each.role === 'callable' && here(each))
  const { tallies, found, ambiguous } = scoreDefinitions(graph.definitions?.filter(here) ?? [], truth)
  return {
    metrics: Object.fromEntries(DEFINITION_FAMILIES.map((family) => [`${family}.${language}`, tallies[family].metric])),
    findings: DEFINITION_FAMILIES.flatMap((family) =>
      tallies[family].items.map((item) => ({ metric: `${family}.${language}`, source: source.name, ...item })),
    ),
    outcomes: truth.map((each) => ({ list: 'definitions', trap: each.trap, found: found.has(each) })),
    ambiguous,
  }
}

function callsPart(graph: Graph, { codebase, truth, source }: GeneratedCorpus, language: string): Part {
  const absent = absence(graph, 'calls', language)
  if (absent) return absentPart(GENERATED_FAMILIES, language, absent)
  // An edge from a file that the corpus lacks is charged to the language that it ends in.
  const calls = graph.calls?.filter(
    ({ from, to }) => languageOf(truth.has(languageOf(from.file)) ? from.file : to.file) === language,
  )
  const everywhere = judgeSource({ calls }, truth)
  const here = ({ site }: TrueCall) => languageOf(site.file) === language
  const judged = {
    ...everywhere,
    calls: { ...everywhere.calls, all: everywhere.calls.all.filter(here) },
    loops: { ...everywhere.loops, all: everywhere.loops.all.filter(here) },
  }
  const traps = new Map(codebase.calls.map(({ from, line, trap }) => [`${from.file}:${line}`, trap]))
  const trapOf = ({ site }: TrueCall) => traps.get(`${site.file}:${site.line}`)
  const tagsOf = (call: TrueCall) => [trapOf(call) ?? 'plain'].filter((trap) => trap !== 'plain')
  const scored = { name: source.name, judged, error: graph.error }
  return {
    ...scoreEdges([scored], { language, families: GENERATED_FAMILIES, absences: {}, tagsOf }),
    outcomes: [judged.calls, judged.loops].flatMap(({ all, found }) =>
      all.filter(trapOf).map((call) => ({ list: 'calls' as const, trap: trapOf(call), found: found.has(call) })),
    ),
    ambiguous: judged.edges.filter(({ from, to }) => from.candidates.length * to.candidates.length > 1).length,
    scored,
  }
}

function languageOf(file: string): string {
  return file.split('/', 1)[0] ?? ''
}

function absence(graph: Graph, list: List, language: string): string | undefined {
  if (!graph[list]) return `the tool lists no ${list}`
  return graph.languages[list]?.includes(language) === false ? `the tool claims no ${list} in this language` : undefined
}

function absentPart(families: readonly string[], language: string, absent: string): Part {
  const metrics = Object.fromEntries(families.map((family) => [`${family}.${language}`, { absent }]))
  return { metrics, findings: [], outcomes: [], ambiguous: 0 }
}

function trapTable(outcomes: readonly Outcome[]): Table {
  const cell = (some: Outcome[]) => ratio(some.filter(({ found }) => found).length, some.length, 'none scored')
  const rows = sortedBy(
    groupBy(outcomes, ({ trap = '' }) => trap),
    ([trap]) => trap,
  ).map(([trap, some]) => [
    trap,
    cell(some.filter(({ list }) => list === 'definitions')),
    cell(some.filter(({ list }) => list === 'calls')),
  ])
  return { title: 'Recall by trap', columns: ['trap', 'definitions', 'calls'], rows, detail: true }
}

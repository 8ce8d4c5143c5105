import type { Codebase, TrueCall, TrueDefinition } from '../../../corpus/generated/codebase.js'
import { type Finding, toolError } from '../../../model/finding.js'
import type { Score, Table } from '../../../model/measurement.js'
import { defects, ERRORS, type Metrics, ratio } from '../../../model/metric.js'
import { groupBy, sortedBy } from '../../../model/order.js'
import { edgeName, type Identified, labelOf } from '../../refs/generated.js'
import { defectCount, type Item, precision, recall, type Tally } from '../tally.js'
import { type Edge, judgeCalls } from './calls.js'
import { judgeDefinitions } from './definitions.js'
import { AMBIGUOUS, type Capability, FAMILIES, type Family, metricIds } from './metrics.js'

/** A tool's answer, matched with the truth. */
export interface Graph {
  definitions: Identified[] | undefined
  calls: Edge[] | undefined
  languages: Partial<Record<Capability, readonly string[]>>
  /** What the tool threw. */
  error?: string
}

/** One list of the answer, for one language. */
interface Part {
  families: Partial<Record<Family, Tally>>
  outcomes: { trap: string | undefined; found: boolean }[]
  ambiguous: number
}

export function scoreGraph(
  graph: Graph,
  codebase: Codebase,
  languages: readonly string[],
  source: string,
): Pick<Score, 'metrics' | 'findings' | 'tables'> {
  const metrics: Metrics = Object.fromEntries(metricIds(languages).map((id) => [id, { absent: 'not scored' }]))
  const findings: Finding[] = []
  const parts: Record<Capability, Part[]> = { definitions: [], calls: [] }
  for (const language of languages) {
    const scored = scoreLanguage(graph, codebase, language)
    for (const capability of ['definitions', 'calls'] as const) {
      const part = scored[capability]
      if (typeof part !== 'string') parts[capability].push(part)
    }
    for (const [family, capability] of Object.entries(FAMILIES)) {
      const part = scored[capability]
      const id = `${family}.${language}`
      const result = typeof part === 'string' ? { metric: { absent: part }, items: [] } : part.families[family as Family]
      if (!result) continue
      metrics[id] = result.metric
      for (const item of result.items) findings.push({ metric: id, source, ...item })
    }
  }
  metrics[AMBIGUOUS] = { count: [...parts.definitions, ...parts.calls].reduce((sum, part) => sum + part.ambiguous, 0) }
  metrics[ERRORS] = defects(graph.error === undefined ? 0 : 1)
  if (graph.error !== undefined) findings.unshift(toolError(source, graph.error))
  return { metrics, findings, tables: [trapTable(parts)] }
}

// A string is the reason why a part is absent.
function scoreLanguage(graph: Graph, codebase: Codebase, language: string): Record<Capability, Part | string> {
  const here = ({ file }: { file: string }) => file.startsWith(`${language}/`) && codebase.files.has(file)
  const absence = (capability: Capability) => {
    if (!graph[capability]) return `the tool lists no ${capability}`
    return graph.languages[capability]?.includes(language) === false
      ? `the tool claims no ${capability} in this language`
      : undefined
  }
  // An edge that leaves the corpus, as to a built-in, is nothing that the generator knows of.
  const edges = graph.calls?.filter(({ from, to }) => here(from) && codebase.files.has(to.file)) ?? []
  return {
    definitions:
      absence('definitions') ??
      scoreDefinitions(
        graph.definitions?.filter(here) ?? [],
        codebase.definitions.filter((each) => each.role === 'callable' && here(each)),
      ),
    calls:
      absence('calls') ??
      scoreCalls(
        edges,
        codebase.calls.filter(({ from }) => here(from)),
        graph.error !== undefined,
      ),
  }
}

function scoreDefinitions(listed: Identified[], truth: TrueDefinition[]): Part {
  const { found, invented, ambiguous } = judgeDefinitions(listed)
  const missed = truth.filter((each) => !found.has(each))
  const files = [...groupBy(truth, ({ file }) => file)]
  const unparsed = files.filter(([, definitions]) => !definitions.some((each) => found.has(each)))
  return {
    families: {
      definitions: recall(
        truth.length,
        missed.map((each) => item('missing definition', each, each.label, each.trap)),
      ),
      'definition-precision': precision(
        found.size,
        invented.map((ref) => item('invented definition', ref, ref.name)),
      ),
      parsed: recall(
        files.length,
        unparsed.map(([file]) => item('unparsed file', { file }, '')),
      ),
    },
    outcomes: truth.map((each) => ({ trap: each.trap, found: found.has(each) })),
    ambiguous,
  }
}

function scoreCalls(edges: Edge[], truth: TrueCall[], failed: boolean): Part {
  const { found, invented, falseLoops, ambiguous } = judgeCalls(edges, truth)
  const loops = truth.filter(({ from, to }) => from === to)
  const others = truth.filter(({ from, to }) => from !== to)
  const missed = (what: string, calls: TrueCall[]) =>
    calls.filter((call) => !found.has(call)).map(({ from, to, trap }) => item(what, from, edgeName(from, to), trap))
  return {
    families: {
      calls: recall(others.length, missed('missing call', others)),
      'call-precision': precision(
        others.filter((call) => found.has(call)).length,
        invented.map(({ from, to }) => item('invented call', from, edgeName(from, to))),
      ),
      recursion: recall(loops.length, missed('missing recursion', loops)),
      'false-self-edges': defectCount(
        falseLoops.map(({ from }) => item('false self-edge', from, labelOf(from))),
        failed,
      ),
    },
    outcomes: truth.map((call) => ({ trap: call.trap, found: found.has(call) })),
    ambiguous,
  }
}

function item(what: string, { file, line }: { file: string; line?: number | undefined }, name: string, trap?: string): Item {
  return { what, file, name, ...(line && { line }), ...(trap && trap !== 'plain' && { tags: [trap] }) }
}

function trapTable(parts: Record<Capability, Part[]>): Table {
  const columns = [parts.definitions, parts.calls].map((some) =>
    groupBy(
      some.flatMap(({ outcomes }) => outcomes),
      ({ trap }) => trap ?? '',
    ),
  )
  const traps = sortedBy(new Set(columns.flatMap((column) => [...column.keys()])), String)
  const cell = (outcomes: Part['outcomes'] = []) =>
    ratio(outcomes.filter(({ found }) => found).length, outcomes.length, 'none scored')
  return {
    title: 'Recall by trap',
    columns: ['trap', 'definitions', 'calls'],
    rows: traps.map((trap) => [trap, ...columns.map((column) => cell(column.get(trap)))]),
    detail: true,
  }
}

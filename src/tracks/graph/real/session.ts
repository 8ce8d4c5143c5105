import { existsSync } from 'node:fs'
import { isAbsolute, join } from 'node:path'
import { type Corpus, describeCorpus, type LoadedSource } from '../../../corpus/load.js'
import { RecallError } from '../../../model/errors.js'
import { toolError } from '../../../model/finding.js'
import type { Rejection, Score } from '../../../model/measurement.js'
import { defects, ERRORS } from '../../../model/metric.js'
import type { Reference } from '../../../references/contract.js'
import { bindSource } from '../../../references/graph/bind.js'
import type { Binder } from '../../../references/graph/contract.js'
import type { RunContext } from '../../../system/context.js'
import { withWorkspace } from '../../../tools/per-repo/repo.js'
import { populationNamed, type RepoPopulation } from '../../../tools/population.js'
import { hashAnswers } from '../../hash-answers.js'
import { linesOfFile, withSourceLines } from '../../source-lines.js'
import type { Session } from '../../track.js'
import { judgeSource } from '../judge/source.js'
import { REAL_FAMILIES } from '../metrics.js'
import type { GraphReference } from '../reference.js'
import { neutralTables, type ScoredSource, scoreEdges } from '../score.js'
import type { TrueCall } from '../truth/true-calls.js'
import { arrangeTruth, type Truth } from '../truth/truth.js'
import { type Asked, ask, LISTS } from './ask.js'
import { sitesNote, unknownCallersNote } from './notes.js'
import { shapeCauses, shapeTable, traitsOf } from './shapes.js'

/** One source, with what the compiler saw in it. */
export interface KnownSource {
  source: LoadedSource
  truth: Truth
  rejected: Rejection[]
}

type Answered = KnownSource & Asked & ScoredSource

/** Binds the corpus once, for all populations. */
export async function openRealGraph(
  reference: GraphReference,
  populations: Record<string, RepoPopulation>,
  context: RunContext,
): Promise<Session> {
  const { language } = reference
  const { corpus: loaded, binder } = await reference.open(context)
  const known: KnownSource[] = []
  for (const source of loaded.sources) known.push(await learnSource(reference, binder, source, context))
  refuseEmptyTruth(known, binder)
  return {
    async measure(name, arm) {
      const population = populationNamed(populations, name)
      const answered: Answered[] = []
      for (const each of known) {
        const { source, truth } = each
        const asked = await withWorkspace(source, context, arm, (workspace) =>
          ask(name, population, workspace, { source, truth, language }),
        )
        answered.push({ ...each, ...asked, name: source.name, judged: judgeSource(asked.edges, truth) })
      }
      return summarise(answered, loaded, binder, language)
    },
  }
}

export async function learnSource(
  reference: Pick<Reference, 'language' | 'fold' | 'conventions'>,
  binder: Binder,
  source: LoadedSource,
  context: RunContext,
): Promise<KnownSource> {
  const { files, rejected } = await bindSource(reference.language, binder, source, context)
  const [first] = rejected
  if (files.length === 0 && first) {
    throw new RecallError(
      `${binder.name} ${binder.version} rejects every file of ${source.name}, so nothing can be measured. The first is ${first.file}: ${first.message}`,
    )
  }
  const selected = new Set(source.files.map(({ path }) => path))
  const has = (path: string) => selected.has(path) || (!isAbsolute(path) && existsSync(join(source.root, path)))
  return { source, rejected, truth: arrangeTruth(files, { linesOf: (file) => linesOfFile(source, file), has }, reference) }
}

// Every recall would be absent, and the suite green on nothing.
function refuseEmptyTruth(known: readonly KnownSource[], { name }: Binder): void {
  const judged = known.map(({ truth }) => judgeSource({}, truth))
  if (judged.some(({ calls, loops, imports, inherits }) => [calls, loops, imports, inherits].some(({ all }) => all.length > 0)))
    return
  throw new RecallError(
    `${name} binds no call, import or base inside ${known.map(({ source }) => source.name).join(' or ')}, so nothing can be measured. Widen the corpus's \`include\`.`,
  )
}

function summarise(answered: Answered[], corpus: Corpus, { name, version, tier, note }: Binder, language: string): Score {
  // A list that the tool gives for one source is empty, not absent, where it leaves it out.
  const absences: Asked['absences'] = {}
  for (const list of LISTS) if (answered.every((each) => each.absences[list])) absences[list] = answered[0]?.absences[list]
  const score = (sources: Answered[]) => {
    const errors = sources.flatMap(({ name, error }) => (error === undefined ? [] : [toolError(name, error)]))
    const { metrics, findings } = scoreEdges(sources, { language, families: REAL_FAMILIES, absences, tagsOf: traitsOf })
    return { metrics: { ...metrics, [ERRORS]: defects(errors.length) }, findings: [...errors, ...findings] }
  }
  const { metrics, findings } = score(answered)
  const metricsOf = (source: LoadedSource) => score(answered.filter((each) => each.source === source)).metrics
  const calls = absences.calls ? [] : answered.flatMap(({ judged }) => judged.calls.all.filter(({ sort }) => sort === 'calls'))
  const isFound = (call: TrueCall) => answered.some(({ judged }) => judged.calls.found.has(call))
  return {
    reference: { name, version, tier, ...(note && { note }) },
    ...describeCorpus(corpus, metricsOf),
    rules: {},
    answers: hashAnswers(
      answered.map(({ name, edges, absences }) => ({ source: name, answer: { edges, absent: Object.keys(absences) } })),
    ),
    metrics,
    findings: answered.flatMap(({ source }) =>
      withSourceLines(
        source,
        findings.filter((finding) => finding.source === source.name),
      ),
    ),
    rejected: answered.flatMap(({ rejected }) => rejected),
    causes: shapeCauses(`calls.${language}`, calls, isFound),
    tables: [...(calls.length > 0 ? [shapeTable(calls, isFound)] : []), ...neutralTables(answered)],
    notes: [
      ...sitesNote(answered.map(({ truth }) => truth)),
      ...unknownCallersNote(
        answered.flatMap(({ judged, truth }) => judged.edges.map(({ from }) => from).filter(({ file }) => truth.files.has(file))),
      ),
    ],
  }
}

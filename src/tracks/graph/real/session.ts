import { type Corpus, describeCorpus, type LoadedSource, loadCorpus } from '../../../corpus/load.js'
import type { Source } from '../../../corpus/source.js'
import { RecallError } from '../../../model/errors.js'
import type { Rejection, Score } from '../../../model/measurement.js'
import type { Reference } from '../../../references/contract.js'
import { bindSource } from '../../../references/graph/bind.js'
import type { Binder } from '../../../references/graph/contract.js'
import type { RunContext } from '../../../system/context.js'
import { withWorkspace } from '../../../tools/per-repo/repo.js'
import { populationNamed, type RepoPopulation } from '../../../tools/population.js'
import { linesOfFile, withSourceLines } from '../../source-lines.js'
import type { Session } from '../../track.js'
import { type Asked, ask, LISTS } from './ask.js'
import { type Identifier, identifier } from './identify.js'
import { judgeSource } from './judge-source.js'
import { unknownCallersNote, unresolvedNote } from './notes.js'
import { type ScoredSource, scoreSources } from './score.js'
import { shapeCauses, shapeTable } from './shapes.js'
import { arrangeTruth, type TrueCall, type Truth } from './truth.js'

interface Setup {
  reference: Reference
  findBinder(context: RunContext): Promise<Binder>
  corpus: Source[]
  populations: Record<string, RepoPopulation>
}

/** One source, with what the compiler saw in it. */
export interface KnownSource {
  source: LoadedSource
  truth: Truth
  identifier: Identifier
  rejected: Rejection[]
}

type Answered = KnownSource & Asked & ScoredSource

/** Binds the corpus once, for all populations. */
export async function openRealGraph(
  { reference, findBinder, corpus, populations }: Setup,
  context: RunContext,
): Promise<Session> {
  const { language } = reference
  const [loaded, binder] = await Promise.all([loadCorpus(corpus, reference.files, context), findBinder(context)])
  const known: KnownSource[] = []
  for (const source of loaded.sources) known.push(await learnSource(language, binder, source, context))
  refuseEmptyTruth(known, binder)
  return {
    async measure(name, arm) {
      const population = populationNamed(populations, name)
      const answered: Answered[] = []
      for (const each of known) {
        const { source } = each
        const asked = await withWorkspace(source, context, arm, (workspace) =>
          ask(name, population, workspace, { source, language }),
        )
        answered.push({ ...each, ...asked, name: source.name, judged: judgeSource(asked.edges, each.truth, each.identifier) })
      }
      return summarise(answered, loaded, binder, language)
    },
  }
}

export async function learnSource(
  language: string,
  binder: Binder,
  source: LoadedSource,
  context: RunContext,
): Promise<KnownSource> {
  const { files, rejected } = await bindSource(language, binder, source, context)
  const [first] = rejected
  if (files.length === 0 && first) {
    throw new RecallError(
      `${binder.name} ${binder.version} rejects every file of ${source.name}, so nothing can be measured. The first is ${first.file}: ${first.message}`,
    )
  }
  const truth = arrangeTruth(files, (file) => linesOfFile(source, file))
  return { source, truth, rejected, identifier: identifier(truth.entities, language) }
}

// Every recall would be absent, and the suite green on nothing.
function refuseEmptyTruth(known: readonly KnownSource[], { name }: Binder): void {
  const judged = known.map(({ truth, identifier }) => judgeSource({}, truth, identifier))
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
  const { metrics, findings } = scoreSources(answered, language, absences)
  const metricsOf = (source: LoadedSource) =>
    scoreSources(
      answered.filter((each) => each.source === source),
      language,
      absences,
    ).metrics
  const calls = absences.calls ? [] : answered.flatMap(({ judged }) => judged.calls.all)
  const isFound = (call: TrueCall) => answered.some(({ judged }) => judged.calls.found.has(call))
  return {
    reference: { name, version, tier, ...(note && { note }) },
    ...describeCorpus(corpus, metricsOf),
    rules: {},
    metrics,
    findings: answered.flatMap(({ source }) =>
      withSourceLines(
        source,
        findings.filter((finding) => finding.source === source.name),
      ),
    ),
    rejected: answered.flatMap(({ rejected }) => rejected),
    causes: shapeCauses(`calls.${language}`, calls, isFound),
    tables: calls.length > 0 ? [shapeTable(calls, isFound)] : [],
    notes: [
      ...unresolvedNote(answered.map(({ truth }) => truth)),
      ...unknownCallersNote(answered.flatMap(({ judged }) => judged.callers)),
    ],
  }
}

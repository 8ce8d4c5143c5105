import { describeCorpus } from '../../corpus/load.js'
import type { Source } from '../../corpus/source.js'
import { RecallError } from '../../model/errors.js'
import { type Finding, toolError } from '../../model/finding.js'
import type { Rejection } from '../../model/measurement.js'
import type { ScipReference } from '../../references/scip/scip.js'
import type { RunContext } from '../../system/context.js'
import { populationNamed } from '../../tools/population.js'
import { type AnswerPart, hashAnswers } from '../hash-answers.js'
import type { Session } from '../track.js'
import { ask, type ResolutionPopulation } from './ask.js'
import { newBreakdown } from './breakdown.js'
import { checksumsOf } from './checksums.js'
import { coverageTables } from './coverage.js'
import type { IndexedSource } from './indexed-source.js'
import { loadIndexes } from './load-indexes.js'
import { type Counts, NO_COUNTS, resolutionMetrics, sumCounts } from './metrics.js'
import { nearNamesWarning } from './near-names.js'
import type { ResolutionRules } from './rules.js'
import { scoreSource } from './score.js'
import { noAnswers } from './tool-answers.js'

export interface Setup {
  reference: ScipReference
  corpus: Source[]
  rules: ResolutionRules
  populations: Record<string, ResolutionPopulation>
}

/** So many answers that all miss the compiler's references are a mistake in counting, and no result. */
const TOO_MANY_TO_ALL_MISS = 20

/** Reads the index once. All populations are scored against it. */
export async function openResolution(setup: Setup, context: RunContext): Promise<Session> {
  const { corpus, indexedSources, reference, rules } = await loadIndexes(setup, context)
  return {
    async measure(name, arm) {
      const population = populationNamed(setup.populations, name)
      const breakdown = newBreakdown(setup.rules.threshold)
      const bySource = new Map<string, Counts>()
      let findings: Finding[] = []
      const notes: { text: string; warning: boolean }[] = []
      const answered: AnswerPart[] = []
      let tool: string | undefined
      for (const indexed of indexedSources) {
        const source = indexed.source.name
        const result = await ask(name, population, indexed, context, arm)
        const answers = 'answer' in result ? result.answer : noAnswers()
        // Before the scoring, which frees the answers as it goes.
        answered.push({ source, answer: checksumsOf(answers) })
        context.progress(`scoring the answers for ${source}`)
        const nearNames = nearNamesWarning(indexed, answers)
        if (nearNames) notes.push({ text: nearNames, warning: true })
        const score = await scoreSource(indexed, answers, setup.rules, breakdown, context.signal)
        refuseMiscounted(name, source, score.counts, nearNames)
        if ('error' in result) findings.push(toolError(source, result.error))
        findings = findings.concat(score.findings)
        bySource.set(source, { ...score.counts, failedRuns: 'error' in result ? 1 : 0 })
        tool ??= answers.meta.tool
      }
      const counts = sumCounts([...bySource.values()])
      return {
        reference,
        ...describeCorpus(corpus, (source) => resolutionMetrics(bySource.get(source.name) ?? NO_COUNTS)),
        rules,
        answers: hashAnswers(answered),
        metrics: resolutionMetrics(counts),
        findings,
        rejected: indexedSources.flatMap(unindexedFiles),
        tables: [...coverageTables(counts, indexedSources), ...breakdown.tables(counts)],
        ...(notes.length > 0 && { notes }),
        ...(tool && { provenance: { tool } }),
      }
    },
  }
}

function unindexedFiles({ source, files }: IndexedSource): Rejection[] {
  return source.files
    .filter(({ path }) => !files.has(path))
    .map(({ path, unreadable }) => ({
      source: source.name,
      file: path,
      ...(unreadable ? { reason: 'unreadable', message: unreadable } : { reason: 'not in the index' }),
    }))
}

function refuseMiscounted(population: string, source: string, counts: Counts, nearNames: string | undefined): void {
  const uncompared = counts.answeredLocal + counts.answeredExternal + counts.answeredOutward + counts.answeredUnmapped
  const onReferences = counts.comparable + uncompared + counts.answeredLeftOut
  if (onReferences > 0 || counts.answeredElsewhere < TOO_MANY_TO_ALL_MISS) return
  const refusal =
    `None of the ${counts.answeredElsewhere} answers of the population ${population} for ${source} stands on a reference. ` +
    'Give the position of the name, with lines from 1 and columns from 0, or set lineBase and columnBase in a meta record.'
  throw new RecallError(nearNames ? `${refusal}\n${nearNames}` : refusal)
}

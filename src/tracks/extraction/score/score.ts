import { type Corpus, describeCorpus } from '../../../corpus/load.js'
import type { Score } from '../../../model/measurement.js'
import type { Parser } from '../../../references/contract.js'
import { isPerRepo } from '../../../tools/population.js'
import { withSourceLines } from '../../source-lines.js'
import type { ExtractionPopulation } from '../ask.js'
import { recordedRules, type Scoring } from '../rules.js'
import type { ScoredSource } from '../trial.js'
import { claimedForms } from './claimed-forms.js'
import { fileFindings } from './findings.js'
import type { Given } from './given.js'
import { extractionMetrics } from './metrics.js'
import { notesOn } from './notes.js'
import type { FileScore } from './outcomes.js'
import { countSkips, outcomeTables } from './summary.js'

/** Sums a population's files into metrics, findings, notes and tables. */
export function summarise(
  sources: ScoredSource[],
  given: Given,
  corpus: Corpus,
  parser: Parser,
  scoring: Scoring,
  population: ExtractionPopulation,
): Omit<Score, 'answers'> {
  const plan = { scoring, perRepo: isPerRepo(population) }
  const files = sources.flatMap((source) => source.files)
  const metricsOf = (some: FileScore[]) => extractionMetrics(some, plan, given)
  const metrics = metricsOf(files)
  const notes = notesOn(files, scoring, population.options ?? {}, given)
  const { name, version, tier, note } = parser
  return {
    reference: { name, version, tier, ...(note && { note }) },
    ...describeCorpus(corpus, (source) =>
      sources.length === 1 ? metrics : metricsOf(sources.find((each) => each.source === source)?.files ?? []),
    ),
    rules: recordedRules(scoring.rules),
    metrics,
    findings: sources.flatMap((each) =>
      withSourceLines(
        each.source,
        each.files.flatMap((file) => fileFindings(each.name, file, plan, given)),
      ),
    ),
    ...claimedForms(sources, given, scoring.language.members),
    skipped: countSkips(sources, Object.keys(scoring.skip)),
    ...(notes.length > 0 && { notes }),
    tables: outcomeTables(files, scoring),
  }
}

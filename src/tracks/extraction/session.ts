import { type Corpus, type CorpusFile, describeCorpus, loadCorpus } from '../../corpus/load.js'
import type { Rejection, Score } from '../../model/measurement.js'
import type { Parser } from '../../references/contract.js'
import { closeParser, loadParser } from '../../references/parse.js'
import { type RunContext, yieldToEventLoop } from '../../system/context.js'
import { type Arm, isPerRepo, type Listing, populationNamed } from '../../tools/population.js'
import { linesOfFile, withSourceLines } from '../source-lines.js'
import type { Session } from '../track.js'
import { answerOf, ask, type ExtractionPopulation } from './ask.js'
import { askingAgain } from './causes/ask-again.js'
import { findCauses } from './causes/find.js'
import { fileFindings } from './findings.js'
import { formerMisses } from './first-revision.js'
import { extractionMetrics, whatIsGiven } from './metrics.js'
import { notesOn } from './notes.js'
import type { FileScore } from './outcomes.js'
import { recordedRules, type Scoring } from './rules.js'
import { refuseEmptyScore } from './sanity.js'
import { scoreFile } from './score-file.js'
import { countSkips, outcomeTables } from './summary.js'
import type { ScoredSource, Setup, Trial } from './trial.js'
import { startParsing, type Truth } from './truth.js'

/** Starts the reference on the corpus. All populations share that one parse. */
export async function openExtraction(setup: Setup, context: RunContext): Promise<Session> {
  const { reference } = setup
  const [corpus, parser] = await Promise.all([loadCorpus(setup.corpus, reference.files, context), loadParser(reference, context)])
  const truths: Truth[] = []
  for (const source of corpus.sources) truths.push(startParsing(reference, parser, source, context, truths.at(-1)?.results))

  const trial = (name: string, arm?: Arm): Trial => ({
    setup,
    context,
    sources: corpus.sources,
    async corpus(only) {
      const scored: ScoredSource[] = []
      const isNarrowed = only && !isPerRepo(setup.populations[name])
      for (const truth of truths)
        scored.push(await scoreSource(setup, name, isNarrowed ? narrowed(truth, only) : truth, context, arm))
      return scored
    },
    // Past the cache, which keeps one entry for each path.
    other: (source) =>
      scoreSource(setup, name, startParsing(reference, { ...parser, cacheKey: undefined }, source, context), context, arm),
  })

  return {
    async measure(name, arm) {
      const sources = await trial(name, arm).corpus()
      const rejected = await rejections(truths)
      refuseEmptyScore(name, sources, rejected, setup.scoring, parser)
      const population = populationNamed(setup.populations, name)
      // First, since it marks the misses that become findings.
      const causes = await findCauses(sources, setup.scoring.language, askingAgain(population, { reference, arm, context }))
      const score = { ...summarise(sources, corpus, parser, setup.scoring, population), causes }
      if (!setup.variants) return { ...score, rejected }
      const variants = await (await import('./variants.js')).scoreVariants(trial(name, arm), sources)
      return {
        ...score,
        rejected,
        metrics: { ...score.metrics, ...variants.metrics },
        findings: [...score.findings, ...variants.findings],
      }
    },
    explain: async (name, file) => (await import('./explain.js')).explain(trial(name), file),
    shrink: async (name, target) => (await import('./shrink.js')).shrink(trial(name), target),
    async close() {
      await Promise.allSettled(truths.map(({ results }) => results))
      await closeParser(parser)
    },
  }
}

function narrowed(truth: Truth, only: ReadonlySet<CorpusFile>): Truth {
  return {
    ...truth,
    async *parsedFiles() {
      for await (const file of truth.parsedFiles()) if (only.has(file)) yield file
    },
  }
}

async function scoreSource(
  setup: Setup,
  name: string,
  truth: Truth,
  context: RunContext,
  arm: Arm | undefined,
): Promise<ScoredSource> {
  const population = populationNamed(setup.populations, name)
  const { source } = truth
  const scores = new Map<string, FileScore>()
  const onListing = (path: string, listing: Listing | undefined) => {
    const content = truth.contentOf(path)
    if (!content) return
    let lines: string[] | undefined
    const text = { lines: () => (lines ??= linesOfFile(source, path)), unread: content.unread }
    const answer = answerOf(name, path, listing)
    const score = scoreFile(path, content.definitions, answer, setup.scoring, { text, reading: population.options })
    scores.set(path, listing && 'unread' in listing ? { ...score, unread: listing.unread } : score)
  }
  const job = { source, files: truth.parsedFiles(), reference: setup.reference, arm, context, onListing }
  const listings = await ask(name, population, job)
  await truth.results
  for (const { path } of source.files.filter((file) => !scores.has(file.path))) {
    await yieldToEventLoop(context.signal)
    onListing(path, listings.get(path))
  }
  return { name: source.name, source, files: source.files.flatMap(({ path }) => scores.get(path) ?? []) }
}

async function rejections(truths: Truth[]): Promise<Rejection[]> {
  const rejected: Rejection[] = []
  for (const { source, results } of truths) {
    const parsed = await results
    for (const { path } of source.files) {
      const result = parsed.get(path)
      if (result && 'error' in result)
        rejected.push({ source: source.name, file: path, reason: result.reason ?? 'syntax error', message: result.error })
    }
  }
  return rejected
}

function summarise(
  sources: ScoredSource[],
  corpus: Corpus,
  parser: Parser,
  scoring: Scoring,
  population: ExtractionPopulation,
): Score {
  const plan = { scoring, perRepo: isPerRepo(population) }
  const files = sources.flatMap((source) => source.files)
  const given = whatIsGiven(files, scoring.language.members)
  const metricsOf = (some: FileScore[]) => extractionMetrics(some, plan, given)
  const metrics = metricsOf(files)
  const notes = notesOn(files, scoring, population.options ?? {})
  const formerFindings = sources.flatMap((each) => each.files.flatMap((file) => formerMisses(each.name, file, scoring)))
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
    ...(formerFindings.length > 0 && { formerFindings }),
    skipped: countSkips(sources, Object.keys(scoring.skip)),
    ...(notes.length > 0 && { notes }),
    tables: outcomeTables(files, scoring),
  }
}

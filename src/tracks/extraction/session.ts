import { type CorpusFile, loadCorpus } from '../../corpus/load.js'
import type { Rejection } from '../../model/measurement.js'
import { closeParser, loadParser } from '../../references/parse.js'
import { type RunContext, yieldToEventLoop } from '../../system/context.js'
import { type Arm, type ExtractionJob, isPerRepo, type Listing, populationNamed } from '../../tools/population.js'
import { linesOfFile } from '../source-lines.js'
import type { Session } from '../track.js'
import { answerOf, ask } from './ask.js'
import { askingAgain } from './causes/ask-again.js'
import { findCauses } from './causes/find.js'
import type { FileScore } from './outcomes.js'
import { refuseEmptyScore } from './sanity.js'
import { summarise } from './score.js'
import { scoreFile } from './score-file.js'
import type { ScoredSource, Setup, Trial } from './trial.js'
import { startParsing, type Truth } from './truth.js'

/** Starts the reference on the corpus. All populations share that one parse. */
export async function openExtraction(setup: Setup, context: RunContext): Promise<Session> {
  const { reference } = setup
  const [corpus, parser] = await Promise.all([loadCorpus(setup.corpus, reference.files, context), loadParser(reference, context)])
  const truths: Truth[] = []
  for (const source of corpus.sources) truths.push(startParsing(reference, parser, source, context, truths.at(-1)?.results))

  const trial = (name: string, arm?: Arm, keepUntil?: AbortSignal): Trial => ({
    setup,
    context,
    sources: corpus.sources,
    async corpus(only) {
      const scored: ScoredSource[] = []
      const isNarrowed = only && !isPerRepo(setup.populations[name])
      for (const truth of truths)
        scored.push(await scoreSource(setup, name, isNarrowed ? narrowed(truth, only) : truth, { context, arm, keepUntil }))
      return scored
    },
    // Past the cache, which keeps one entry for each path.
    other: (source) =>
      scoreSource(setup, name, startParsing(reference, { ...parser, cacheKey: undefined }, source, context), { context, arm }),
  })

  const scoreWithCauses = async (name: string, arm: Arm | undefined) => {
    const questions = new AbortController()
    const keepUntil = questions.signal
    try {
      const sources = await trial(name, arm, keepUntil).corpus()
      const rejected = await rejections(truths)
      refuseEmptyScore(name, sources, rejected, setup.scoring, parser)
      const askAgain = askingAgain(populationNamed(setup.populations, name), { reference, arm, context, keepUntil })
      return { sources, rejected, causes: await findCauses(sources, setup.scoring.language, askAgain) }
    } finally {
      questions.abort()
    }
  }

  return {
    async measure(name, arm) {
      // Causes come first, since they mark the misses that become findings.
      const { sources, rejected, causes } = await scoreWithCauses(name, arm)
      const score = { ...summarise(sources, corpus, parser, setup.scoring, populationNamed(setup.populations, name)), causes }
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
  run: Pick<ExtractionJob, 'context' | 'arm' | 'keepUntil'>,
): Promise<ScoredSource> {
  const population = populationNamed(setup.populations, name)
  const { source } = truth
  const scores = new Map<string, FileScore>()
  const onListing = (path: string, listing: Listing | undefined) => {
    const content = truth.contentOf(path)
    if (!content) return
    let lines: string[] | undefined
    const text = { lines: () => (lines ??= linesOfFile(source, path)), unread: content.unread }
    // Many tools pass over an empty file, such as `__init__.py`.
    const isEmpty = !listing && content.definitions.length === 0 && text.lines().every((line) => line.trim() === '')
    const answer = isEmpty ? [] : answerOf(name, path, listing)
    const score = scoreFile(path, content.definitions, answer, setup.scoring, { text, reading: population.options })
    scores.set(path, listing && 'unread' in listing ? { ...score, unread: listing.unread } : score)
  }
  const job = { ...run, source, files: truth.parsedFiles(), reference: setup.reference, onListing }
  const listings = await ask(name, population, job)
  await truth.results
  for (const { path } of source.files.filter((file) => !scores.has(file.path))) {
    await yieldToEventLoop(run.context.signal)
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

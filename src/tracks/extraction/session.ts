import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { type CorpusFile, loadCorpus } from '../../corpus/load.js'
import type { Rejection } from '../../model/measurement.js'
import { closeParser, loadParser } from '../../references/parse.js'
import { type RunContext, yieldToEventLoop } from '../../system/context.js'
import { type Arm, type ExtractionJob, isPerRepo, type Listing, populationNamed, type Reading } from '../../tools/population.js'
import { type AnswerPart, hashAnswers } from '../hash-answers.js'
import { linesOfFile } from '../source-lines.js'
import type { Session } from '../track.js'
import { answerOf, ask } from './ask.js'
import { askingAgain } from './causes/ask-again.js'
import { findCauses } from './causes/find.js'
import { signatureCauses } from './causes/signatures.js'
import { whatIsGiven } from './score/given.js'
import type { FileScore } from './score/outcomes.js'
import { refuseEmptyScore } from './score/sanity.js'
import { summarise } from './score/score.js'
import { scoreFile } from './score/score-file.js'
import type { ScoredSource, Setup, Trial } from './trial.js'
import { repeating, startParsing, type Truth } from './truth.js'

/** Starts the reference on the corpus. All populations share that one parse. */
export async function openExtraction(setup: Setup, context: RunContext): Promise<Session> {
  const { reference } = setup
  const [corpus, parser] = await Promise.all([loadCorpus(setup.corpus, reference.files, context), loadParser(reference, context)])
  const truths: Truth[] = []
  for (const source of corpus.sources) truths.push(startParsing(reference, parser, source, context, truths.at(-1)?.results))

  // Files that we make from the corpus are not counted as its own.
  const quiet = { ...context, progress() {} }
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
    other(source, original) {
      const known = truths.find((truth) => truth.source === original)
      const reader = known ? repeating(known, parser) : { ...parser, cacheKey: undefined }
      return scoreSource(setup, name, startParsing(reference, reader, source, quiet), { context: quiet, arm })
    },
  })

  const scoreWithCauses = async (name: string, arm: Arm | undefined) => {
    const questions = new AbortController()
    const keepUntil = questions.signal
    try {
      const sources = await trial(name, arm, keepUntil).corpus()
      const rejected = await rejections(truths)
      const given = whatIsGiven(
        sources.flatMap(({ files }) => files),
        setup.scoring.language.members,
      )
      refuseEmptyScore(name, sources, given, rejected, setup.scoring, parser)
      const askAgain = askingAgain(populationNamed(setup.populations, name), { reference, arm, context: quiet, keepUntil })
      const ofMisses = await findCauses(sources, setup.scoring.language, askAgain)
      return { sources, given, rejected, causes: [...ofMisses, ...signatureCauses(sources, given)] }
    } finally {
      questions.abort()
    }
  }

  return {
    async measure(name, arm) {
      // Causes come first, since they mark the misses that become findings.
      const { sources, given, rejected, causes } = await scoreWithCauses(name, arm)
      const population = populationNamed(setup.populations, name)
      const score = { ...summarise(sources, given, corpus, parser, setup.scoring, population), causes }
      const answered = answerParts(sources, population.options)
      if (!setup.variants) return { ...score, rejected, answers: hashAnswers(answered) }
      const variants = await (await import('./variants/variants.js')).scoreVariants(trial(name, arm), sources)
      return {
        ...score,
        rejected,
        answers: hashAnswers([...answered, ...variants.answered]),
        metrics: { ...score.metrics, ...variants.metrics },
        findings: [...score.findings, ...variants.findings],
      }
    },
    explain: async (name, file) => (await import('./explain/explain.js')).explain(trial(name), file),
    shrink: async (name, target) => (await import('./shrink/shrink.js')).shrink(trial(name), target),
    async close() {
      await Promise.allSettled(truths.map(({ results }) => results))
      await closeParser(parser)
    },
  }
}

// How its listings are read is part of a population too.
function answerParts(sources: readonly ScoredSource[], { kinds, lineBase }: Reading = {}): AnswerPart[] {
  return sources.flatMap(({ name: source, files }) => [
    { source, answer: { kinds, lineBase } },
    ...files.map(({ path, answer, isForeign }) =>
      isForeign ? { source, answer: { [path]: answer } } : { source, file: path, answer },
    ),
  ])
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
  const selected = new Set(source.files.map(({ path }) => path))
  const foreign = [...listings.keys()]
    .filter((path) => !selected.has(path) && !existsSync(join(source.root, path)))
    .sort()
    .map((path) => [path, answerOf(name, path, listings.get(path))] as const)
    .filter(([, answer]) => Array.isArray(answer))
    .map(([path, answer]) => ({
      ...scoreFile(path, [], answer, setup.scoring, { reading: population.options }),
      isForeign: true,
    }))
  return { name: source.name, source, files: [...source.files.flatMap(({ path }) => scores.get(path) ?? []), ...foreign] }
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

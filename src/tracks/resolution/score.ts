import type { Finding } from '../../model/finding.js'
import { NOWHERE } from '../../references/scip/positions.js'
import { LOCAL } from '../../references/scip/symbol-table.js'
import { yieldToEventLoop } from '../../system/context.js'
import type { Breakdown } from './breakdown.js'
import { type FileLog, findingsLog } from './findings.js'
import type { IndexedFile, IndexedSource } from './indexed-source.js'
import { type Candidate, judge, rankCandidates } from './judge.js'
import { type Counts, NO_COUNTS } from './metrics.js'
import { isIgnored, offsetIn, symbolIn } from './packed-references.js'
import { mapDefinitions, recordsByOffset, siteNames, type Targets } from './placement.js'
import type { ResolutionRules } from './rules.js'
import { isNeverDefined } from './targets.js'
import type { Site, ToolAnswers } from './tool-answers.js'

interface Scorer {
  indexed: IndexedSource
  answers: ToolAnswers
  rules: ResolutionRules
  targets: Targets
  nameOf(site: Site): string
  counts: Counts
  breakdown: Breakdown
}

interface FirstAnswer {
  offset: number
  answer: Candidate
}

/** Scores one source's answers, and empties their references to make room for the findings. `breakdown` collects over all sources. */
export async function scoreSource(
  indexed: IndexedSource,
  answers: ToolAnswers,
  rules: ResolutionRules,
  breakdown: Breakdown,
  signal: AbortSignal,
): Promise<{ counts: Counts; findings: Finding[] }> {
  const targets = mapDefinitions(indexed, answers, rules)
  const counts = countSymbols(indexed, targets)
  const scorer = { indexed, answers, rules, targets, nameOf: siteNames(indexed, answers), counts, breakdown }
  const log = findingsLog(indexed, answers, scorer.nameOf, breakdown)
  for (const { path } of indexed.source.files) {
    await yieldToEventLoop(signal)
    const file = indexed.files.get(path)
    if (file) log.inFile(file, (fileLog) => scoreFile(scorer, file, fileLog))
    else counts.unindexedFiles += 1
  }
  return { counts, findings: log.findings }
}

function countSymbols({ uses, unusable, defined, leftOut }: IndexedSource, targets: Targets): Counts {
  const counts = { ...NO_COUNTS }
  uses.forEach((references, symbol) => {
    if (symbol === LOCAL) counts.local += references
    else if (leftOut[symbol]) counts.leftOut += references
    else if (!defined[symbol]) counts.external += references
    else {
      counts.symbols += 1
      counts.inProject += references
      counts.unusable += unusable[symbol] as number
      if (!targets[symbol]) return
      counts.mappedSymbols += 1
      counts.representable += references
    }
  })
  return counts
}

function scoreFile(scorer: Scorer, file: IndexedFile, log: FileLog): void {
  const { indexed, answers, targets, counts } = scorer
  const { references } = file
  const given = answers.files.get(file.path)
  const records = recordsByOffset(file, given?.references ?? [], answers)
  const canMap = !file.needsTool || given?.isHeld === true
  let visited = 0
  for (let at = 0; at < references.length; ) {
    const offset = offsetIn(references[at] as number)
    // One location can carry several symbols. Any of the project's is right, and the first by name stands for all.
    let target = LOCAL
    let external = LOCAL
    let expected: Site[] | undefined
    let isLeftOut = false
    for (; at < references.length && offsetIn(references[at] as number) === offset; at++) {
      const reference = references[at] as number
      const symbol = symbolIn(reference)
      if (symbol === LOCAL) continue
      if (indexed.leftOut[symbol]) {
        isLeftOut = true
        continue
      }
      if (!indexed.defined[symbol]) {
        external = external === LOCAL ? symbol : log.firstByName(external, symbol)
        continue
      }
      target = target === LOCAL ? symbol : log.firstByName(target, symbol)
      const sites = canMap && !isIgnored(reference) ? targets[symbol] : undefined
      if (sites) expected = expected ? [...expected, ...sites] : sites
    }
    const starts = records.get(offset)
    const candidates = starts && given && rankCandidates(answers, given.references, starts)
    if (candidates) visited += 1
    if (target !== LOCAL) {
      counts.locations += 1
      if (expected) counts.mapped += 1
      if (candidates && expected) compare(scorer, { offset, target, candidates, expected }, log)
      else {
        if (candidates) counts.answeredUnmapped += 1
        log.unresolved(target, offset, expected ? 'no answer' : 'definition not listed', candidates?.[0])
      }
    } else if (candidates?.[0]) {
      if (isLeftOut) counts.answeredLeftOut += 1
      else if (external === LOCAL) checkLocal(scorer, file, { offset, answer: candidates[0] }, log)
      else checkExternal(scorer, external, { offset, answer: candidates[0] }, log)
    }
  }
  counts.answeredElsewhere += records.size - visited + (records.get(NOWHERE)?.length ?? 1) - 1
  if (given) given.references = []
}

function checkLocal({ indexed, counts }: Scorer, file: IndexedFile, { offset, answer }: FirstAnswer, log: FileLog): void {
  counts.answeredLocal += 1
  const { path, kind } = answer.site
  if (path === file.path || !indexed.files.has(path)) return
  // To an indexer, the alias in `import types as t` is a local. A tool that follows it to the file is right.
  if (kind === 'module') return
  // Indexers also use locals for what they have no name for, such as a property of another file's object literal.
  if (file.undefinedLocals.has(offset)) return
  counts.boundLocal += 1
  log.boundLocal(offset, answer)
}

function checkExternal({ indexed, counts }: Scorer, symbol: number, { offset, answer }: FirstAnswer, log: FileLog): void {
  // Beyond the indexed files, the tool may well be right.
  if (!indexed.files.has(answer.site.path)) counts.answeredOutward += 1
  else if (isNeverDefined(indexed.symbols.text(symbol))) counts.answeredUnmapped += 1
  else {
    counts.answeredExternal += 1
    log.boundExternal(symbol, offset, answer)
  }
}

function compare(
  { counts, rules, breakdown, nameOf }: Scorer,
  { offset, target, candidates, expected }: { offset: number; target: number; candidates: Candidate[]; expected: Site[] },
  log: FileLog,
): void {
  const judgement = judge(candidates, expected, nameOf)
  const top = candidates[0] as Candidate
  const right = judgement.error ? 0 : 1
  counts.comparable += 1
  counts.candidates += candidates.length
  counts.rightFirst += right
  if (!judgement.miss) counts.amongCandidates += 1
  if (judgement.isInTopRank) counts.inTopRank += 1
  if (judgement.isTopUnique) {
    counts.uniqueTop += 1
    counts.uniqueTopRight += right
  }
  if (top.score >= rules.threshold) {
    counts.highScore += 1
    counts.highScoreRight += right
  }
  breakdown.add(candidates, judgement)
  if (judgement.error) log.wrong(target, offset, judgement.error, top, expected)
}

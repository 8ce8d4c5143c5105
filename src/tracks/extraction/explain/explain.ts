import type { CorpusFile, LoadedSource } from '../../../corpus/load.js'
import { RecallError } from '../../../model/errors.js'
import type { Explanation } from '../../../model/explanation.js'
import { excerpt } from '../../../model/finding.js'
import { corpusPath } from '../../../tools/tool-path.js'
import { linesOfFile } from '../../source-lines.js'
import { unlistedKinds } from '../causes/unlisted.js'
import { detailOf, inventionDetail, nameOf, shownName, syntaxOf } from '../score/findings.js'
import { countedListings, type Given, heldBeside, verdictOf, whatIsGiven } from '../score/given.js'
import { MEASURES } from '../score/measures.js'
import { type Charged, counts, type FileScore, type Found, type Judged } from '../score/outcomes.js'
import type { ScoredSource, Trial } from '../trial.js'

/** Every definition of the named file with its outcome. With no file named, only what went wrong, in all files. */
export async function explain(trial: Trial, wanted: string | undefined): Promise<Explanation[]> {
  const { members } = trial.setup.scoring.language
  // The tool is asked for that file alone, so that a breakpoint in it is hit for no other.
  const only = wanted === undefined ? undefined : filesMeant(trial.sources, wanted)
  const sources = await trial.corpus(only)
  const selected = selectFiles(sources, wanted)
  const answered = sources.flatMap(({ files }) => files.filter(({ answer }) => answer !== 'not held'))
  const given = whatIsGiven(answered, members)
  unlistedKinds(answered)
  const charged = (outcome: string, each: Charged) => ({
    definition: { ...each.listing, kind: each.kind },
    name: shownName({ ...each.listing, kind: each.kind }, members),
    outcome,
    detail: outcome === 'invented' ? inventionDetail(each, members) : undefined,
    tags: [],
  })
  return selected.flatMap(({ source, file }) => {
    const { path, answer } = file
    const faults = new Map(file.found.map((each) => [each.definition, faultOf(each, given)]))
    const beside = heldBeside(file, given)
    const isBeside = new Set(beside.map(({ definition }) => definition))
    const main = file.judged.filter(({ outcome, definition }) => counts(outcome) || !isBeside.has(definition))
    const notes = [
      ...[...main, ...beside]
        .filter(
          (each) => wanted !== undefined || (counts(each.outcome) && each.outcome !== 'found') || faults.get(each.definition),
        )
        .sort((a, b) => (a.definition.line ?? 0) - (b.definition.line ?? 0))
        .map((each) => ({
          definition: each.definition,
          name: nameOf(each, members),
          ...(faults.get(each.definition) ?? { outcome: each.outcome, detail: reasonFor(each, members, wanted !== undefined) }),
          tags: each.isKindUnlisted ? [] : syntaxOf(each.definition, members),
        })),
      ...countedListings(file, given).flatMap((each) => (each.real ? [] : charged('invented', each))),
      ...file.duplicates.map((each) => charged('duplicate', each)),
    ]
    if (notes.length === 0 && wanted === undefined) return []
    const lines = linesOfFile(source.source, path)
    const definitions = notes.map(({ definition, ...note }) => {
      const line = definition.line || undefined
      return {
        ...note,
        kind: definition.kind,
        line,
        text: line ? excerpt(lines[line - 1] ?? '') : undefined,
      }
    })
    const error = typeof answer === 'object' && 'error' in answer ? answer.error : undefined
    return [{ source: source.name, file: path, error, definitions }]
  })
}

/** The first thing that a found definition's listing has wrong. */
function faultOf(found: Found, given: Given): { outcome: string; detail: string | undefined } | undefined {
  const measure = MEASURES.find((each) => verdictOf(found, each, given) === false)
  return measure && { outcome: measure.outcome, detail: measure.detail?.(found) }
}

function reasonFor(judged: Judged, members: readonly string[], isNarrowed: boolean): string | undefined {
  if (judged.outcome === 'skipped') return `by the rule ${judged.because}`
  if (judged.isKindUnlisted && !judged.listedAs && isNarrowed) return `${detailOf(judged, members)} here`
  return judged.outcome === 'found' ? undefined : detailOf(judged, members)
}

/** The scored files that a user means. With no name, all. */
export function selectFiles(sources: ScoredSource[], wanted: string | undefined): { source: ScoredSource; file: FileScore }[] {
  const all = sources.flatMap((source) => source.files.map((file) => ({ source, file })))
  if (wanted === undefined) return all
  const meant = filesMeant(
    sources.map(({ source }) => source),
    wanted,
  )
  const chosen = sources.flatMap((source) => {
    const paths = new Set(source.source.files.filter((file) => meant.has(file)).map(({ path }) => path))
    return source.files.filter(({ path }) => paths.has(path)).map((file) => ({ source, file }))
  })
  if (chosen.length > 0) return chosen
  if (meant.size > 0) {
    throw new RecallError(`The reference rejected ${JSON.stringify(wanted)}, so it counts on neither side. The report says why.`)
  }
  throw new RecallError(
    `The reference parsed no file ${JSON.stringify(wanted)}. Give a path from the source's root, such as ${all[0]?.file.path}.`,
  )
}

/** By whole path, or else by its last segments or a folder. */
function filesMeant(sources: readonly LoadedSource[], wanted: string): Set<CorpusFile> {
  const exact: CorpusFile[] = []
  const partial: CorpusFile[] = []
  for (const { name, root, files } of sources) {
    const spelled = corpusPath(wanted, root).replace(/\/$/, '')
    for (const file of files) {
      const whole = `/${name}/${file.path}/`
      if (file.path === spelled) exact.push(file)
      else if (whole.includes(`/${spelled}/`) || `/${spelled}/`.endsWith(whole)) partial.push(file)
    }
  }
  return new Set(exact.length > 0 ? exact : partial)
}

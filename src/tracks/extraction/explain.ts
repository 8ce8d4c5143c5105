import type { CorpusFile, LoadedSource } from '../../corpus/load.js'
import { RecallError } from '../../model/errors.js'
import type { Explanation } from '../../model/explanation.js'
import { excerpt } from '../../model/finding.js'
import { corpusPath } from '../../tools/tool-path.js'
import { linesOfFile } from '../source-lines.js'
import { detailOf, listedLines, shownName, syntaxOf } from './findings.js'
import { whatIsGiven } from './metrics.js'
import { type Charged, counts, type FileScore, type Judged } from './outcomes.js'
import type { ScoredSource, Trial } from './trial.js'

/** Every definition of the named file with its outcome. With no file named, only what went wrong, in all files. */
export async function explain(trial: Trial, wanted: string | undefined): Promise<Explanation[]> {
  const { members } = trial.setup.scoring.language
  // The tool is asked for that file alone, so that a breakpoint in it is hit for no other.
  const only = wanted === undefined ? undefined : filesMeant(trial.sources, wanted)
  const selected = selectFiles(await trial.corpus(only), wanted)
  const given = whatIsGiven(
    selected.map(({ file }) => file),
    members,
  )
  const isMisplaced = ({ rightLine, rightEnd }: Judged) =>
    (given.lines && rightLine === false) || (given.endLines && rightEnd === false)
  const charged = (outcome: string, { listing, kind }: Charged) => ({
    definition: { ...listing, kind },
    outcome,
    detail: undefined,
    tags: [],
  })
  return selected.flatMap(({ source, file: { path, answer, judged, listed, duplicates } }) => {
    const notes = [
      ...judged
        .filter((each) => wanted !== undefined || (counts(each.outcome) && each.outcome !== 'found') || isMisplaced(each))
        .map((each) => ({
          definition: each.definition,
          outcome: isMisplaced(each) ? 'wrong lines' : each.outcome,
          detail: isMisplaced(each) ? listedLines(each, each.rightLine) : reasonFor(each, members),
          tags: syntaxOf(each.definition, members),
        })),
      ...listed.filter(({ real }) => !real).map((each) => charged('invented', each)),
      ...duplicates.map((each) => charged('duplicate', each)),
    ]
    if (notes.length === 0 && wanted === undefined) return []
    const lines = linesOfFile(source.source, path)
    const definitions = notes.map(({ definition, ...note }) => {
      const line = definition.line || undefined
      return {
        ...note,
        kind: definition.kind,
        name: shownName(definition, members),
        line,
        text: line ? excerpt(lines[line - 1] ?? '') : undefined,
      }
    })
    const error = typeof answer === 'object' && 'error' in answer ? answer.error : undefined
    return [{ source: source.name, file: path, error, definitions }]
  })
}

function reasonFor(judged: Judged, members: readonly string[]): string | undefined {
  if (judged.outcome === 'skipped') return `by the rule ${judged.because}`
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

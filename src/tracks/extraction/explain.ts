import { RecallError } from '../../model/errors.js'
import type { Explanation } from '../../model/explanation.js'
import { excerpt } from '../../model/finding.js'
import { corpusPath } from '../../tools/tool-path.js'
import { linesOfFile } from '../source-lines.js'
import { detailOf, listedLines, shownName, syntaxOf } from './findings.js'
import { whatIsGiven } from './metrics.js'
import { type Charged, counts, type FileScore, type Judged } from './outcomes.js'
import type { ScoredSource, Trial } from './session.js'

/** Every definition of the named file with its outcome. With no file named, only what went wrong, in all files. */
export async function explain(trial: Trial, wanted: string | undefined): Promise<Explanation[]> {
  const { members } = trial.setup.scoring.language
  const selected = selectFiles(await trial.corpus(), wanted)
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
          detail: isMisplaced(each) ? listedLines(each) : reasonFor(each, members),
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

/** The files that a user means: by whole path, or else by its last segments or a folder. */
export function selectFiles(sources: ScoredSource[], wanted: string | undefined): { source: ScoredSource; file: FileScore }[] {
  const all = sources.flatMap((source) => source.files.map((file) => ({ source, file })))
  if (wanted === undefined) return all
  const spelled = (source: ScoredSource) => corpusPath(wanted, source.source.root).replace(/\/$/, '')
  const isMeant = (source: ScoredSource, path: string) => {
    const whole = `/${source.name}/${path}/`
    return whole.includes(`/${spelled(source)}/`) || `/${spelled(source)}/`.endsWith(whole)
  }
  const exact = all.filter(({ source, file }) => file.path === spelled(source))
  const chosen = exact.length > 0 ? exact : all.filter(({ source, file }) => isMeant(source, file.path))
  if (chosen.length > 0) return chosen
  if (sources.some((each) => each.source.files.some(({ path }) => isMeant(each, path)))) {
    throw new RecallError(`The reference rejected ${JSON.stringify(wanted)}, so it counts on neither side. The report says why.`)
  }
  throw new RecallError(
    `The reference parsed no file ${JSON.stringify(wanted)}. Give a path from the source's root, such as ${all[0]?.file.path}.`,
  )
}

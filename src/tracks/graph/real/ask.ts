import type { LoadedSource } from '../../../corpus/load.js'
import { validate } from '../../../model/validate.js'
import { callPopulation, type Workspace } from '../../../tools/per-repo/repo.js'
import type { RepoPopulation } from '../../../tools/population.js'
import { refuseForeignPaths } from '../../refs/ref.js'
import { realAnswerSchema, spellEdge, spellPath } from '../answer.js'
import type { Edges } from '../judge/source.js'
import type { List } from '../score.js'
import type { Truth } from '../truth/truth.js'

export interface Asked {
  edges: Edges
  /** Why a list is not scored. */
  absences: Partial<Record<List, string>>
  error?: string
}

export const LISTS = ['calls', 'imports', 'inherits'] as const

/** Runs a population on one source. A throw scores zero. */
export async function ask(
  name: string,
  population: RepoPopulation,
  workspace: Workspace,
  { source, truth, language }: { source: LoadedSource; truth: Truth; language: string },
): Promise<Asked> {
  const result = await callPopulation(population, workspace)
  if ('error' in result) return { edges: {}, absences: {}, error: result.error }
  const answer = validate(realAnswerSchema, result.answer, `The population ${name}`)
  const claimedAs = language === 'typescript_react' ? 'typescript' : language
  const absences: Asked['absences'] = {}
  for (const list of LISTS) {
    if (list !== 'calls' && [...truth.files.values()].every(({ omits }) => omits?.includes(list)))
      absences[list] = `the reference tells no ${list}`
    else if (!answer[list]) absences[list] = `the tool lists no ${list}`
    else if (answer.languages[list]?.every((each) => each !== claimedAs))
      absences[list] = `the tool claims no ${list} in this language`
  }
  const { root } = workspace.repo
  const spell = (path: string) => spellPath(path, root)
  const edges = {
    calls: absences.calls ? [] : (answer.calls?.map((edge) => spellEdge(edge, root)) ?? []),
    imports: absences.imports ? [] : (answer.imports?.map(({ from, to }) => ({ from: spell(from), to: spell(to) })) ?? []),
    inherits: absences.inherits ? [] : (answer.inherits?.map((edge) => spellEdge(edge, root)) ?? []),
  }
  // A tool sees the whole source, so a file that is not selected is no mistake.
  const starts = [
    edges.imports.map(({ from }) => from),
    ...[edges.calls, edges.inherits].map((list) => list.map(({ from }) => from.file)),
  ]
  for (const paths of starts) refuseForeignPaths(paths, { has: truth.has, example: source.files[0]?.path }, name)
  return { edges, absences }
}

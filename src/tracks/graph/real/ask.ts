import { existsSync } from 'node:fs'
import { isAbsolute, join } from 'node:path'
import type { LoadedSource } from '../../../corpus/load.js'
import { validate } from '../../../model/validate.js'
import { callPopulation, type Workspace } from '../../../tools/per-repo/repo.js'
import type { RepoPopulation } from '../../../tools/population.js'
import { corpusPath } from '../../../tools/tool-path.js'
import { type Ref, refuseForeignPaths } from '../../refs/ref.js'
import { realAnswerSchema } from '../answer.js'
import type { Edges } from './judge-source.js'
import type { List } from './score.js'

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
  { source, language }: { source: LoadedSource; language: string },
): Promise<Asked> {
  const result = await callPopulation(population, workspace)
  if ('error' in result) return { edges: {}, absences: {}, error: result.error }
  const answer = validate(realAnswerSchema, result.answer, `The population ${name}`)
  const claimedAs = language === 'typescript_react' ? 'typescript' : language
  const absences: Asked['absences'] = {}
  for (const list of LISTS) {
    if (!answer[list]) absences[list] = `the tool lists no ${list}`
    else if (answer.languages[list]?.every((each) => each !== claimedAs))
      absences[list] = `the tool claims no ${list} in this language`
  }
  const spell = (path: string) => corpusPath(path, workspace.repo.root).replace(/(?<=.)\/$/, '')
  const spellEdge = ({ from, to }: { from: Ref; to: Ref }) => ({
    from: { ...from, file: spell(from.file) },
    to: { ...to, file: spell(to.file) },
  })
  const edges = {
    calls: absences.calls ? [] : (answer.calls?.map(spellEdge) ?? []),
    imports: absences.imports ? [] : (answer.imports?.map(({ from, to }) => ({ from: spell(from), to: spell(to) })) ?? []),
    inherits: absences.inherits ? [] : (answer.inherits?.map(spellEdge) ?? []),
  }
  // A tool sees the whole source, so a file that is not selected is no mistake.
  const selected = new Set(source.files.map(({ path }) => path))
  const has = (path: string) => selected.has(path) || (!isAbsolute(path) && existsSync(join(source.root, path)))
  const starts = [
    edges.imports.map(({ from }) => from),
    ...[edges.calls, edges.inherits].map((list) => list.map(({ from }) => from.file)),
  ]
  for (const paths of starts) refuseForeignPaths(paths, { has, example: source.files[0]?.path }, name)
  return { edges, absences }
}

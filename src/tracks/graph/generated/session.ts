import type { GeneratedSource } from '../../../corpus/generated/source.js'
import { validate } from '../../../model/validate.js'
import type { RunContext } from '../../../system/context.js'
import { callPopulation, type Workspace, withWorkspace } from '../../../tools/per-repo/repo.js'
import { populationNamed, type RepoPopulation } from '../../../tools/population.js'
import { type GeneratedCorpus, loadGeneratedCorpus } from '../../generated-corpus.js'
import { identifier } from '../../refs/generated.js'
import { refuseForeignPaths } from '../../refs/ref.js'
import { withSourceLines } from '../../source-lines.js'
import type { Session } from '../../track.js'
import { generatedAnswerSchema } from '../answer.js'
import { type Graph, scoreGraph } from './score.js'

export async function openGeneratedGraph(
  corpus: GeneratedSource,
  populations: Record<string, RepoPopulation>,
  context: RunContext,
): Promise<Session> {
  const loaded = await loadGeneratedCorpus(corpus, context)
  const { codebase, source, heading } = loaded
  return {
    async measure(name, arm) {
      const population = populationNamed(populations, name)
      const graph = await withWorkspace(source, context, arm, (workspace) => ask(name, population, workspace, loaded))
      const { findings, ...score } = scoreGraph(graph, codebase, corpus.languages, source.name)
      return { ...heading, ...score, findings: withSourceLines(source, findings) }
    },
  }
}

async function ask(
  name: string,
  population: RepoPopulation,
  workspace: Workspace,
  { codebase, paths }: GeneratedCorpus,
): Promise<Graph> {
  const result = await callPopulation(population, workspace)
  if ('error' in result) return { definitions: [], calls: [], languages: {}, error: result.error }
  const answer = validate(generatedAnswerSchema, result.answer, `The population ${name}`)
  const identify = identifier(codebase, workspace.repo.root)
  const definitions = answer.definitions?.map(identify)
  const calls = answer.calls?.map(({ from, to }) => ({ from: identify(from), to: identify(to) }))
  for (const refs of [definitions, calls?.map(({ from }) => from)])
    refuseForeignPaths(refs?.map(({ file }) => file) ?? [], paths, name)
  return { definitions, calls, languages: answer.languages }
}

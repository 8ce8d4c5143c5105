import type { GeneratedSource } from '../../../corpus/generated/source.js'
import type { Answers } from '../../../model/answers.js'
import { validate } from '../../../model/validate.js'
import type { RunContext } from '../../../system/context.js'
import { callPopulation, type Workspace, withWorkspace } from '../../../tools/per-repo/repo.js'
import { populationNamed, type RepoPopulation } from '../../../tools/population.js'
import { type GeneratedCorpus, loadGeneratedCorpus } from '../../generated-corpus.js'
import { hashAnswers } from '../../hash-answers.js'
import { refuseForeignPaths } from '../../refs/ref.js'
import { withSourceLines } from '../../source-lines.js'
import type { Session } from '../../track.js'
import { generatedAnswerSchema, spellEdge } from '../answer.js'
import { type Graph, scoreGraph } from './score.js'

export async function openGeneratedGraph(
  corpus: GeneratedSource,
  populations: Record<string, RepoPopulation>,
  context: RunContext,
): Promise<Session> {
  const loaded = await loadGeneratedCorpus(corpus, context)
  const { source, heading } = loaded
  return {
    async measure(name, arm) {
      const population = populationNamed(populations, name)
      const { graph, answers } = await withWorkspace(source, context, arm, (workspace) =>
        ask(name, population, workspace, loaded),
      )
      const { findings, ...score } = scoreGraph(graph, loaded, corpus.languages)
      return { ...heading, ...score, answers, findings: withSourceLines(source, findings) }
    },
  }
}

async function ask(
  name: string,
  population: RepoPopulation,
  workspace: Workspace,
  { identifierIn, paths, source }: GeneratedCorpus,
): Promise<{ graph: Graph; answers: Answers }> {
  const result = await callPopulation(population, workspace)
  if ('error' in result) return { graph: { definitions: [], calls: [], languages: {}, error: result.error }, answers: {} }
  const answer = validate(generatedAnswerSchema, result.answer, `The population ${name}`)
  const { root } = workspace.repo
  const definitions = answer.definitions?.map(identifierIn(root))
  const calls = answer.calls?.map((edge) => spellEdge(edge, root))
  for (const refs of [definitions, calls?.map(({ from }) => from)])
    refuseForeignPaths(refs?.map(({ file }) => file) ?? [], paths, name)
  const answers = hashAnswers([{ source: source.name, answer, root }])
  return { graph: { definitions, calls, languages: answer.languages }, answers }
}

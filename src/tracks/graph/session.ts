import { z } from 'zod'
import { LANGUAGES } from '../../corpus/generated/languages.js'
import type { GeneratedSource } from '../../corpus/generated/source.js'
import { validate } from '../../model/validate.js'
import type { RunContext } from '../../system/context.js'
import { callPopulation, type Workspace, withWorkspace } from '../../tools/per-repo/repo.js'
import { populationNamed, type RepoPopulation } from '../../tools/population.js'
import { withSourceLines } from '../source-lines.js'
import type { Session } from '../track.js'
import { type Ground, loadGround, refuseForeignPaths } from './ground.js'
import { identifier, refSchema } from './ref.js'
import { type Graph, scoreGraph } from './score.js'

const languagesSchema = z.array(z.enum(LANGUAGES))

const answerSchema = z
  .strictObject(
    {
      definitions: z.array(refSchema, 'expected an array of { file, name, line? }').optional(),
      calls: z.array(z.object({ from: refSchema, to: refSchema }), 'expected an array of { from, to }').optional(),
      languages: z
        .union([languagesSchema, z.strictObject({ definitions: languagesSchema.optional(), calls: languagesSchema.optional() })])
        .default({})
        .transform((given) => (Array.isArray(given) ? { definitions: given, calls: given } : given)),
    },
    { error: ({ code }) => (code === 'invalid_type' ? 'expected { definitions, calls }' : undefined) },
  )
  .refine(({ definitions, calls }) => definitions ?? calls, 'expected `definitions`, `calls` or both')

export async function openGraph(
  corpus: GeneratedSource,
  populations: Record<string, RepoPopulation>,
  context: RunContext,
): Promise<Session> {
  const ground = await loadGround(corpus, context)
  const { codebase, source, heading } = ground
  return {
    async measure(name, arm) {
      const population = populationNamed(populations, name)
      const graph = await withWorkspace(source, context, arm, (workspace) => ask(name, population, workspace, ground))
      const { findings, ...score } = scoreGraph(graph, codebase, corpus.languages, source.name)
      return { ...heading, ...score, findings: withSourceLines(source, findings) }
    },
  }
}

async function ask(name: string, population: RepoPopulation, workspace: Workspace, { codebase }: Ground): Promise<Graph> {
  const result = await callPopulation(population, workspace)
  if ('error' in result) return { definitions: [], calls: [], languages: {}, error: result.error }
  const answer = validate(answerSchema, result.answer, `The population ${name}`)
  const identify = identifier(codebase, workspace.repo.root)
  const definitions = answer.definitions?.map(identify)
  const calls = answer.calls?.map(({ from, to }) => ({ from: identify(from), to: identify(to) }))
  for (const refs of [definitions, calls?.map(({ from }) => from)])
    refuseForeignPaths(refs?.map(({ file }) => file) ?? [], codebase, name)
  return { definitions, calls, languages: answer.languages }
}

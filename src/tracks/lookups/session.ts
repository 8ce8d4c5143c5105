import type { GeneratedSource } from '../../corpus/generated/source.js'
import type { RunContext } from '../../system/context.js'
import { openWorkspace, type Workspace, withWorkspace } from '../../tools/per-repo/repo.js'
import { populationNamed, type RepoPopulation } from '../../tools/population.js'
import { corpusPath } from '../../tools/tool-path.js'
import { loadGeneratedCorpus } from '../generated-corpus.js'
import { identifier } from '../refs/generated.js'
import { refuseForeignPaths } from '../refs/ref.js'
import { withSourceLines } from '../source-lines.js'
import type { Session } from '../track.js'
import { askAll, type Reply, startTool, type Tool } from './ask.js'
import { LOOKUPS, type Lookup, type Plan, planRequests, type Request } from './requests.js'
import { type Run, scoreRun } from './score.js'

interface Setup {
  corpus: GeneratedSource
  seed: number
  populations: Record<string, RepoPopulation>
}

/** Trials of each lookup: outside the `full` profile, and in one round of a probe. */
const SAMPLE = 60
const ROUND = 3

export async function openLookups({ corpus, seed, populations }: Setup, context: RunContext): Promise<Session> {
  const { codebase, source, paths, heading } = await loadGeneratedCorpus(corpus, context)
  const plan = planRequests(codebase, seed, context.profile === 'full' ? undefined : SAMPLE)
  return {
    measure: (name, arm) =>
      withWorkspace(source, context, arm, async (workspace) => {
        const { root } = workspace.repo
        const tool = await startTool(name, populationNamed(populations, name), workspace)
        const run = 'error' in tool ? tool : await askPlan(tool, plan, workspace)
        refuseForeignPaths(
          answeredPaths(run).map((path) => corpusPath(path, root)),
          paths,
          name,
        )
        const { findings, ...score } = scoreRun(run, plan, identifier(codebase, root), source.name)
        return {
          ...heading,
          profile: context.profile,
          // Other requests are other rules: floors recorded on one seed say nothing of another.
          rules: { 'request seed': seed },
          ...score,
          findings: withSourceLines(source, findings),
          provenance: { 'request seed': seed },
        }
      }),
    async probe(name, arm) {
      const workspace = await openWorkspace(source, context, arm)
      try {
        const tool = await startTool(name, populationNamed(populations, name), workspace)
        if ('error' in tool) throw new Error(tool.error)
        return { round: (index) => askRound(tool, plan, index), close: async () => workspace.close() }
      } catch (error) {
        workspace.close()
        throw error
      }
    },
  }
}

async function askPlan(tool: Tool, plan: Plan, workspace: Workspace): Promise<Run> {
  const replies = new Map<Lookup, Map<Request, Reply>>()
  for (const lookup of LOOKUPS.filter(tool.offers)) replies.set(lookup, await askAll(tool, plan[lookup].flat(), workspace))
  return { connectMs: tool.connectMs, replies }
}

async function askRound(tool: Tool, plan: Plan, index: number): Promise<void> {
  for (const trials of LOOKUPS.filter(tool.offers).map((lookup) => plan[lookup])) {
    const batch = Array.from({ length: ROUND }, (_, step) => trials.at((index * ROUND + step) % trials.length) ?? [])
    for (const request of batch.flat()) {
      const reply = await tool.ask(request)
      if ('error' in reply) throw new Error(`A ${request.lookup} request failed: ${reply.error}`)
    }
  }
}

function answeredPaths(run: Run): string[] {
  const replies = 'error' in run ? [] : [...run.replies.values()].flatMap((each) => [...each.values()])
  return replies.flatMap((reply) =>
    'answer' in reply && Array.isArray(reply.answer) ? reply.answer.map(({ file }) => file) : [],
  )
}

import type { GeneratedSource } from '../../corpus/generated/source.js'
import type { RunContext } from '../../system/context.js'
import { openWorkspace, type Workspace, withWorkspace } from '../../tools/per-repo/repo.js'
import { populationNamed, type RepoPopulation } from '../../tools/population.js'
import type { GraphReference } from '../graph/reference.js'
import { hashAnswers } from '../hash-answers.js'
import { refuseForeignPaths } from '../refs/ref.js'
import { withSourceLines } from '../source-lines.js'
import type { Session } from '../track.js'
import { askAll, type Reply, startTool, type Tool } from './ask.js'
import { LOOKUPS, type Lookup } from './contract.js'
import { type Plan, planFor } from './plan/plan.js'
import type { Request } from './plan/request.js'
import { latencies } from './score/latencies.js'
import type { Run } from './score/run.js'
import { scoreRuns } from './score/score.js'
import { learnGenerated, learnReal } from './subjects.js'

interface Setup {
  code: GeneratedSource | GraphReference
  seed: number
  populations: Record<string, RepoPopulation>
}

/** Trials of each lookup in one round of a probe. */
const ROUND = 3

export async function openLookups({ code, seed, populations }: Setup, context: RunContext): Promise<Session> {
  const { sources, heading } = await ('codebase' in code ? learnGenerated(code, context) : learnReal(code, context))
  const plans = sources.map((subjects) => planFor(subjects, seed, context.profile !== 'full'))
  return {
    async measure(name, arm) {
      const population = populationNamed(populations, name)
      const runs: Run[] = []
      for (const plan of plans)
        runs.push(await withWorkspace(plan.source, context, arm, (workspace) => askPlan(name, population, plan, workspace)))
      const { metrics, findings, ...score } = scoreRuns(runs)
      const metricsOf = (source: Plan['source']) =>
        runs.length === 1 ? metrics : scoreRuns(runs.filter(({ plan }) => plan.source === source)).metrics
      return {
        ...heading(metricsOf),
        profile: context.profile,
        // Other requests are other rules: floors recorded on one seed say nothing of another.
        rules: { 'request seed': seed },
        ...score,
        metrics: { ...metrics, ...latencies(runs) },
        answers: hashAnswers(runs.map((run) => ({ source: run.plan.source.name, answer: repliesOf(run) }))),
        findings: plans.flatMap(({ source }) =>
          withSourceLines(
            source,
            findings.filter((each) => each.source === source.name),
          ),
        ),
        provenance: { 'request seed': seed },
      }
    },
    async probe(name, arm) {
      const plan = plans.find(({ functions }) => functions.length > 0) as Plan
      const workspace = await openWorkspace(plan.source, context, arm)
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

async function askPlan(name: string, population: RepoPopulation, plan: Plan, workspace: Workspace): Promise<Run> {
  const tool = await startTool(name, population, workspace)
  if ('error' in tool) return { plan, error: tool.error }
  const replies = new Map<Lookup, Map<Request, Reply>>()
  for (const lookup of LOOKUPS.filter(tool.offers)) {
    const answered = await askAll(tool, plan.trialsOf(lookup).flat(), workspace)
    const refs = [...answered.values()].flatMap((reply) => ('answer' in reply && Array.isArray(reply.answer) ? reply.answer : []))
    const paths = refs.map(({ file }) => file)
    refuseForeignPaths(paths, { has: plan.truth.has, example: plan.source.files[0]?.path }, name)
    replies.set(lookup, answered)
  }
  return { plan, connectMs: tool.connectMs, replies }
}

async function askRound(tool: Tool, plan: Plan, index: number): Promise<void> {
  for (const trials of LOOKUPS.filter(tool.offers).map(plan.trialsOf)) {
    const batch = Array.from({ length: ROUND }, (_, step) => trials[(index * ROUND + step) % trials.length] ?? [])
    for (const request of batch.flat()) {
      const reply = await tool.ask(request)
      if ('error' in reply) throw new Error(`A ${request.lookup} request failed: ${reply.error}`)
    }
  }
}

/** Each reply under its request's number, and without its timing. Only the order of what `locate` lists is scored. */
function repliesOf(run: Run): unknown[] {
  if ('error' in run) return []
  return [...run.replies].flatMap(([lookup, replies]) => [
    lookup,
    ...[...replies.values()].flatMap((reply, request): unknown[] => {
      const answer = 'answer' in reply ? reply.answer : reply.error
      const isRanked = lookup === 'locate'
      return (Array.isArray(answer) && !isRanked ? answer : [answer]).map((item) => ({ lookup, request, item }))
    }),
  ])
}

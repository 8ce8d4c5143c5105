import { lastCommits } from '../../corpus/history.js'
import { describeCorpus, type LoadedSource, loadCorpus } from '../../corpus/load.js'
import { selectorOf } from '../../corpus/select.js'
import type { Source } from '../../corpus/source.js'
import { RecallError } from '../../model/errors.js'
import type { RunContext } from '../../system/context.js'
import { type Arm, populationNamed, type RepoPopulation } from '../../tools/population.js'
import { hashAnswers } from '../hash-answers.js'
import { withSourceLines } from '../source-lines.js'
import type { Session } from '../track.js'
import type { Edit } from './contract.js'
import type { Job } from './copy.js'
import { explainSteps } from './explain.js'
import { chooseFiles } from './plan/choose-files.js'
import { fileSteps } from './plan/file-edits.js'
import { historySteps } from './plan/history.js'
import type { Step } from './plan/step.js'
import { trapSteps } from './plan/trap-edits.js'
import { type Replay, replay } from './replay.js'
import { findingsOf, metricsOf, notesOf, timesOf } from './score.js'
import { isTrapSource } from './traps/source.js'

interface Setup {
  corpus: Source[]
  steps: number
  history?: number | undefined
  seed: number
  edits: Edit[]
  populations: Record<string, RepoPopulation>
}

interface Plan extends Pick<Job, 'source' | 'selects'> {
  steps: Step[]
}

const CLEAN_BUILD = { name: 'clean build', version: '1' }

export async function openUpdates(setup: Setup, context: RunContext): Promise<Session> {
  const corpus = await loadCorpus(setup.corpus, ['**'], context)
  const plans: Plan[] = []
  for (const [index, source] of corpus.sources.entries())
    plans.push(await planOf(setup.corpus[index] as Source, source, setup, context))
  const jobsOf = (name: string, arm?: Arm) => {
    const shared = { name, population: populationNamed(setup.populations, name), arm, context, times: { clean: [], update: [] } }
    return { times: shared.times, jobs: plans.map(({ steps, ...plan }) => ({ job: { ...shared, ...plan }, steps })) }
  }
  const { steps, history, seed, edits } = setup
  // Other edits are other rules: floors recorded on some say nothing of others.
  const rules = { ...(edits.includes('shift') && { steps, seed }), ...(history && { history }) }

  return {
    async measure(name, arm) {
      const { jobs, times } = jobsOf(name, arm)
      const replays = new Map<LoadedSource, Replay>()
      for (const { job, steps } of jobs) replays.set(job.source, await replay(job, steps))
      const ofSource = (source: LoadedSource) => new Map([...replays].filter(([each]) => each === source))
      return {
        reference: CLEAN_BUILD,
        ...describeCorpus(corpus, (source) => metricsOf(ofSource(source), edits)),
        rules,
        metrics: { ...metricsOf(replays, edits), ...timesOf(times) },
        findings: [...replays].flatMap(([source, each]) => withSourceLines(source, findingsOf(source.name, each))),
        notes: notesOf(replays),
        answers: hashAnswers([...replays].flatMap(([{ name: source }, each]) => answerOf(source, each))),
      }
    },
    async explainSteps(name, request) {
      const explained = []
      for (const { job, steps } of jobsOf(name).jobs) explained.push(...(await explainSteps(job, steps, request)))
      return explained
    },
  }
}

// Which facts are unstable moves a metric too, and so does a failure.
function answerOf(source: string, { answers, unstable, error, outcomes }: Replay) {
  const errors = [error, ...outcomes.map((each) => each.error)]
  return { source, answer: { answers, errors, unstable: unstable.flat().map(({ key }) => key) } }
}

async function planOf(given: Source, source: LoadedSource, { steps, history, seed }: Setup, context: RunContext): Promise<Plan> {
  const selects = selectorOf(given)
  if (isTrapSource(given)) return { source, selects, steps: trapSteps(source.root, await given.traps()) }
  const files = steps > 0 ? await chooseFiles(source, seed, context) : []
  if (steps > 0 && files.length === 0)
    throw new RecallError(`The source ${source.name} selects no file of UTF-8 text to edit. Correct its \`include\`.`)
  const commits = history && given.origin ? await lastCommits(given, given.origin, history, context) : []
  if (history && commits.length === 0) {
    throw new RecallError(
      `The source ${source.name} has no commit to replay: none but its first changes a selected file. Pin a later one, or leave \`history\` out.`,
    )
  }
  return { source, selects, steps: [...fileSteps(source.root, files, steps), ...historySteps(source.root, commits)] }
}

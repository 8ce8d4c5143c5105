import { describeCorpus, type LoadedSource, loadCorpus } from '../../corpus/load.js'
import type { Source } from '../../corpus/source.js'
import type { RunContext } from '../../system/context.js'
import { callPopulation, withWorkspace } from '../../tools/per-repo/repo.js'
import { type Arm, populationNamed, type RepoPopulation } from '../../tools/population.js'
import { refuseForeignFacts } from '../facts/paths.js'
import { asAnswer, readIndex } from '../facts/read.js'
import { hashAnswers } from '../hash-answers.js'
import { withSourceLines } from '../source-lines.js'
import type { Session } from '../track.js'
import { findingsOf, metricsOf, type Pair, type Reply } from './score.js'

interface Setup {
  corpus: Source[]
  populations: Record<string, RepoPopulation>
  /** The name of the population that the others are compared with. */
  first: string
}

export async function openAgreement({ corpus: sources, populations, first }: Setup, context: RunContext): Promise<Session> {
  const corpus = await loadCorpus(sources, ['**'], context)
  const ask = (name: string, source: LoadedSource, arm: Arm | undefined) =>
    withWorkspace(source, context, arm, async (workspace): Promise<Reply> => {
      const population = populationNamed(populations, name)
      const result = await callPopulation(population, workspace)
      if ('error' in result) return result
      const index = readIndex(result.answer, workspace.repo.root, population.options, `The population ${name}`)
      refuseForeignFacts(index, source, name)
      return { index }
    })
  const firstReplies = new Map<string, Promise<Reply>>()
  const askFirst = (source: LoadedSource, arm: Arm | undefined) => {
    const key = `${arm?.name}\t${source.name}`
    const reply = firstReplies.get(key) ?? ask(first, source, arm)
    firstReplies.set(key, reply)
    return reply
  }

  return {
    async measure(name, arm) {
      const pairs = new Map<LoadedSource, Pair>()
      for (const source of corpus.sources) {
        const standard = await askFirst(source, arm)
        pairs.set(source, {
          source: source.name,
          first: standard,
          other: await ask(name, source, arm),
        })
      }
      const all = [...pairs.values()]
      const score = (some: Pair[]) => metricsOf(some, first)
      const spell = (reply: Reply) => ('index' in reply ? asAnswer(reply.index) : reply)
      return {
        reference: { name: 'first population', version: '1' },
        ...describeCorpus(corpus, ({ name: wanted }) => score(all.filter(({ source }) => source === wanted))),
        rules: { 'compared with': first },
        metrics: score(all),
        findings: [...pairs].flatMap(([source, pair]) => withSourceLines(source, findingsOf(pair, first))),
        answers: hashAnswers(
          all.map((pair) => ({ source: pair.source, answer: { first: spell(pair.first), other: spell(pair.other) } })),
        ),
      }
    },
  }
}

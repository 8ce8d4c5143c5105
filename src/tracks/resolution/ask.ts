import { existsSync } from 'node:fs'
import { isAbsolute, join, resolve } from 'node:path'
import { diskPath } from '../../corpus/load.js'
import { RecallError } from '../../model/errors.js'
import { type RunContext, yieldToEventLoop } from '../../system/context.js'
import { shownPath } from '../../system/paths.js'
import { readAnswers } from '../../tools/answers/file.js'
import type { AnswerRecords } from '../../tools/answers/format.js'
import type { LocationPopulation, Question } from '../../tools/answers/live.js'
import type { SavedAnswers } from '../../tools/answers/population.js'
import { type Attempt, attempt, callPopulation, type Workspace, withWorkspace } from '../../tools/per-repo/repo.js'
import type { Arm, RepoPopulation } from '../../tools/population.js'
import type { IndexedSource } from './indexed-source.js'
import { offsetIn } from './packed-references.js'
import { answerCollector, type ToolAnswers } from './tool-answers.js'

export type ResolutionPopulation = SavedAnswers | RepoPopulation<AnswerRecords> | LocationPopulation

/** Gets a population's checked answers for one source. */
export async function ask(
  name: string,
  population: ResolutionPopulation,
  indexed: IndexedSource,
  context: RunContext,
  arm: Arm | undefined,
): Promise<Attempt<ToolAnswers>> {
  const { source } = indexed
  if (population.type === 'answers') {
    const path = resolve(context.root, population.file)
    const subject = `The answers file ${shownPath(context.root, path)}`
    context.watch(path)
    const collector = answerCollector(source.root, (line) => `${subject}, line ${line}`)
    await readAnswers({ path, name: subject }, context.signal, collector.add)
    return { answer: checkPaths(collector.finish(), indexed, subject) }
  }
  const askIn = async (workspace: Workspace) => {
    const subject = `The population ${name}, for the source ${source.name}`
    const collect = async (records: AnswerRecords | Promise<AnswerRecords>) => {
      const collector = answerCollector(workspace.repo.root, (number) => `${subject}, record ${number}`)
      let number = 0
      for await (const record of iterable(await records, subject)) {
        collector.add(record, ++number)
        if (number % 1000 === 0) await yieldToEventLoop(workspace.context.signal)
      }
      return checkPaths(collector.finish(), indexed, subject)
    }
    // A generator does its work while it is read, so the reading is inside the time limit.
    const result = await (population.type === 'perLocation'
      ? attempt(() => collect(population.answer(questions(indexed), workspace)), context)
      : callPopulation<ToolAnswers>(
          { type: 'perRepo', options: population.options, run: (repo, inner) => collect(population.run(repo, inner)) },
          workspace,
        ))
    // The copy's path differs in every run, and a report must not.
    return 'error' in result ? { error: result.error.replaceAll(workspace.repo.root, '.') } : result
  }
  const leaveOut = population.type === 'perLocation' ? await population.leaveOut(source) : undefined
  return withWorkspace(source, context, arm, askIn, leaveOut)
}

function iterable(records: AnswerRecords, subject: string): AnswerRecords {
  if (typeof records === 'object' && records !== null && (Symbol.iterator in records || Symbol.asyncIterator in records))
    return records
  throw new RecallError(`${subject}: expected an array or an iterable of records, such as { type: 'reference', … }.`)
}

function checkPaths(answers: ToolAnswers, { source }: IndexedSource, subject: string): ToolAnswers {
  const [first] = answers.files.keys()
  if (first === undefined || source.files.some(({ path }) => answers.files.has(path))) return answers
  // Files of the source that are not selected are the tool's own choice, and score nothing.
  if ([...answers.files.keys()].some((path) => !isAbsolute(path) && existsSync(join(source.root, path)))) return answers
  throw new RecallError(
    `${subject}: none of its ${answers.files.size} paths is in the source. It gave ${JSON.stringify(first)}; a real one is ${JSON.stringify(source.files[0]?.path)}.`,
  )
}

/** Local and external references are asked too, so the questions give nothing away. */
function* questions({ source, files }: IndexedSource): Generator<Question> {
  for (const file of files.values())
    yield { path: diskPath(source, file), offsets: [...new Set(Array.from(file.references, offsetIn))] }
}

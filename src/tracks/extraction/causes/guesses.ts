import { increment, sortedBy } from '../../../model/order.js'
import { isMiss, type Trait } from '../../rank-traits.js'
import type { Judged } from '../score/outcomes.js'
import type { AnsweredFile } from './answered.js'
import { type FileText, READERS, type Reader } from './traits.js'

/** A trait that was read from the text, of the definitions of one kind. */
export interface Guess extends Trait<Judged> {
  kind: string
  reader: Reader
  missesByFile: Map<AnsweredFile, number>
}

/** What is read of one kind's definitions, and the guesses so far by their subject. */
interface Survey {
  readers: Set<Reader>
  guesses: Map<string, Guess>
}

// With fewer files, nothing can show that a trait's misses are one file's doing.
const FILES_THAT_EXPOSE_A_LOCAL_TRAIT = 5

/** The text's traits, for the kinds that have misses. With `only`, just the work that those guesses need is done. */
export function guessTraits(files: readonly AnsweredFile[], only?: readonly Guess[]): Guess[] {
  const surveys = only ? surveysFor(only) : surveysOfMisses(files)
  for (const file of files) {
    let lines: string[] | undefined
    const earlierNames = new Set<string>()
    const text = { lines: () => (lines ??= file.lines()), earlierNames }
    for (const each of file.judged) {
      const survey = surveys.get(each.definition.kind)
      if (survey) read(survey, each, file, text)
      earlierNames.add(each.definition.name)
    }
  }
  const guesses = [...surveys.values()].flatMap((survey) => [...survey.guesses.values()])
  const canTell = files.length >= FILES_THAT_EXPOSE_A_LOCAL_TRAIT
  const suspects = guesses.filter((guess) => guess.missesByFile.size > 0 && !(canTell && isOneFilesDoing(guess)))
  return sortedBy(suspects, ({ subject }) => subject)
}

function read({ readers, guesses }: Survey, judged: Judged, file: AnsweredFile, text: FileText): void {
  const { kind } = judged.definition
  for (const reader of readers) {
    for (const subject of reader(judged.definition, text)) {
      let guess = guesses.get(subject)
      if (!guess) {
        guess = { type: 'syntax', subject, kind, reader, isGuess: true, holders: [], missesByFile: new Map() }
        guesses.set(subject, guess)
      }
      guess.holders.push(judged)
      if (isMiss(judged)) increment(guess.missesByFile, file)
    }
  }
}

/** All its misses lie in one file. Or most do, and most of what has the trait is found. */
function isOneFilesDoing({ missesByFile, holders }: Guess): boolean {
  const counts = [...missesByFile.values()]
  const misses = counts.reduce((sum, count) => sum + count)
  return counts.length === 1 || (counts.some((count) => 2 * count > misses) && 2 * misses < holders.length)
}

function surveysFor(guesses: readonly Guess[]): Map<string, Survey> {
  const surveys = new Map(guesses.map(({ kind }): [string, Survey] => [kind, { readers: new Set(), guesses: new Map() }]))
  for (const { kind, reader } of guesses) surveys.get(kind)?.readers.add(reader)
  return surveys
}

function surveysOfMisses(files: readonly AnsweredFile[]): Map<string, Survey> {
  const kinds = new Set(files.flatMap(({ judged }) => judged.filter(isMiss).map(({ definition }) => definition.kind)))
  return new Map([...kinds].map((kind) => [kind, { readers: new Set(READERS), guesses: new Map() }]))
}

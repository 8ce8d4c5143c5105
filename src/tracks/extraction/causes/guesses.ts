import { sortedBy } from '../../../model/order.js'
import { isMiss, type Trait } from '../../rank-traits.js'
import type { Judged } from '../outcomes.js'
import type { AnsweredFile } from './answered.js'
import { READERS, type Reader } from './traits.js'

/** A trait that was read from the text, of the definitions of one kind. */
export interface Guess extends Trait<Judged> {
  kind: string
  reader: Reader
}

// With this many files, misses that all lie in one are more likely that file's doing than their trait's.
const FILES_THAT_EXPOSE_A_LOCAL_TRAIT = 5

/** The text's traits, for the kinds that have misses. With `only`, just the work that those guesses need is done. */
export function guessTraits(files: readonly AnsweredFile[], only?: readonly Guess[]): Guess[] {
  const readers = readersByKind(files, only)
  const guesses = new Map<string, Guess & { filesWithMisses: Set<AnsweredFile> }>()
  for (const file of files) {
    let lines: string[] | undefined
    const earlierNames = new Set<string>()
    const text = { lines: () => (lines ??= file.lines()), earlierNames }
    for (const each of file.judged) {
      const { kind, name } = each.definition
      for (const reader of readers.get(kind) ?? []) {
        for (const subject of reader(each.definition, text)) {
          const key = `${kind} ${subject}`
          let guess = guesses.get(key)
          if (!guess) {
            guess = { type: 'syntax', subject, kind, reader, isGuess: true, holders: [], filesWithMisses: new Set() }
            guesses.set(key, guess)
          }
          guess.holders.push(each)
          if (isMiss(each)) guess.filesWithMisses.add(file)
        }
      }
      earlierNames.add(name)
    }
  }
  const leastFiles = files.length >= FILES_THAT_EXPOSE_A_LOCAL_TRAIT ? 2 : 1
  return sortedBy(guesses.values(), ({ subject }) => subject).filter(({ filesWithMisses }) => filesWithMisses.size >= leastFiles)
}

function readersByKind(files: readonly AnsweredFile[], only: readonly Guess[] | undefined): Map<string, Set<Reader>> {
  const readers = new Map<string, Set<Reader>>()
  if (only) {
    for (const { kind, reader } of only) readers.set(kind, (readers.get(kind) ?? new Set()).add(reader))
    return readers
  }
  const all = new Set(READERS)
  for (const { judged } of files) for (const each of judged) if (isMiss(each)) readers.set(each.definition.kind, all)
  return readers
}

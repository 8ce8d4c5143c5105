import { type Definition, ownerSegments, type ReferenceDefinition } from '../../../model/definition.js'
import { isMiss } from '../../rank-traits.js'
import { depthOf } from '../rules.js'
import type { Judged } from '../score/outcomes.js'
import type { AnsweredFile, AskAgain } from './answered.js'
import { listedIn, type SuspectedCap, type Tail } from './tails.js'

const FULL_RUNS_THAT_PROVE_A_CAP = 3
const FILES_ASKED_FIRST = 5
const MOST_FILES_ASKED = 200
const ENOUGH_RECOVERED = 3

/**
 * With one definition blanked out, a capped tool lists as many as before, and one of them is new. One that loses its
 * place, or stops at some line or byte, lists one fewer.
 */
export async function isCapProven(cap: SuspectedCap, askAgain: AskAgain): Promise<boolean> {
  const trials = cap.full.slice(0, FILES_ASKED_FIRST).flatMap((tail) => {
    const lines = withOneBlanked(tail)
    return lines ? { tail, path: tail.file.path, lines } : []
  })
  if (trials.length === 0) return false
  const answers = await askAgain(trials)
  return trials.some(({ tail }, index) => {
    const answer = answers[index] ?? []
    return listedIn(answer, tail) === cap.limit && recovered(tail.misses, tail.file, answer) > 0
  })
}

/**
 * A tool that cannot be asked must stop at the same count in several places, and short of what it lists elsewhere. One
 * that leaves out a kind, or all below some depth, also lists equally many in files that are laid out alike.
 */
export function isCapRepeated(cap: SuspectedCap, files: readonly AnsweredFile[]): boolean {
  const deepest = deepestFoundByKind(files)
  const isListedElsewhere = ({ definition }: Judged) => depthOf(definition) <= (deepest.get(definition.kind) ?? -1)
  const telling = cap.full.map(({ misses }) => misses.filter(isListedElsewhere)).filter((misses) => misses.length > 0)
  return telling.length >= FULL_RUNS_THAT_PROVE_A_CAP && telling.flat().length >= cap.limit / 2
}

function deepestFoundByKind(files: readonly AnsweredFile[]): Map<string, number> {
  const deepest = new Map<string, number>()
  for (const { definition } of files.flatMap(({ judged }) => judged.filter((each) => !isMiss(each)))) {
    deepest.set(definition.kind, Math.max(deepest.get(definition.kind) ?? 0, depthOf(definition)))
  }
  return deepest
}

/** The tails whose definitions the tool does list once all that comes before them is cut away. */
export async function provenCutOffs(suspects: readonly Tail[], askAgain: AskAgain): Promise<Tail[]> {
  const first = await confirmed(suspects.slice(0, FILES_ASKED_FIRST), askAgain)
  return first.length === 0 ? [] : [...first, ...(await confirmed(suspects.slice(FILES_ASKED_FIRST, MOST_FILES_ASKED), askAgain))]
}

async function confirmed(tails: readonly Tail[], askAgain: AskAgain): Promise<Tail[]> {
  // The first miss may itself be what throws the tool, so the cut is also made after it.
  const trials = tails.flatMap((tail) =>
    [tail.misses, tail.misses.slice(1)].map((kept) => ({ tail, kept, path: tail.file.path, lines: cutBefore(kept, tail.file) })),
  )
  if (trials.length === 0) return []
  const answers = await askAgain(trials)
  const proven = trials.filter(
    ({ tail, kept }, index) => recovered(kept, tail.file, answers[index] ?? []) >= Math.min(ENOUGH_RECOVERED, kept.length),
  )
  return [...new Set(proven.map(({ tail }) => tail))]
}

/** How many of these misses the new answer names, and the first did not. */
function recovered(misses: readonly Judged[], file: AnsweredFile, answer: readonly Definition[]): number {
  const [before, now] = [new Set(file.answer.map(({ name }) => name)), new Set(answer.map(({ name }) => name))]
  return misses.filter(({ definition: { name } }) => now.has(name) && !before.has(name)).length
}

function startOf({ headerLine, line = 1 }: ReferenceDefinition): number {
  return headerLine ?? line
}

/** Keeps every line and its length. The definition is a found one that holds no other. */
function withOneBlanked({ file, found }: Tail): string[] | undefined {
  const all = file.definitions()
  const extents = found.map(({ definition }) => ({
    definition,
    first: startOf(definition),
    last: definition.endLine ?? definition.line ?? 0,
  }))
  const leaf = extents.find(
    ({ definition, first, last }) =>
      last > 0 && all.every((other) => other === definition || startOf(other) < first || startOf(other) > last),
  )
  return (
    leaf &&
    file.lines().map((text, index) => (index + 1 >= leaf.first && index + 1 <= leaf.last ? ' '.repeat(text.length) : text))
  )
}

/** The file from the first of `kept` on, after what precedes any definition and the openings of those that hold it. */
function cutBefore([first]: readonly Judged[], file: AnsweredFile): string[] {
  const lines = file.lines()
  if (!first) return lines
  const from = startOf(first.definition)
  const earlier = file
    .definitions()
    .filter((each) => each.line && startOf(each) < from)
    .sort((a, b) => startOf(a) - startOf(b))
  const holders = ownerSegments(first.definition.owner).map((owner) => earlier.findLast(({ name }) => name === owner))
  const starts = [...earlier.map(startOf), from]
  const openings = earlier.flatMap((each, index) =>
    holders.includes(each) ? lines.slice(startOf(each) - 1, (starts[index + 1] ?? from) - 1) : [],
  )
  return [...lines.slice(0, (starts[0] ?? from) - 1), ...openings, ...lines.slice(from - 1)]
}

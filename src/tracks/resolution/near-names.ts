import { lineAt } from '../../references/scip/positions.js'
import { readText } from '../../system/files/text.js'
import type { IndexedFile, IndexedSource } from './indexed-source.js'
import { offsetIn } from './packed-references.js'
import { toolLocator, wordAt } from './placement.js'
import { type AnsweredFile, nextReference, REFERENCE_HEAD, type ToolAnswers } from './tool-answers.js'

/** One of the tool's positions, with the name that it says stands there. */
interface Claim {
  /** From 0. */
  line: number
  offset: number
  name: string | undefined
}

interface Tally {
  checked: number
  near: number
  example: string | undefined
}

/** A habit shows in a sample, and reading every file again would slow a large corpus. */
const FILES_SAMPLED = 50
/** Fewer near misses than these happen by chance. */
const LEAST_SHARE = 0.1
const LEAST_COUNT = 2
/** The lines on which a name is looked for, from the tool's own: decorators stand above a name, and counting can be one off. */
const NEARBY_LINES = [0, 1, -1, 2, 3]

/**
 * Says so where many positions are those of a declaration or a call, and not of its name. Such a tool scores close to zero
 * however well it resolves. Call it before scoring, which fills in the names that the tool did not give.
 */
export function nearNamesWarning(indexed: IndexedSource, answers: ToolAnswers): string | undefined {
  const definitions: Tally = { checked: 0, near: 0, example: undefined }
  const references = { ...definitions }
  const documents = indexed.definitions.filter(({ file }) => answers.files.has(file.path))
  const step = Math.ceil(documents.length / FILES_SAMPLED)
  for (const { file, pairs } of documents.filter((_, at) => at % step === 0)) {
    const text = readText(file.absolutePath)
    const claims = claimsIn(file, answers.files.get(file.path) as AnsweredFile, answers)
    const definedAt = pairs.filter((offset, at) => at % 2 === 0 && offset >= 0)
    addTo(definitions, claims.definitions, new Set(definedAt), file, text)
    addTo(references, claims.references, new Set(Array.from(file.references, offsetIn)), file, text)
  }
  const habits = Object.entries({ definitions, references }).filter(
    ([, { near, checked }]) => near >= LEAST_COUNT && near >= LEAST_SHARE * checked,
  )
  if (habits.length === 0) return undefined
  const shares = habits.map(([what, { near, checked }]) => `${near} of ${checked} ${what}`).join(' and ')
  return (
    `In ${indexed.source.name}, ${shares} that were checked stand near a name but not on it, so they match nothing. ` +
    `${habits[0]?.[1].example} Give the position of the name itself, not of its declaration or call.`
  )
}

function claimsIn(file: IndexedFile, given: AnsweredFile, answers: ToolAnswers): Record<'definitions' | 'references', Claim[]> {
  const locate = toolLocator(file, answers)
  const claim = (line: number, column: number, name: string | undefined): Claim => ({
    line: line - answers.meta.lineBase,
    offset: locate(line, column),
    name,
  })
  const references: Claim[] = []
  for (let at = 0; at < given.references.length; at = nextReference(given.references, at)) {
    const target = answers.sites[given.references[at + REFERENCE_HEAD] as number]
    references.push(claim(given.references[at] as number, given.references[at + 1] as number, target?.name))
  }
  return { definitions: [...given.sites.values()].map(({ line, column, name }) => claim(line, column, name)), references }
}

/** `names` are the offsets at which the index has names. */
function addTo(tally: Tally, claims: Claim[], names: Set<number>, file: IndexedFile, text: string): void {
  const isOnName = ({ offset, name }: Claim) => names.has(offset) && (!name || name === wordAt(text, offset))
  const claimed = new Set(claims.filter(isOnName).map(({ offset }) => offset))
  // By line and word, and by line alone for claims that have no name: the last name that no claim stands on.
  const unclaimed = new Map<string, number>()
  for (const offset of names) {
    if (claimed.has(offset)) continue
    const line = lineAt(file.lines, offset)
    unclaimed.set(`${line} ${wordAt(text, offset)}`, offset).set(`${line}`, offset)
  }
  tally.checked += claims.length
  for (const claim of claims) {
    if (isOnName(claim)) continue
    // One that stands on another name may be the start of `job.run()`, but is otherwise just a wrong answer.
    const meant = nameNear(claim, unclaimed, names.has(claim.offset) ? [0] : NEARBY_LINES)
    if (meant === undefined) continue
    tally.near += 1
    const line = lineAt(file.lines, meant)
    tally.example ??= `For one, ${wordAt(text, meant)} starts ${meant - (file.lines[line] as number)} characters into ${file.path}:${line + 1}.`
  }
}

function nameNear({ line, offset, name }: Claim, unclaimed: Map<string, number>, shifts: number[]): number | undefined {
  if (name) return shifts.map((shift) => unclaimed.get(`${line + shift} ${name}`)).find((each) => each !== undefined)
  // A declaration or a call starts before its name, and a column that counts from 1 is one past it.
  const last = unclaimed.get(`${line}`)
  return last !== undefined && offset <= last + 1 ? last : undefined
}

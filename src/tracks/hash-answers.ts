import { ANSWER_HASH_LENGTH, type Answers, sumOfHashes } from '../model/answers.js'
import { groupBy } from '../model/order.js'
import { sha256 } from '../system/files/hash.js'

/** Something that a population said about a source. */
export interface AnswerPart {
  source: string
  /** Set where the reference decides which files are asked about, so that a newly parsed one is not taken for a change in the tool. */
  file?: string | undefined
  /**
   * Plain data, as the tool gave it: nothing of our scoring, and no timing. A list may be in any order, but one inside an
   * item of a list, such as a function's parameters, may not.
   */
  answer: unknown
  /** The folder that the tool worked in, where its answer may name that. It is another in each run. */
  root?: string | undefined
}

/**
 * A Score's `answers`. Where they are as recorded, the floors put a difference down to our scoring or the reference. So
 * the parts must hold everything of the tool's that can move a metric or a finding.
 */
export function hashAnswers(parts: Iterable<AnswerPart>): Answers {
  const hashed = Array.from(parts, ({ source, file = '', answer, root }) => ({ source, file, hash: hashOf(file, answer, root) }))
  const byFile = (some: typeof hashed) =>
    Array.from(
      groupBy(some, ({ file }) => file),
      ([file, same]) => [file, sumOfHashes(same.map(({ hash }) => hash))],
    )
  return Object.fromEntries(
    Array.from(
      groupBy(hashed, ({ source }) => source),
      ([source, some]) => [source, Object.fromEntries(byFile(some))],
    ),
  )
}

function hashOf(file: string, answer: unknown, root: string | undefined): string {
  const spelledRoot = root && JSON.stringify(root).slice(1, -1)
  const spellItem = (item: unknown) => (spelledRoot ? spell(item).replaceAll(spelledRoot, '') : spell(item))
  return sha256(`${file}\0${spellUnordered(answer, spellItem)}`).slice(0, ANSWER_HASH_LENGTH)
}

function spellUnordered(value: unknown, spellItem: (item: unknown) => string): string {
  if (Array.isArray(value)) return `[${value.map(spellItem).sort().join()}]`
  return isObject(value) ? spellObject(value, (member) => spellUnordered(member, spellItem)) : spellItem(value)
}

function spell(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(spell).join()}]`
  return isObject(value) ? spellObject(value, spell) : JSON.stringify(value ?? null)
}

/** In any order of its keys. A key with no value is as good as none. */
function spellObject(object: Record<string, unknown>, spellMember: (member: unknown) => string): string {
  if (object instanceof Map || object instanceof Set) throw new TypeError('An answer is hashed as arrays and plain objects.')
  let text = '{'
  for (const key of Object.keys(object).sort()) {
    const member = object[key]
    if (member !== undefined && member !== null) text += `${key}:${spellMember(member)},`
  }
  return `${text}}`
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null
}

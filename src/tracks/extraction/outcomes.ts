import type { Also, Listed, ReferenceDefinition } from '../../model/definition.js'

export const OUTCOMES = [
  'found',
  'wrong owner',
  'wrong kind',
  'near-miss name',
  'missed',
  'file not held',
  'tool error',
  'skipped',
  'out of scope',
] as const

export type Outcome = (typeof OUTCOMES)[number]

/** What the tool said about one file. */
export type Answer = Listed[] | { error: string } | 'not held'

export interface Judged {
  definition: ReferenceDefinition
  outcome: Outcome
  /** Found, and listed under the owner that it really has. */
  underOwner?: boolean
  /** In the listing that found it, the tool itself names an owner, right or wrong. */
  ownerGiven?: boolean
  foundBy?: Listed
  /** The definition that this listing is about: itself, or one that is found with it, such as an overload. */
  pairedWith?: ReferenceDefinition
  /** Whether that listing has the right line. Unset where the reference gives none. */
  rightLine?: boolean
  /** The same for its last line. */
  rightEnd?: boolean
  /** The listing that came close. */
  listedAs?: Listed
  /** How a near-miss name differs, or the name of the rule that skipped it. */
  because?: string
  /** For a miss, which of its metric's causes accounts for it. */
  cause?: number
}

/** A listing, with the kind under which it counts. */
export interface Charged {
  listing: Listed
  kind: string
  /** The definition that has its name and line, and another kind or owner. */
  standsAt?: ReferenceDefinition | undefined
  /** The first revision of our scoring that charged it in this way. */
  since?: number
}

export interface FileScore {
  path: string
  answer: Answer
  /** Why the tool cannot read the file, where it says so. */
  unread?: string
  /** Each definition that the rules count separately, in source order. */
  judged: Judged[]
  /** The listings that count for precision. */
  listed: (Charged & { real: boolean })[]
  /** The listings that only repeat another. */
  duplicates: Charged[]
  /** The words for kinds that mean nothing here, one for each listing. */
  unknownKinds: string[]
  /** What `rules.also` would add, one for each definition. */
  notCounted: Also[]
}

export function counts(outcome: Outcome): boolean {
  return outcome !== 'skipped' && outcome !== 'out of scope'
}

export function anyListed(files: readonly FileScore[], test: (listing: Listed) => unknown): boolean {
  return files.some(({ answer }) => Array.isArray(answer) && answer.some(test))
}

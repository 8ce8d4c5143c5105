import type { Listed, ReferenceDefinition } from '../../../model/definition.js'
import type { Side } from '../rules.js'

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

/** Why a listing counts on neither side. */
export const EXCUSES = {
  debatable: 'a debatable definition',
  skipped: 'skipped by a rule',
  local: 'a local variable, a parameter or a key',
  unread: 'in code that the reference passes over',
  unnamed: 'something with no name',
  'other kind': 'of a kind that the reference does not have',
}

export type Excuse = keyof typeof EXCUSES

interface Held {
  definition: ReferenceDefinition
  /** Its name with all its owners, where another definition of the file would be shown alike. */
  fullName?: string | undefined
  /** Why the main metrics leave it out. It counts in the metric of the last. */
  sides: readonly Side[]
}

export interface Judged extends Held {
  outcome: Outcome
  /** Set where it has sides. */
  form?: string | undefined
  /** Of an overload: the form that the first would have in its place. Which of the two is first is chance, so it claims both. */
  twinForm?: string
  /** The tool lists it as what it is and where it is, if under a wrong owner, and so claims its form. */
  isClaimed?: boolean
  /** Found, and listed under the owner that it really has. */
  underOwner?: boolean
  /** In the listing that found it, the tool itself names an owner, right or wrong. */
  ownerGiven?: boolean
  foundBy?: Listed
  /** The listing that came close. */
  listedAs?: Listed
  /** How a near-miss name differs, or the name of the rule that skipped it. */
  because?: string | undefined
  /** It is missed, as is every other of its kind. */
  isKindUnlisted?: boolean
  /** For a miss, which of its metric's causes accounts for it. */
  cause?: number | undefined
}

/** A definition and its own listing. */
export interface Found extends Held {
  listing: Listed
  form: string
  /** By each of `MEASURES` in turn. */
  isRight: (boolean | undefined)[]
}

/** A listing, with the kind under which it counts. */
export interface Charged {
  listing: Listed
  kind: string
  /** A definition that has its name, and another kind, owner or place. */
  namesake?: ReferenceDefinition | undefined
}

export interface FileScore {
  path: string
  answer: Answer
  /** The tool lists it, and the source does not have it. */
  isForeign?: boolean
  /** Why the tool cannot read the file, where it says so. */
  unread?: string
  /** Each definition of the main kinds that the rules count separately or leave out, in source order. */
  judged: Judged[]
  /** The definitions of the side metrics, whether the tool lists their sort or not. */
  beside: Judged[]
  found: Found[]
  /** For precision. Where the tool lists the form `unless`, a miss bears that mistake instead. */
  listed: (Charged & { real: boolean; unless?: string | undefined })[]
  /** The listings that only repeat another. */
  duplicates: Charged[]
  neutral: { listing: Listed; why: Excuse }[]
  /** The kinds of what it lists, rightly or not. */
  listedKinds: Set<string>
  /** The words for kinds that mean nothing here, one for each listing. */
  unknownKinds: string[]
}

/** The `function` of `recall.function`, or the `nested` of `recall.nested`. */
export function metricKeyOf({ definition, sides }: Held): string {
  const side = sides.at(-1)
  if (side === 'namesake') return 'nested'
  return side === 'redeclaration' || side === 'reassignment' ? 'overload' : (side ?? definition.kind)
}

export function counts(outcome: Outcome): boolean {
  return outcome !== 'skipped' && outcome !== 'out of scope'
}

export function anyListed(files: readonly FileScore[], test: (listing: Listed) => unknown): boolean {
  return files.some(({ answer }) => Array.isArray(answer) && answer.some(test))
}

import { type Also, ownerSegments, type ReferenceDefinition } from '../../model/definition.js'
import type { Rules } from '../../model/measurement.js'
import type { Reference } from '../../references/contract.js'

export interface ExtractionRules {
  /** `non-local`: all but what a function body holds. `top-level`: unconditional top-level definitions and their direct members. */
  scope: 'non-local' | 'top-level' | 'all'
  /** `owner`: a member is found under its owner, or with no owner by its line. `name`: anywhere in the file. */
  match: 'owner' | 'name'
  /** `once`: for each file, kind, name and, of a member, owner. `each`: every definition. `paired`: each needs its own listing. */
  count: 'once' | 'each' | 'paired'
  /** What to count besides: variables, fields, enum members, macros, assigned functions. */
  also?: readonly Also[]
}

/** A definition of either side, as a skip rule sees it. The tool's side has no tags. */
export interface SkipCandidate {
  name: string
  kind: string
  owner: string | undefined
  line: number | undefined
  file: string
  tags: readonly string[]
}

export type SkipRule = (definition: SkipCandidate) => boolean

export type SkipRules = Record<string, SkipRule>

/** A reference whose `kinds` and `members` take in what `rules.also` adds. */
export type Language = Pick<Reference, 'language' | 'kinds' | 'members' | 'also' | 'fold' | 'comment'>

/** Everything that decides a score besides the two lists. */
export interface Scoring {
  language: Language
  rules: ExtractionRules
  skip: SkipRules
}

export const DEFAULT_RULES: ExtractionRules = { scope: 'non-local', match: 'owner', count: 'once' }

export function scoringOf(reference: Reference, rules: ExtractionRules, skip: SkipRules): Scoring {
  const asked = (reference.also ?? []).filter((each) => rules.also?.includes(each))
  const added = asked.filter((each) => each !== 'assigned' && !reference.kinds.includes(each))
  const kinds = [...reference.kinds, ...added]
  const members = [...reference.members, ...added.filter(isMemberKind)]
  return { language: { ...reference, kinds, members }, rules, skip }
}

/** Of the kinds that `rules.also` adds, those that a type owns. */
export function isMemberKind(kind: string): boolean {
  return kind === 'field' || kind === 'enum-member'
}

/** As floors and reports hold them. Without `also` they have no such key. */
export function recordedRules({ also = [], ...rules }: ExtractionRules): Rules {
  return also.length === 0 ? rules : { ...rules, also: [...new Set(also)].sort().join(', ') }
}

export function inScope(definition: ReferenceDefinition, scope: ExtractionRules['scope'], members: readonly string[]): boolean {
  if (definition.debatable) return false
  if (scope === 'all') return true
  if (definition.local) return false
  return scope === 'non-local' || (!definition.conditional && !isNested(definition, members))
}

/** Deeper than the top level, or for a member, than a top-level owner. */
export function isNested(definition: ReferenceDefinition, members: readonly string[]): boolean {
  return depthOf(definition) > (members.includes(definition.kind) ? 1 : 0)
}

export function depthOf({ depth, owner }: ReferenceDefinition): number {
  return depth ?? ownerSegments(owner).length
}

export function isAscii(text: string): boolean {
  return !/[^\0-\x7f]/.test(text)
}

export function foldName(name: string, fold: Reference['fold']): string {
  const normal = isAscii(name) ? name : name.normalize(fold === 'NFKC' ? 'NFKC' : 'NFC')
  return fold === 'case' ? normal.toLowerCase() : normal
}

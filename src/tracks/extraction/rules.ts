import { ALSO_KINDS, type Also, ownerSegments, type ReferenceDefinition } from '../../model/definition.js'
import { messageOf, RecallError } from '../../model/errors.js'
import type { Rules } from '../../model/measurement.js'
import type { Reference } from '../../references/contract.js'

export interface ExtractionRules {
  /** `non-local`: all but what a function body holds. `top-level`: unconditional top-level definitions and their direct members. */
  scope: 'non-local' | 'top-level' | 'all'
  /** `owner`: a member is found under its owner, or with no owner by its line. `name`: anywhere in the file. */
  match: 'owner' | 'name'
  /** `once`: for each file, kind, name and, of a member, owner. `each`: every definition. `paired`: each needs its own listing. */
  count: 'once' | 'each' | 'paired'
  /** What to count besides: variables, fields, enum members, macros, assigned functions, what macros make. */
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

/** A reference whose `kinds` take in what `rules.also` adds, and whose `members` all that it could add. */
export type Language = Pick<
  Reference,
  'language' | 'kinds' | 'members' | 'also' | 'fold' | 'comment' | 'conventions' | 'listsLocals'
>

/** Further definitions that say nothing new. They count with the overloads or the nested ones, but are claimed apart. */
type Repeat = 'redeclaration' | 'reassignment' | 'namesake'

/** A sort of definition that the rules leave out of the main metrics. It is measured once the tool lists one. */
export type Side = Also | 'nested' | 'overload' | Repeat

export const SIDE_NOUNS: Record<Side, string> = {
  variable: 'variable',
  field: 'field',
  'enum-member': 'enum member',
  macro: 'macro',
  assigned: 'assigned function',
  'macro-made': 'macro-made definition',
  nested: 'nested definition',
  overload: 'overload',
  redeclaration: 'redeclaration',
  reassignment: 'reassignment',
  namesake: 'nested namesake',
}

/** Everything that decides a score besides the two lists. */
export interface Scoring {
  language: Language
  rules: ExtractionRules
  skip: SkipRules
  sides: readonly Side[]
  /** The main kinds, and those of the sides. */
  allKinds: readonly string[]
}

export const DEFAULT_RULES: ExtractionRules = { scope: 'non-local', match: 'owner', count: 'once' }

export function scoringOf(reference: Reference, rules: ExtractionRules, skip: SkipRules): Scoring {
  const extra = (reference.also ?? []).filter((each) => !reference.kinds.includes(each))
  const extraKinds = extra.filter((each) => ALSO_KINDS.some((kind) => kind === each))
  const kinds = [...reference.kinds, ...extraKinds.filter((each) => rules.also?.includes(each))]
  const members = [...reference.members, ...extraKinds.filter(isMemberKind)]
  const sides: Side[] = extra.filter((each) => !rules.also?.includes(each))
  if (rules.scope !== 'all') sides.push('nested')
  if (rules.count !== 'paired') sides.push('overload')
  return { language: { ...reference, kinds, members }, rules, skip, sides, allKinds: [...new Set([...kinds, ...extraKinds])] }
}

type Skippable = Pick<SkipCandidate, 'name' | 'kind'> & { owner?: string | null; line?: number | null; tags?: string[] }

/** The first of the user's rules that leaves it out. */
export function skipRule(file: string, { name, kind, owner, line, tags }: Skippable, { skip }: Scoring): string | undefined {
  return Object.keys(skip).find((rule) => {
    let verdict: unknown
    try {
      verdict = skip[rule]?.({ name, kind, owner: owner ?? undefined, line: line ?? undefined, file, tags: tags ?? [] })
    } catch (error) {
      throw new RecallError(`The skip rule ${rule} threw on ${kind} ${name} in ${file}: ${messageOf(error)}`, { cause: error })
    }
    // A promise is truthy, so it would skip whatever it was asked about.
    if (verdict instanceof Promise)
      throw new RecallError(`The skip rule ${rule} returned a promise. Make it return true or false.`)
    return verdict
  })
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

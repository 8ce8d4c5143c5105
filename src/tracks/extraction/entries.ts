import { type Also, lastSegment, type ReferenceDefinition } from '../../model/definition.js'
import { messageOf, RecallError } from '../../model/errors.js'
import { groupBy } from '../../model/order.js'
import type { Claim } from './claims.js'
import { VALUE_KINDS } from './kind-words.js'
import { foldName, inScope, type Scoring, type SkipCandidate } from './rules.js'

/** One of the reference's definitions, as scoring sees it. */
export interface Entry {
  definition: ReferenceDefinition
  name: string
  /** Its last segment. Unset where owners are not compared. */
  owner: string | undefined
  /** `other`: of a sort that only `rules.also` would count. */
  status: 'counted' | 'skipped' | 'out of scope' | 'other'
  /** The rule that skips it. */
  skippedBy?: string | undefined
  /** Those with its kind, name and owner, itself among them: overloads, or a declaration and its definition. */
  same: Entry[]
  /** Those that one listing finds with it, under the rules. */
  alike: Entry[]
  /** The typedef of the same name in whose declaration it stands. */
  typedef?: ReferenceDefinition
  pair?: Pair
}

/** A listing and the one definition that it is about. */
export interface Pair {
  claim: Claim
  entry: Entry
  /** Otherwise its kind, owner or name is wrong. */
  finds: boolean
  /** The listing's lines are those of a namesake. */
  standsElsewhere?: boolean
}

/** It is left out of the count unless `rules.also` asks for it, and excuses no listing of another kind. */
export function isOther({ also, debatable, kind }: ReferenceDefinition, { language, rules }: Scoring): boolean {
  if (also) return !debatable && !rules.also?.includes(also)
  return debatable === true && VALUE_KINDS.includes(kind) && !language.kinds.includes(kind)
}

export function entryOf(path: string, given: ReferenceDefinition, scoring: Scoring): Entry {
  const { language, rules } = scoring
  const definition = given.debatable && isAskedFor(given.also, scoring) ? { ...given, debatable: false } : given
  const isMember = language.members.includes(definition.kind)
  const same: Entry[] = []
  const entry: Entry = {
    definition,
    name: foldName(definition.name, language.fold),
    owner: isMember ? foldName(lastSegment(definition.owner), language.fold) : undefined,
    status: 'counted',
    skippedBy: undefined,
    same,
    alike: same,
    pair: undefined,
  }
  same.push(entry)
  if (isOther(definition, scoring)) entry.status = 'other'
  else if (!inScope(definition, rules.scope, language.members)) entry.status = 'out of scope'
  else entry.skippedBy = skipRule(path, definition, scoring)
  if (entry.skippedBy !== undefined) entry.status = 'skipped'
  return entry
}

/** Sets `same` and `alike` among the entries of one name. */
export function relate(namesakes: Entry[], { rules }: Scoring): void {
  for (const same of groupBy(namesakes, ({ definition, owner }) => `${definition.kind}\0${owner}`).values()) {
    for (const entry of same) {
      entry.same = same
      if (rules.count !== 'paired') entry.alike = same
    }
  }
  if (rules.match === 'name' && rules.count !== 'paired') {
    for (const alike of groupBy(namesakes, ({ definition }) => definition.kind).values()) {
      for (const entry of alike) entry.alike = alike
    }
  }
  // `typedef struct Point { … } Point` is one declaration, and its typedef is tagged `struct`.
  for (const typedef of namesakes.filter(({ definition }) => definition.kind === 'type')) {
    const defined = namesakes.filter(({ definition }) => typedef.definition.tags?.includes(definition.kind))
    // In `typedef struct Point Point`, the struct is only declared.
    const declared = namesakes.filter(({ definition }) => definition.debatable && definition.line === typedef.definition.line)
    const bodiesFirst = defined.toSorted((a, b) => Number(a.status !== 'counted') - Number(b.status !== 'counted'))
    typedef.alike = [...typedef.alike, ...bodiesFirst, ...declared]
    for (const entry of defined) {
      entry.typedef = typedef.definition
      entry.alike = [...entry.alike, typedef]
    }
  }
}

/** It counts, or one that is the same does. */
export function isCounted({ same }: Entry): boolean {
  return same.some(({ status }) => status === 'counted')
}

/** The pair by which a definition is found: its own, or else that of one that is found with it. */
export function findingPair(entry: Entry): Pair | undefined {
  return entry.pair?.finds ? entry.pair : entry.alike.find(({ pair }) => pair?.finds)?.pair
}

type Skippable = Pick<SkipCandidate, 'name' | 'kind'> & { owner?: string | null; line?: number | null; tags?: string[] }

/** The first of the user's rules that leaves it out. */
export function skipRule(file: string, { name, kind, owner, line, tags }: Skippable, { skip }: Scoring): string | undefined {
  const candidate = { name, kind, owner: owner ?? undefined, line: line ?? undefined, file, tags: tags ?? [] }
  return Object.keys(skip).find((rule) => {
    let verdict: unknown
    try {
      verdict = skip[rule]?.(candidate)
    } catch (error) {
      throw new RecallError(`The skip rule ${rule} threw on ${kind} ${name} in ${file}: ${messageOf(error)}`, { cause: error })
    }
    // A promise is truthy, so it would skip whatever it was asked about.
    if (verdict instanceof Promise)
      throw new RecallError(`The skip rule ${rule} returned a promise. Make it return true or false.`)
    return verdict
  })
}

function isAskedFor(also: Also | undefined, { rules }: Scoring): boolean {
  return also !== undefined && rules.also?.includes(also) === true
}

import { type Definition, lastSegment, type ReferenceDefinition } from '../../model/definition.js'
import { messageOf, RecallError } from '../../model/errors.js'
import { compareText, type Group, groupBy } from '../../model/order.js'
import { nearMiss, stemOf } from './near-miss.js'
import { foldName, inScope, type Scoring } from './rules.js'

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
export type Answer = Definition[] | { error: string } | 'not held'

export interface Judged {
  definition: ReferenceDefinition
  outcome: Outcome
  /** Found, and listed under the owner that it really has. */
  underOwner?: boolean
  /** The listing that came close. */
  listedAs?: Definition
  /** How a near-miss name differs, or the name of the rule that skipped it. */
  because?: string
}

export interface FileScore {
  path: string
  answer: Answer
  /** Each definition that the rules count separately, in source order. */
  judged: Judged[]
  /** The listings that count for precision. */
  listed: { definition: Definition; real: boolean }[]
}

interface Keyed<Item> {
  item: Item
  name: string
  /** Kind, name and, of a member, owner. */
  identity: string
  /** What must be equal for a match under the rules. */
  match: string
  /** All of `match` but the name. A near miss differs in nothing else. */
  place: string
}

/** Gives every definition of one file exactly one outcome, and says which listings are real. */
export function scoreFile(path: string, defined: ReferenceDefinition[], answer: Answer, scoring: Scoring): FileScore {
  const real = keyed(defined, scoring)
  const listings = keyed(Array.isArray(answer) ? answer : [], scoring)
  const listedMatches = new Set(listings.map(({ match }) => match))
  const listedIdentities = new Set(listings.map(({ identity }) => identity))
  const counted = new Set<string>()
  let spare: Map<string, Keyed<Definition>[]> | undefined

  const judged = (scoring.rules.count === 'once' ? distinct(real) : real.map((each): Group<typeof each> => [each])).map(
    (same): Judged => {
      const chosen = representative(path, same, scoring)
      if ('outcome' in chosen) return chosen
      const { item: definition, name, match, identity } = chosen
      counted.add(match)
      if (!Array.isArray(answer)) return { definition, outcome: answer === 'not held' ? 'file not held' : 'tool error' }
      if (listedMatches.has(match)) return { definition, outcome: 'found', underOwner: listedIdentities.has(identity) }
      spare ??= spareListings(real, listings, scoring)
      return { definition, ...explainMiss(chosen, spare.get(stemOf(name)) ?? []) }
    },
  )

  const realMatches = new Set(real.map(({ match }) => match))
  const debatable = new Set(real.filter(({ item }) => item.debatable).map(({ name }) => name))
  const known = listings.filter(({ item }) => scoring.language.kinds.includes(item.kind))
  const listed = (scoring.rules.count === 'once' ? distinct(known).map(([first]) => first) : known)
    .filter(
      ({ item, name, match }) =>
        counted.has(match) || !(realMatches.has(match) || debatable.has(name) || skipRule(path, item, scoring)),
    )
    .map(({ item, match }) => ({ definition: item, real: counted.has(match) }))
  return { path, answer, judged: judged.sort((a, b) => inSourceOrder(a.definition, b.definition)), listed }
}

export function counts(outcome: Outcome): boolean {
  return outcome !== 'skipped' && outcome !== 'out of scope'
}

export function anyListed(files: readonly FileScore[], test: (listing: Definition) => unknown): boolean {
  return files.some(({ answer }) => Array.isArray(answer) && answer.some(test))
}

function keyed<Item extends Definition>(items: Item[], { language, rules }: Scoring): Keyed<Item>[] {
  return items.toSorted(inSourceOrder).map((item) => {
    const name = foldName(item.name, language.fold)
    const bare = `${item.kind}\0${name}`
    if (!language.members.includes(item.kind)) return { item, name, identity: bare, match: bare, place: item.kind }
    const owner = foldName(lastSegment(item.owner), language.fold)
    const identity = `${bare}\0${owner}`
    if (rules.match === 'name') return { item, name, identity, match: bare, place: item.kind }
    return { item, name, identity, match: identity, place: `${item.kind}\0${owner}` }
  })
}

function inSourceOrder(a: Definition, b: Definition): number {
  return (
    (a.line ?? 0) - (b.line ?? 0) ||
    compareText(a.name, b.name) ||
    compareText(a.kind, b.kind) ||
    compareText(a.owner ?? '', b.owner ?? '') ||
    compareText(JSON.stringify(a), JSON.stringify(b))
  )
}

function distinct<Item>(items: Keyed<Item>[]): Group<Keyed<Item>>[] {
  return [...groupBy(items, ({ identity }) => identity).values()]
}

// A name that is defined twice counts if either definition does. If neither does, this is its outcome.
function representative(
  path: string,
  same: Group<Keyed<ReferenceDefinition>>,
  scoring: Scoring,
): Keyed<ReferenceDefinition> | Judged {
  let skipped: Judged | undefined
  for (const each of same) {
    if (!inScope(each.item, scoring.rules.scope, scoring.language.members)) continue
    const because = skipRule(path, each.item, scoring)
    if (because === undefined) return each
    skipped ??= { definition: each.item, outcome: 'skipped', because }
  }
  return skipped ?? { definition: same[0].item, outcome: 'out of scope' }
}

function skipRule(
  file: string,
  { name, kind, owner, line, tags }: Definition & { tags?: string[] },
  { skip }: Scoring,
): string | undefined {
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

// Only a listing that no real definition accounts for can be a failed attempt at another.
function spareListings(
  real: Keyed<ReferenceDefinition>[],
  listings: Keyed<Definition>[],
  { language, rules }: Scoring,
): Map<string, Keyed<Definition>[]> {
  const realByMatch = groupBy(real, ({ match }) => match)
  const listedByMatch = groupBy(listings, ({ match }) => match)
  // A listing with one of these names may as well be an attempt at what is out of scope.
  const ambiguous = new Set(
    real
      .filter(({ item, match }) => !listedByMatch.has(match) && !inScope(item, rules.scope, language.members))
      .map(({ name }) => name),
  )
  const spare = [...listedByMatch].flatMap(([match, same]) => same.slice(realByMatch.get(match)?.length ?? 0))
  return groupBy(
    spare.filter(({ name }) => !ambiguous.has(name)),
    ({ name }) => stemOf(name),
  )
}

function explainMiss(
  { item: definition, name, place }: Keyed<ReferenceDefinition>,
  spare: Keyed<Definition>[],
): Omit<Judged, 'definition'> {
  const sameName = spare.filter((each) => each.name === name)
  const misplaced = sameName.find(({ item }) => item.kind === definition.kind)
  if (misplaced) return { outcome: 'wrong owner', listedAs: misplaced.item }
  if (sameName[0]) return { outcome: 'wrong kind', listedAs: sameName[0].item }
  for (const each of spare) {
    const because = each.place === place ? nearMiss(name, each.name) : undefined
    if (because) return { outcome: 'near-miss name', listedAs: each.item, because }
  }
  return { outcome: 'missed' }
}

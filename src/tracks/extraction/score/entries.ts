import { type Entity, entityReader, indexBy } from '../../../identity/entity.js'
import type { Fit } from '../../../identity/fit.js'
import type { ReferenceDefinition } from '../../../model/definition.js'
import { groupBy, remembering } from '../../../model/order.js'
import { inScope, type Scoring, type Side, skipRule } from '../rules.js'
import type { Claim } from './claims.js'
import { type FileText, type Text, textOf } from './text.js'

/** One of the reference's definitions, as the rules see it. */
export interface Entry extends Entity<ReferenceDefinition> {
  /** Its lines, from the start of its header. Both are 0 where the reference gives none. */
  first: number
  last: number
  /** Only what is held can be missed. */
  standing: 'held' | 'skipped' | 'debatable'
  /** Why the main metrics leave it out. Empty where they count it. */
  sides: readonly Side[]
  skippedBy: string | undefined
  /** It is found only under its owner, or by its line. */
  needsOwner: boolean
  /** Tools differ on what owns it, and on whether that makes it a function or a method. */
  hasLooseOwner: boolean
  /** The other half of a declaration that defines two things, such as a typedef and its struct. */
  partner: Entry | undefined
  /** How many lists of options have it, and the listing that it got. */
  suitors: number
  pair: Pair | undefined
  overloads: Overloads | undefined
}

/** `covers` is a synonym, a coarser word or none. `other` is a word that only suits this definition. */
export const KINDS = ['exact', 'covers', 'other', 'wrong'] as const

/** A listing, and a definition that it may be about. */
export interface Pair extends Fit {
  claim: Claim
  entry: Entry
  kind: (typeof KINDS)[number]
  outcome: 'found' | 'wrong owner' | 'wrong kind' | 'near-miss name'
}

/** The definitions of a file that have one kind, name and chain of owners, and that the rules treat alike. */
export interface Overloads {
  entries: readonly Entry[]
  /** The one that stands for them all: the best listed, or else the first. */
  first: Entry
  /** Those whose listing finds these too: another declaration, or under `match: 'name'` any namesake. */
  others: readonly Entry[]
  /** Set where other definitions would be shown under the same name. */
  fullName: string | undefined
}

/** One file, as it is scored. */
export type File = { path: string; entries: Entry[]; byKey: Map<string, Entry[]>; text: Text; scoring: Scoring }

const sidesOf = remembering(
  (side?: Side): Record<'inScope' | 'nested', Side[]> => ({
    inScope: side ? [side] : [],
    nested: side ? [side, 'nested'] : ['nested'],
  }),
)

/** `defined` is in source order. */
export function fileOf(path: string, defined: readonly ReferenceDefinition[], text: FileText, scoring: Scoring): File {
  const entityOf = entityReader(scoring.language)
  const entries = defined.map((definition) => entryOf(path, entityOf(definition), scoring))
  joinPartners(entries, scoring.language.kinds)
  return { path, entries, byKey: indexBy(entries, ({ keys }) => keys), text: textOf(text, scoring.language), scoring }
}

function entryOf(path: string, { definition, keys, owners }: Entity<ReferenceDefinition>, scoring: Scoring): Entry {
  const { members } = scoring.language
  const { also, anyOwner, debatable, kind, local, tags, line = 0, headerLine = line, endLine = line } = definition
  const sides = sidesOf(also && scoring.sides.includes(also) ? also : undefined)
  const isDebatable = debatable && !also
  const skippedBy = isDebatable ? undefined : skipRule(path, definition, scoring)
  // An extension or a friend is written in one type and belongs to another, or to none.
  const isUnowned = anyOwner || also === 'assigned' || tags?.includes('extension') || tags?.includes('friend') === true
  return {
    definition,
    keys,
    owners,
    first: headerLine,
    last: endLine,
    standing: isDebatable ? 'debatable' : skippedBy === undefined ? 'held' : 'skipped',
    sides: inScope(definition, scoring.rules.scope, members) ? sides.inScope : sides.nested,
    skippedBy,
    needsOwner: !isDebatable && !isUnowned && members.includes(kind),
    hasLooseOwner: isUnowned || local === true,
    partner: undefined,
    suitors: 0,
    pair: undefined,
    overloads: undefined,
  }
}

// A definition that has a kind among its tags defines one of that kind in its header: `typedef struct s { … } T`.
function joinPartners(entries: Entry[], kinds: readonly string[]): void {
  let byLine: Map<number | undefined, Entry[]> | undefined
  for (const whole of entries) {
    const { line: last = 0, kind, tags } = whole.definition
    if (!tags?.some((tag) => kinds.includes(tag))) continue
    byLine ??= groupBy(entries, ({ definition }) => definition.line)
    const isPart = ({ definition: part, standing }: Entry) =>
      standing !== 'debatable' && part.kind !== kind && tags.includes(part.kind)
    for (let line = whole.first; line <= last && !whole.partner; line++) whole.partner = byLine.get(line)?.find(isPart)
    if (whole.partner) whole.partner.partner = whole
  }
}

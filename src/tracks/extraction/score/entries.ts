import { type Entity, entitiesOf } from '../../../identity/entity.js'
import type { Fit } from '../../../identity/fit.js'
import type { ReferenceDefinition } from '../../../model/definition.js'
import { groupBy, own, remembering } from '../../../model/order.js'
import { inScope, type Scoring, type Side, skipRule } from '../rules.js'
import type { Claim } from './claims.js'

/** One of the reference's definitions, as the rules see it. */
export interface Entry extends Entity<ReferenceDefinition> {
  /** Only what is held can be missed. */
  standing: 'held' | 'skipped' | 'debatable'
  /** Why the main metrics leave it out. Empty where they count it. */
  sides: readonly Side[]
  /** The rule that skips it. */
  skippedBy: string | undefined
  /** It is found only under its owner, or by its line. */
  needsOwner: boolean
  /** Tools differ on what owns it, and on whether that makes it a function or a method. */
  hasLooseOwner: boolean
  /** The other half of a declaration that defines two things, such as a typedef and its struct. */
  partner: Entry | undefined
  pair: Pair | undefined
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

/** By tag, the other kinds that a definition is rightly listed as in every language. */
const OTHER_KINDS: Record<string, readonly string[]> = {
  accessor: ['field'],
  getter: ['field'],
  setter: ['field'],
  value: ['variable', 'field'],
}

/** The tags of a function that is written in one type and belongs to another, or to none. */
const UNOWNED_TAGS = ['extension', 'friend']
const MAIN: readonly Side[] = []
const only = remembering((side: Side): readonly Side[] => [side])

/** `defined` is in source order. */
export function entriesOf(path: string, defined: readonly ReferenceDefinition[], scoring: Scoring): Entry[] {
  const entries = entitiesOf(defined, scoring.language).map((entity) => entryOf(path, entity, scoring))
  joinPartners(entries, scoring)
  return entries
}

export function otherKindsOf({ kind, tags = [] }: ReferenceDefinition, { language }: Scoring): string[] {
  const particular = [kind, ...tags].flatMap((each) => own(language.conventions?.otherKinds, each) ?? [])
  return [...particular, ...tags.flatMap((tag) => own(OTHER_KINDS, tag) ?? [])]
}

function entryOf(path: string, { definition, keys, owners }: Entity<ReferenceDefinition>, scoring: Scoring): Entry {
  const { language, rules } = scoring
  const { also, anyOwner, debatable, kind, local, tags } = definition
  let sides = also && scoring.sides.includes(also) ? only(also) : MAIN
  if (!inScope(definition, rules.scope, language.members)) sides = [...sides, 'nested']
  const isDebatable = debatable && !also
  const skippedBy = isDebatable ? undefined : skipRule(path, definition, scoring)
  const isUnowned = anyOwner || also === 'assigned' || tags?.some((tag) => UNOWNED_TAGS.includes(tag)) === true
  return {
    definition,
    keys,
    owners,
    standing: isDebatable ? 'debatable' : skippedBy === undefined ? 'held' : 'skipped',
    sides,
    skippedBy,
    needsOwner: language.members.includes(kind) && !isUnowned && !isDebatable,
    hasLooseOwner: isUnowned || local === true,
    partner: undefined,
    pair: undefined,
  }
}

// A definition that has a kind among its tags defines one of that kind in its header: `typedef struct s { … } T`.
function joinPartners(entries: Entry[], { language }: Scoring): void {
  const wholes = entries.filter(({ definition }) => definition.tags?.some((tag) => language.kinds.includes(tag)))
  if (wholes.length === 0) return
  const byLine = groupBy(entries, ({ definition }) => definition.line)
  for (const whole of wholes) {
    const { line: last = 0, headerLine: first = last, kind, tags } = whole.definition
    for (let line = first; line <= last && !whole.partner; line++) {
      const isPart = ({ definition, standing }: Entry) =>
        standing !== 'debatable' && definition.kind !== kind && tags?.includes(definition.kind)
      whole.partner = byLine.get(line)?.find(isPart)
      if (whole.partner) whole.partner.partner = whole
    }
  }
}

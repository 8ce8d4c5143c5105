import { ownerFit } from '../../../identity/fit.js'
import { nearMiss } from '../../../identity/near-miss.js'
import type { Side } from '../rules.js'
import { chargedKind } from './claims.js'
import type { Entry, Pair } from './entries.js'
import type { File } from './fit.js'
import { formOf } from './forms.js'
import { invention } from './leftovers.js'
import { measure } from './measures.js'
import type { Answer, FileScore, Judged } from './outcomes.js'
import { type Overloads, overloadsIn, sidesOfFurther } from './overloads.js'

/** Gives each definition its outcome, and each listing that is paired with one its credit or its charge. */
export function judgeDefinitions(file: File, score: FileScore): void {
  const groups = overloadsIn(file)
  for (const entry of file.entries) {
    const { standing, sides, pair } = entry
    const group = groups.get(entry)
    if (standing !== 'held' && pair) score.neutral.push({ listing: pair.claim.listing, why: standing })
    if (standing !== 'held' || sides.length > 0) noteLeftOut(entry, group?.first ?? entry, file, score)
    if (standing === 'held') judgeHeld(entry, group ?? { entries: [entry], first: entry, others: [] }, file, score)
  }
}

function judgeHeld(entry: Entry, group: Overloads, file: File, score: FileScore): void {
  const { count } = file.scoring.rules
  const { definition, sides, pair } = entry
  const isFurther = count !== 'paired' && entry !== group.first
  const finding = findingPair(entry, count === 'paired' ? undefined : group)
  const add = (by: Pair | undefined, under: readonly Side[]) => {
    const judged = judgedBy(by, entry, group, score.answer, under, file)
    ;(under.length > 0 ? score.beside : score.judged).push(judged)
    return judged
  }
  const asItself =
    !isFurther || count === 'each' ? add(finding ?? pair ?? (count === 'each' ? group.first.pair : undefined), sides) : undefined
  // Where the name itself is missed, an overload is charged only for a wrong listing of its own.
  const asOverload =
    isFurther && (finding || pair) ? add(findingPair(entry, undefined) ?? pair, sidesOfFurther(entry, group)) : undefined

  // The listing of a skipped prototype finds the function, and is held to the lines of its body.
  const measured = pair?.outcome === 'found' ? pair : !isFurther && finding?.entry.standing === 'skipped' ? finding : undefined
  if (measured) score.found.push(measure(measured, entry, group, asItself?.form ?? formOf(entry, sides, file), file))
  if (!pair) return
  if (pair.outcome === 'found') {
    const isCounted = sides.every((side) => side === definition.kind)
    const isNew = !isFurther || (count === 'each' && pair.claim.line !== undefined)
    if (isCounted && isNew) score.listed.push({ listing: pair.claim.listing, kind: definition.kind, real: true })
  } else if (chargedKind(pair.claim, file.scoring) !== undefined) {
    // A mistake is charged once: as the miss that it explains, or where that is not measured, as an invention.
    const miss = [asItself, asOverload].find((each) => each?.listedAs === pair.claim.listing)
    if (miss?.sides.length !== 0) score.listed.push({ ...invention(pair.claim, file), real: false, unless: miss?.form })
  }
}

function findingPair({ pair, partner, keys, definition }: Entry, group: Overloads | undefined): Pair | undefined {
  if (pair?.outcome === 'found') return pair
  if (group?.first.pair?.outcome === 'found') return group.first.pair
  // `struct T` finds both halves of `typedef struct s { … } T`. So does any listing, where both have its name.
  const joint = partner?.pair?.outcome === 'found' ? partner.pair : undefined
  if (joint && (partner?.keys[0] === keys[0] || joint.claim.kinds[0] === definition.kind)) return joint
  return group?.others[0]?.pair
}

function judgedBy(
  pair: Pair | undefined,
  entry: Entry,
  group: Overloads,
  answer: Answer,
  sides: readonly Side[],
  file: File,
): Judged {
  const { definition } = entry
  const { fullName } = group
  const form = sides.length > 0 ? formOf(entry, sides, file) : undefined
  if (!pair) {
    const outcome = Array.isArray(answer) ? 'missed' : answer === 'not held' ? 'file not held' : 'tool error'
    return { definition, fullName, sides, form, outcome }
  }
  const { outcome, claim } = pair
  const { listing, mention } = claim
  const isItself = pair.entry.standing !== 'debatable' && (pair.kind === 'exact' || pair.kind === 'covers')
  const isClaimed = isItself && pair.name !== 'near' && pair.place !== 'elsewhere'
  if (outcome !== 'found') {
    const because = outcome === 'near-miss name' ? nearMiss(entry.keys[0], mention.key) : undefined
    return { definition, fullName, sides, form, outcome, isClaimed, listedAs: listing, because }
  }
  const namesOwner = (by: Pair | undefined) => by !== undefined && ownerFit(by.claim.mention, entry) === 'right'
  const underOwner =
    (pair.entry === entry ? pair.owner === 'right' || (!entry.needsOwner && pair.owner !== 'wrong') : namesOwner(pair)) ||
    (file.scoring.rules.count === 'each' && group.others.some((other) => namesOwner(other.pair)))
  const ownerGiven = mention.owners.length > 0 && !listing.ownerInferred && pair.owner !== 'unsaid'
  return { definition, fullName, sides, form, outcome, isClaimed, foundBy: listing, ownerGiven, underOwner }
}

// The table of outcomes has a row for each kind that the main metrics count.
function noteLeftOut(entry: Entry, first: Entry, { scoring }: File, { judged }: FileScore): void {
  const { definition, sides, standing, skippedBy } = entry
  if (!scoring.language.kinds.includes(definition.kind) || (scoring.rules.count === 'once' && entry !== first)) return
  const isSkipped = standing === 'skipped' && sides.length === 0
  judged.push(
    isSkipped ? { definition, sides, outcome: 'skipped', because: skippedBy } : { definition, sides, outcome: 'out of scope' },
  )
}

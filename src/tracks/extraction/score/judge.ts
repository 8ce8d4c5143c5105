import { ownerFit } from '../../../identity/fit.js'
import { nearMiss } from '../../../identity/near-miss.js'
import type { Side } from '../rules.js'
import type { Entry, File, Overloads, Pair } from './entries.js'
import { formOf } from './forms.js'
import { invention } from './leftovers.js'
import { measure } from './measures.js'
import type { FileScore, Judged } from './outcomes.js'
import { sidesOfFurther } from './overloads.js'

/** Gives a definition its outcome, and the listing that is paired with it its credit or its charge. */
export function judge(entry: Entry, file: File, score: FileScore): void {
  const { language, rules } = file.scoring
  const { definition, standing, sides, pair, overloads } = entry
  const isLeftOut = standing !== 'held' || sides.length > 0
  const isSeparate = rules.count !== 'once' || entry === (overloads?.first ?? entry)
  // The table of outcomes has a row for each kind that the main metrics count.
  if (isLeftOut && isSeparate && language.kinds.includes(definition.kind)) {
    const because = sides.length === 0 ? entry.skippedBy : undefined
    score.judged.push({ definition, sides, outcome: because === undefined ? 'out of scope' : 'skipped', because })
  }
  if (standing === 'held') judgeHeld(entry, rules.count === 'paired' ? undefined : overloads, file, score)
  else if (pair) score.neutral.push({ listing: pair.claim.listing, why: standing })
}

/** `group` holds those that one listing finds together. */
function judgeHeld(entry: Entry, group: Overloads | undefined, file: File, score: FileScore): void {
  const { definition, sides, pair } = entry
  const countsEach = file.scoring.rules.count === 'each'
  const isFurther = group !== undefined && entry !== group.first
  const finding = findingPair(entry, group)
  const best = finding ?? pair ?? (countsEach ? group?.first.pair : undefined)
  const asItself = !isFurther || countsEach ? judgedBy(best, entry, sides, file, score) : undefined
  // Where the name itself is missed, an overload is charged only for a wrong listing of its own.
  const asOverload =
    isFurther && (finding || pair)
      ? judgedBy(findingPair(entry) ?? pair, entry, sidesOfFurther(entry, group), file, score)
      : undefined
  if (asItself) score[sides.length > 0 ? 'beside' : 'judged'].push(asItself)
  if (asOverload && group) score.beside.push({ ...asOverload, twinForm: formOf(group.first, asOverload.sides, file) })

  // The listing of a skipped prototype finds the function, and is held to the lines of its body.
  const measured = pair?.outcome === 'found' ? pair : !isFurther && finding?.entry.standing === 'skipped' ? finding : undefined
  if (measured) score.found.push(measure(measured, entry, asItself?.form ?? formOf(entry, sides, file), file))
  if (pair?.outcome === 'found') {
    const isNew = !isFurther || (countsEach && pair.claim.line !== undefined)
    if (isNew && sides.every((side) => side === definition.kind))
      score.listed.push({ listing: pair.claim.listing, kind: definition.kind, real: true })
  } else if (pair?.claim.chargedKind !== undefined) {
    // A mistake is charged once: as the miss that it explains, or where that is not measured, as an invention.
    const miss = [asItself, asOverload].find((each) => each?.listedAs === pair.claim.listing)
    if (miss?.sides.length !== 0) score.listed.push(invention(pair.claim, file, miss?.form))
  }
}

function findingPair({ pair, partner, keys, definition }: Entry, group?: Overloads): Pair | undefined {
  if (pair?.outcome === 'found') return pair
  if (group?.first.pair?.outcome === 'found') return group.first.pair
  // `struct T` finds both halves of `typedef struct s { … } T`. So does any listing, where both have its name.
  const joint = partner?.pair?.outcome === 'found' ? partner.pair : undefined
  if (joint && (partner?.keys[0] === keys[0] || joint.claim.kinds[0] === definition.kind)) return joint
  return group?.others[0]?.pair
}

function judgedBy(pair: Pair | undefined, entry: Entry, sides: readonly Side[], file: File, { answer }: FileScore): Judged {
  const { definition, overloads } = entry
  const [fullName, form] = [overloads?.fullName, sides.length > 0 ? formOf(entry, sides, file) : undefined]
  if (!pair) {
    const outcome = Array.isArray(answer) ? 'missed' : answer === 'not held' ? 'file not held' : 'tool error'
    // With room for what the causes will set.
    return { definition, fullName, sides, form, outcome, isKindUnlisted: false, cause: undefined }
  }
  const { outcome, claim, kind, name, owner, place } = pair
  const { listing, mention } = claim
  const isClaimed =
    pair.entry.standing !== 'debatable' && (kind === 'exact' || kind === 'covers') && name !== 'near' && place !== 'elsewhere'
  if (outcome !== 'found') {
    const because = outcome === 'near-miss name' ? nearMiss(entry.keys[0], mention.key) : undefined
    return { definition, fullName, sides, form, outcome, isClaimed, listedAs: listing, because }
  }
  const namesOwner = (by: Pair | undefined) => by !== undefined && ownerFit(by.claim.mention, entry) === 'right'
  const underOwner =
    (pair.entry === entry ? owner === 'right' || (!entry.needsOwner && owner !== 'wrong') : namesOwner(pair)) ||
    (file.scoring.rules.count === 'each' && overloads?.others.some((other) => namesOwner(other.pair)))
  const ownerGiven = mention.owners.length > 0 && !listing.ownerInferred && owner !== 'unsaid'
  return { definition, fullName, sides, form, outcome, isClaimed, foundBy: listing, ownerGiven, underOwner }
}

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
  const { count } = file.scoring.rules
  const groups = overloadsIn(file)
  for (const entry of file.entries) {
    const { definition, standing, sides, pair } = entry
    const group = groups.get(entry) ?? { entries: [entry], first: entry, others: [] }
    const isFurther = count !== 'paired' && entry !== group.first
    if (standing !== 'held' && pair) score.neutral.push({ listing: pair.claim.listing, why: standing })
    if (standing !== 'held' || sides.length > 0) noteLeftOut(entry, group, file, score)
    if (standing !== 'held') continue

    const outcomes: Judged[] = []
    const add = (by: Pair | undefined, under: readonly Side[]) => {
      const judged = judgedBy(by, entry, group, score.answer, under, file)
      outcomes.push(judged)
      ;(under.length > 0 ? score.beside : score.judged).push(judged)
    }
    const finding = findingPair(entry, count === 'paired' ? undefined : group)
    if (!isFurther || count === 'each') add(finding ?? pair ?? (count === 'each' ? group.first.pair : undefined), sides)
    // Where the name itself is missed, its overloads are not charged again.
    if (isFurther && (finding || pair)) add(findingPair(entry, undefined) ?? pair, sidesOfFurther(entry, group))

    // The listing of a skipped prototype finds the function, and is held to the lines of its body.
    const measured = pair?.outcome === 'found' ? pair : !isFurther && finding?.entry.standing === 'skipped' ? finding : undefined
    if (measured) score.found.push(measure(measured, entry, group, file))
    if (!pair) continue
    if (pair.outcome === 'found') {
      const isCounted = sides.every((side) => side === definition.kind)
      const isNew = !isFurther || (count === 'each' && pair.claim.line !== undefined)
      if (isCounted && isNew) score.listed.push({ listing: pair.claim.listing, kind: definition.kind, real: true })
    } else if (chargedKind(pair.claim, file.scoring) !== undefined) {
      // A mistake is charged once: as the miss that it explains, or where that is not measured, as an invention.
      const miss = outcomes.find(({ listedAs }) => listedAs === pair.claim.listing)
      if (miss?.sides.length !== 0) score.listed.push({ ...invention(pair.claim, file), real: false, unless: miss?.form })
    }
  }
}

function findingPair({ pair, partner, keys, definition }: Entry, group: Overloads | undefined): Pair | undefined {
  if (pair?.outcome === 'found') return pair
  if (group?.first.pair?.outcome === 'found') return group.first.pair
  // `struct T` finds both halves of `typedef struct s { … } T`. So does any listing, where both have its name.
  const joint = partner?.pair?.outcome === 'found' ? partner.pair : undefined
  if (joint && (partner?.keys[0] === keys[0] || joint.claim.kinds[0] === definition.kind)) return joint
  return group?.others[0]
}

function judgedBy(
  pair: Pair | undefined,
  entry: Entry,
  group: Overloads,
  answer: Answer,
  sides: readonly Side[],
  file: File,
): Judged {
  const judged: Judged = { definition: entry.definition, fullName: group.fullName, sides, outcome: 'missed' }
  if (sides.length > 0) judged.form = formOf(entry, sides, file)
  if (!Array.isArray(answer)) judged.outcome = answer === 'not held' ? 'file not held' : 'tool error'
  if (!pair) return judged
  const { listing, mention } = pair.claim
  judged.outcome = pair.outcome
  judged.isClaimed = (pair.kind === 'exact' || pair.kind === 'covers') && pair.name !== 'near' && pair.place !== 'elsewhere'
  if (pair.outcome === 'near-miss name') judged.because = nearMiss(entry.keys[0], mention.key)
  if (pair.outcome !== 'found') return Object.assign(judged, { listedAs: listing })
  const namesOwner = ({ claim }: Pair) => ownerFit(claim.mention, entry) === 'right'
  const isUnowned = !entry.needsOwner && pair.entry === entry && pair.owner !== 'wrong'
  judged.foundBy = listing
  judged.ownerGiven = mention.owners.length > 0 && !listing.ownerInferred && pair.owner !== 'unsaid'
  judged.underOwner = isUnowned || namesOwner(pair) || (file.scoring.rules.count === 'each' && group.others.some(namesOwner))
  return judged
}

// The table of outcomes has a row for each kind that the main metrics count.
function noteLeftOut(entry: Entry, { first }: Overloads, { scoring }: File, { judged }: FileScore): void {
  const { definition, sides, standing, skippedBy } = entry
  if (!scoring.language.kinds.includes(definition.kind) || (scoring.rules.count === 'once' && entry !== first)) return
  const isSkipped = standing === 'skipped' && sides.length === 0
  judged.push({ definition, sides, ...(isSkipped ? { outcome: 'skipped', because: skippedBy } : { outcome: 'out of scope' }) })
}

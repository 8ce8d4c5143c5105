import { type Definition, lastSegment } from '../../model/definition.js'
import type { Cause } from '../../model/measurement.js'
import { compareText, groupBy } from '../../model/order.js'
import { findCutOffs } from './cut-off.js'
import { syntaxOf } from './findings.js'
import { counts, type FileScore, type Judged } from './outcomes.js'
import type { Scoring } from './rules.js'

type Trait = Pick<Cause, 'type' | 'subject' | 'limit'>

type Share = Pick<Cause, 'missed' | 'of'>

/** A run of definitions in which a cap could apply, and how many the tool listed there. */
interface Run {
  judged: Judged[]
  listed: number
}

const CAUSES_FOR_EACH_KIND = 6
const CHANCE_OF_A_FALSE_CAP = 0.001
const CHANCE_OF_A_FALSE_TRAIT = 0.01
const STRIKING_MISS_RATE = 0.1

/**
 * Ranks what the misses of each kind share, against how the other definitions did. This is correlation.
 * Each trait is judged on what the ones above it leave unexplained, so the gains do not overlap.
 */
export function rankCauses(files: readonly FileScore[], { language }: Scoring): Cause[] {
  const answered = files.flatMap(({ answer, judged }) =>
    Array.isArray(answer) ? [{ answer, judged: judged.filter(({ outcome }) => counts(outcome)) }] : [],
  )
  const all = answered.flatMap(({ judged }) => judged)
  if (!all.some(isMiss)) return []
  const traits = new Map<string, { trait: Trait; holders: Judged[] }>()
  const add = (trait: Trait, holders: Judged[]) => {
    const key = `${trait.type} ${trait.subject}`
    const entry = traits.get(key) ?? { trait, holders: [] }
    traits.set(key, entry)
    for (const holder of holders) entry.holders.push(holder)
  }
  for (const each of all) {
    for (const subject of syntaxOf(each.definition, language.members)) add({ type: 'syntax', subject }, [each])
    if (each.outcome === 'near-miss name' && each.because) add({ type: 'near miss', subject: each.because }, [each])
  }
  const inFiles = findCap(answered.map(({ answer, judged }) => ({ judged, listed: answer.length })))
  let inOwners = findCap(ownerRuns(answered, language.members))
  // A file that is full cuts its last owner short too, and that is no second cap.
  if (inFiles && inOwners && inFiles.beyond.length >= inOwners.beyond.length) {
    const withRoom = answered.filter(({ answer }) => answer.length < inFiles.limit)
    inOwners = findCap(ownerRuns(withRoom, language.members))
  }
  if (inFiles) add({ type: 'cap', subject: 'file', limit: inFiles.limit }, inFiles.beyond)
  if (inOwners) add({ type: 'cap', subject: 'owner', limit: inOwners.limit }, inOwners.beyond)
  const capped = new Set([inFiles, inOwners].flatMap((cap) => cap?.beyond ?? []))
  const uncapped = answered.map(({ judged }) => judged.filter((each) => !capped.has(each)))
  add({ type: 'cut off', subject: 'file' }, findCutOffs(uncapped, language.members))
  const ordered = [...traits].sort(([a], [b]) => compareText(a, b)).map(([, entry]) => entry)
  const byKind = groupBy(all, ({ definition }) => definition.kind)
  return language.kinds.flatMap((kind) => pickCauses(`recall.${kind}`, byKind.get(kind) ?? [], ordered))
}

function isMiss({ outcome }: Judged): boolean {
  return outcome !== 'found'
}

function ownerRuns(files: readonly { answer: Definition[]; judged: Judged[] }[], members: readonly string[]): Run[] {
  const byOwner = <Item>(items: Item[], of: (item: Item) => Definition) =>
    groupBy(
      items.filter((item) => members.includes(of(item).kind ?? '')),
      (item) => lastSegment(of(item).owner),
    )
  return files.flatMap(({ answer, judged }) => {
    const listed = byOwner(answer, (each) => each)
    return Array.from(
      byOwner(judged, (each) => each.definition),
      ([owner, own]) => ({ judged: own, listed: listed.get(owner)?.length ?? 0 }),
    )
  })
}

// A cap shows as a tail of misses, too long to be chance, in a run where the tool listed as many as it ever does.
function findCap(runs: readonly Run[]): { limit: number; beyond: Judged[] } | undefined {
  const limit = runs.reduce((most, { listed }) => Math.max(most, listed), 0)
  if (limit < 2) return undefined
  const tails = runs.map(({ judged, listed }) => {
    const afterLastFound = judged.findLastIndex((each) => !isMiss(each)) + 1
    return {
      full: listed === limit,
      tail: afterLastFound === 0 ? [] : judged.slice(listed === limit ? afterLastFound : Math.max(afterLastFound, limit)),
    }
  })
  const evidence = tails.reduce((sum, { full, tail }) => sum + (full ? tail.length : 0), 0)
  if (evidence < 3) return undefined
  const beyond = tails.flatMap(({ tail }) => tail)
  const all = runs.flatMap(({ judged }) => judged)
  const missRate = (all.filter(isMiss).length - beyond.length + 1) / (all.length - beyond.length + 2)
  return missRate ** evidence < CHANCE_OF_A_FALSE_CAP ? { limit, beyond } : undefined
}

function pickCauses(metric: string, definitions: Judged[], traits: { trait: Trait; holders: Judged[] }[]): Cause[] {
  const left = new Set(definitions)
  const causes: Cause[] = []
  while (causes.length < CAUSES_FOR_EACH_KIND) {
    const missedInAll = [...left].filter(isMiss).length
    const [best] = traits
      .map(({ trait, holders }) => {
        const holding = holders.filter((each) => left.has(each))
        const missed = holding.filter(isMiss).length
        // A near miss is seen outright, and the right spelling would find it.
        const gain =
          trait.type === 'near miss' ? missed : excess({ missed, of: holding.length }, { missed: missedInAll, of: left.size })
        return { trait, holding, missed, gain }
      })
      .sort((a, b) => b.gain - a.gain)
    if (!best || best.gain < 0.5) break
    causes.push({ metric, ...best.trait, missed: best.missed, of: best.holding.length, gain: Math.round(best.gain) })
    for (const each of best.holding) left.delete(each)
  }
  return causes
}

// The misses that a group has beyond the rate of the rest, or none unless it stands out from them.
function excess(group: Share, all: Share): number {
  if (group.missed < 2 || group.of === all.of) return 0
  const rate = group.missed / group.of
  const otherRate = (all.missed - group.missed) / (all.of - group.of)
  if (rate < 2 * otherRate) return 0
  // A common trait holds a few stray misses by its size alone. This bounds the chance of that from above.
  let logChance = 0
  for (let drawn = 0; drawn < group.missed; drawn++) {
    logChance += Math.log(((all.missed - drawn) / (drawn + 1)) * ((group.of - drawn) / (all.of - drawn)))
  }
  const isRare = rate < STRIKING_MISS_RATE && logChance > Math.log(CHANCE_OF_A_FALSE_TRAIT)
  return isRare ? 0 : group.missed - group.of * otherRate
}

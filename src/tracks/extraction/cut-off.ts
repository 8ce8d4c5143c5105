import { ownerSegments } from '../../model/definition.js'
import { increment } from '../../model/order.js'
import { syntaxOf } from './findings.js'
import type { Judged } from './outcomes.js'

// Stricter than for a cap: leaving the tail out makes the other misses look rarer than they are.
const CHANCE_OF_A_FALSE_CUT = 0.0001

/** The misses that end a file in which the tool began well, where neither chance nor their syntax accounts for so many. */
export function findCutOffs(files: readonly Judged[][], members: readonly string[]): Judged[] {
  const traitsOf = ({ definition }: Judged) => ['', ...syntaxOf(definition, members)].map((tag) => `${definition.kind} ${tag}`)
  const tally = (judged: Judged[]) => {
    const [missed, of] = [new Map<string, number>(), new Map<string, number>()]
    for (const each of judged) {
      for (const trait of traitsOf(each)) {
        increment(of, trait)
        if (each.outcome !== 'found') increment(missed, trait)
      }
    }
    return (trait: string) => ({ missed: missed.get(trait) ?? 0, of: of.get(trait) ?? 0 })
  }
  let tallied: ReturnType<typeof tally> | undefined
  return files.flatMap((judged) => {
    const start = judged.findLastIndex(({ outcome }) => outcome !== 'missed') + 1
    const tail = judged.slice(start)
    // Without lines, the order is not the file's.
    if (start === 0 || tail.length < 5 || !tail.every(({ definition }) => definition.line)) return []
    tallied ??= tally(files.flat())
    const inAll = tallied
    const inTail = tally(tail)
    // A trait that is seen nowhere else has the rate 1: it may be the whole cause.
    const rateElsewhere = (trait: string) =>
      (inAll(trait).missed - inTail(trait).missed + 1) / (inAll(trait).of - inTail(trait).of + 1)
    // A missed owner takes its members with it, so they are no further evidence.
    const names = new Set(tail.map(({ definition }) => definition.name))
    const chance = tail
      .filter(({ definition }) => !ownerSegments(definition.owner).some((owner) => names.has(owner)))
      .reduce((product, each) => product * Math.max(...traitsOf(each).map(rateElsewhere)), 1)
    return chance * files.length < CHANCE_OF_A_FALSE_CUT ? tail : []
  })
}

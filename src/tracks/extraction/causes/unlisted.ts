import type { Cause } from '../../../model/measurement.js'
import { groupBy } from '../../../model/order.js'
import type { FileScore } from '../score/outcomes.js'

/** Fewer misses than this may well be down to how they are written. */
const MISSES_THAT_SHOW_IT = 3

/** The kinds of which the tool lists nothing, right or wrong. It marks their misses, since no trait of those is to blame. */
export function unlistedKinds(files: readonly FileScore[]): Cause[] {
  const listed = new Set(files.flatMap(({ listedKinds }) => [...listedKinds]))
  // One listing may find two things, such as a typedef and its struct.
  for (const { judged } of files)
    for (const { definition, outcome } of judged) if (outcome === 'found') listed.add(definition.kind)
  const misses = files.flatMap(({ judged }) =>
    judged.filter(
      ({ definition, outcome }) => (outcome === 'missed' || outcome === 'wrong kind') && !listed.has(definition.kind),
    ),
  )
  return [...groupBy(misses, ({ definition }) => definition.kind)].flatMap(([kind, same]) => {
    if (same.length < MISSES_THAT_SHOW_IT) return []
    for (const each of same) Object.assign(each, { isKindUnlisted: true, cause: 0 })
    return {
      metric: `recall.${kind}`,
      type: 'whole kind',
      subject: kind,
      missed: same.length,
      of: same.length,
      gain: same.length,
    }
  })
}
